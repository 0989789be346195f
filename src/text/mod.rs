//! Handling of text that comes from outside.

mod source;

pub use source::Source;

/// As `format!`, for the cause of an error that a player may read. `scripts/update-catalogues` puts it in the template.
macro_rules! cause {
    ($($arguments:tt)*) => { format!($($arguments)*) };
}

/// Likewise, for a name that Touchmove gives a player or an event. It is stored in English.
macro_rules! given_name {
    ($($arguments:tt)*) => { format!($($arguments)*) };
}

pub(crate) use {cause, given_name};

/// Marks a cause that has no placeholders.
pub const fn translatable(english: &'static str) -> &'static str {
    english
}

/// The start of `text`, short enough to quote in an error.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// As in `1 game` and `12,000 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

#[cfg(feature = "languages")]
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
