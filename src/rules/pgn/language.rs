//! The letters that stand for the pieces.

use std::borrow::Cow;

use crate::rules::{Move, MoveError, Position};
use crate::text::{excerpt, translatable};

const ENGLISH_LETTERS: &str = "KQRBN";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    /// `letters` are in the order of [`ENGLISH_LETTERS`].
    Other {
        name: &'static str,
        letters: &'static str,
    },
    /// English in which a pawn's move may have a capital: `Pe4`, or `Dxe5` from a keyboard that puts one after a full stop.
    Capitalised,
}

impl Language {
    /// Of two that read a game equally well, the earlier is taken.
    pub const ALL: [Language; 7] = [
        Language::English,
        Language::Other { name: translatable("German"), letters: "KDTLS" },
        Language::Other { name: translatable("French"), letters: "RDTFC" },
        Language::Other { name: translatable("Spanish or Italian"), letters: "RDTAC" },
        Language::Other { name: translatable("Dutch"), letters: "KDTLP" },
        Language::Other { name: translatable("Portuguese"), letters: "RDTBC" },
        Language::Capitalised,
    ];

    pub fn parse_move(self, position: &Position, text: &str) -> Result<Move, MoveError> {
        let english = self.translate(text).ok_or_else(|| MoveError::Unreadable(excerpt(text)))?;
        position.parse_move(&english).map_err(|error| match error {
            MoveError::Unreadable(_) => MoveError::Unreadable(excerpt(text)),
            MoveError::Illegal(_) => MoveError::Illegal(excerpt(text)),
            MoveError::Ambiguous(_) => MoveError::Ambiguous(excerpt(text)),
            MoveError::PromotionMissing(_) => MoveError::PromotionMissing(excerpt(text)),
        })
    }

    /// `None` if it has a capital that this language lacks.
    pub fn translate(self, text: &str) -> Option<Cow<'_, str>> {
        match self {
            Language::English if is_doubtful(text) => None,
            Language::English | Language::Capitalised => Some(text.into()),
            Language::Other { letters, .. } => {
                let in_english = |c: char| match c {
                    'A'..='Z' if c != 'O' && c != 'X' => ENGLISH_LETTERS.chars().nth(letters.find(c)?),
                    _ => Some(c),
                };
                text.chars().map(in_english).collect::<Option<String>>().map(Cow::Owned)
            }
        }
    }
}

/// Whether it has no capital that English lacks, though the capitals may mean other pieces.
pub fn looks_english(text: &str) -> bool {
    text.chars().all(|c| !c.is_ascii_uppercase() || "OX".contains(c) || ENGLISH_LETTERS.contains(c))
}

/// Whether it may be a pawn's move or a piece's, as `Dxe5` and `Pf3` may. `DXE5` and `E4` cannot name a piece.
pub fn is_doubtful(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A' | b'C'..=b'H' | b'P', rest @ ..] if rest.iter().any(|byte| (b'a'..=b'h').contains(byte)))
}
