//! The forms that a piece's name takes in a sentence.
//!
//! A catalogue gives a name as `конь на {}|acc=коня на {}`, and a sentence asks for a form with `{1:acc}`. Slint knows
//! nothing of this, so both pass through it marked, and the form is chosen afterwards.

use std::borrow::Cow;

use crate::text::capitalised;

/// Before the name of the form that is wanted.
const WANTED: char = '\u{1}';
/// Around a name's forms. `Locale.forms` in the markup puts them there.
const OPEN: char = '\u{2}';
const CLOSE: char = '\u{3}';

/// Turns each `{1:acc}` of a translation into a mark and a placeholder that Slint can fill.
pub fn mark_forms(translation: Cow<'_, str>) -> Cow<'_, str> {
    let mark = |part: &str| {
        let (placeholder, rest) = part.split_once('}')?;
        let (index, form) = placeholder.split_once(':')?;
        Some(format!("{WANTED}{form}{{{index}}}{rest}"))
    };
    match translation.split_once('{') {
        Some((start, rest)) if rest.contains(':') => {
            let parts = rest.split('{').map(|part| mark(part).unwrap_or_else(|| format!("{{{part}")));
            [start.to_owned()].into_iter().chain(parts).collect()
        }
        _ => translation,
    }
}

/// Leaves one form of each name in a sentence that has been filled in. The first serves where no other fits.
pub fn inflect(sentence: &str) -> String {
    let mut text = String::new();
    for part in sentence.split(CLOSE) {
        let (before, forms) = part.split_once(OPEN).unwrap_or((part, ""));
        let (before, wanted) = before.split_once(WANTED).unwrap_or((before, ""));
        let named = forms.split('|').find_map(|form| form.strip_prefix(wanted)?.strip_prefix('='));
        let form = named.or(forms.split('|').next()).unwrap_or_default();
        text += before;
        text += &if text.is_empty() { capitalised(form) } else { form.into() };
    }
    text
}
