//! The names of accounts. Any that can be seen will do, since a name is only ever handled as text.

use unicode_normalization::UnicodeNormalization;

use super::Result;
use crate::online::protocol::Fault;

const MOST_CHARS: usize = 30;

/// Those that show nothing or turn text around, by which one name could pass for another.
fn is_unseen(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}')
        || matches!(letter, '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(letter, '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}')
        || matches!(letter, '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{e0000}'..='\u{e0fff}')
}

fn tidied(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// What names are compared by: capitals, spacing and the forms of a letter make no difference.
pub fn key(text: &str) -> String {
    let seen = tidied(text).nfkc().filter(|&letter| !is_unseen(letter)).take(20 * MOST_CHARS).collect::<String>();
    tidied(&seen.to_lowercase())
}

pub fn of_a_guest() -> String {
    format!("Guest {}", fastrand::u32(100_000..1_000_000))
}

pub fn checked(text: &str) -> Result<String> {
    let name = tidied(text);
    let is_guests = |rest: &str| rest.chars().all(|letter| letter.is_ascii_digit() || letter == ' ');
    let fault = if !name.chars().any(char::is_alphanumeric) {
        "A name needs a letter or a digit.".into()
    } else if name.chars().count() > MOST_CHARS {
        format!("A name can have at most {MOST_CHARS} characters.")
    } else if let Some(letter) = name.chars().find(|&letter| is_unseen(letter)) {
        format!("A name cannot have the invisible character U+{:04X}.", letter as u32)
    } else if key(&name).strip_prefix("guest").is_some_and(is_guests) {
        "Names like that are kept for guests.".into()
    } else {
        return Ok(name);
    };
    Err(Fault::BadName.because(fault))
}
