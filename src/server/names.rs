//! The names of accounts. Any that can be seen will do, since a name is only ever handled as text.

use unicode_normalization::UnicodeNormalization;

use super::Result;
use crate::online::protocol::Fault;
use crate::text::{cause, translatable};

const MOST_CHARS: usize = 30;
/// What the server itself calls players. With any digits after it, it is not a name for an account.
const RESERVED: [(&str, &str); 4] = [
    ("guest", translatable("Names like that are kept for guests.")),
    ("computer", translatable("Names like that are kept for the computer.")),
    ("computer level", translatable("Names like that are kept for the computer.")),
    ("deleted account", translatable("That is what a deleted account is called.")),
];

/// Those that show nothing or turn text around, by which one name could pass for another.
fn is_unseen(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}')
        || matches!(letter, '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(letter, '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}')
        || matches!(letter, '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{e0000}'..='\u{e0fff}')
}

/// The first that is not a joiner between two letters of the Arabic script or of India's, where it is part of the spelling.
fn first_unseen(name: &str) -> Option<char> {
    let letters: Vec<char> = name.chars().collect();
    let joins = |at: usize| letters.get(at).is_some_and(|letter| ('\u{620}'..='\u{dff}').contains(letter));
    let is_spelling =
        |at: usize| matches!(letters[at], '\u{200c}' | '\u{200d}') && joins(at.wrapping_sub(1)) && joins(at + 1);
    (0..letters.len()).find(|&at| is_unseen(letters[at]) && !is_spelling(at)).map(|at| letters[at])
}

fn tidied(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// What names are compared by: capitals, spacing and the forms of a letter make no difference.
pub fn key(text: &str) -> String {
    let seen = tidied(text).nfkc().filter(|&letter| !is_unseen(letter)).take(20 * MOST_CHARS).collect::<String>();
    tidied(&seen.to_lowercase())
}

/// The same for names that look the same, by Unicode's table of confusable letters.
pub fn skeleton(name: &str) -> String {
    // Capitals and small letters have look-alikes of their own.
    let capitals: String = unicode_security::skeleton(&name.nfkc().collect::<String>()).collect();
    unicode_security::skeleton(&key(&capitals)).collect::<String>().to_lowercase()
}

pub fn of_a_guest() -> String {
    format!("Guest {}", fastrand::u32(100_000..1_000_000))
}

pub fn checked(text: &str) -> Result<String> {
    let name = tidied(text);
    let stem: String = key(&name).trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ').into();
    let is_like = |word: &str| [&stem, &name].into_iter().any(|text| skeleton(text) == skeleton(word));
    let fault = if !name.chars().any(char::is_alphanumeric) {
        translatable("A name needs a letter or a digit.").into()
    } else if name.chars().count() > MOST_CHARS {
        cause!("A name can have at most {MOST_CHARS} characters.")
    } else if let Some(letter) = first_unseen(&name) {
        cause!("A name cannot have the invisible character U+{:04X}.", letter as u32)
    } else if let Some((_, reason)) = RESERVED.into_iter().find(|(word, _)| is_like(word)) {
        reason.into()
    } else {
        return Ok(name);
    };
    Err(Fault::BadName.because(fault))
}
