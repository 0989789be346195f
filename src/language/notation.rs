//! The letters that stand for the pieces in moves on the screen. PGN always has the English ones.

use super::Language;

const ENGLISH: [char; 5] = ['K', 'Q', 'R', 'B', 'N'];

/// For the king, queen, rook, bishop and knight. One may be two characters long, as Russian's king is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letters([String; 5]);

impl Default for Letters {
    fn default() -> Letters {
        Letters(ENGLISH.map(String::from))
    }
}

impl Language {
    pub fn letters(self) -> Letters {
        let listed = self.text(Some("notation: the letters for king, queen, rook, bishop and knight"), "K Q R B N");
        listed.split(' ').map(String::from).collect::<Vec<_>>().try_into().map(Letters).unwrap_or_default()
    }
}

impl Letters {
    pub fn figurines() -> Letters {
        Letters(['♔', '♕', '♖', '♗', '♘'].map(String::from))
    }

    pub fn as_slice(&self) -> &[String] {
        &self.0
    }

    /// `moves` holds nothing but moves in English notation, and their numbers.
    pub fn write(&self, moves: &str) -> String {
        let own = |letter: char| ENGLISH.iter().position(|&it| it == letter).map(|index| self.0[index].clone());
        moves.chars().map(|letter| own(letter).unwrap_or(letter.into())).collect()
    }

    /// A typed move in English notation. A letter that is not one of these is left to be read as English.
    pub fn read(&self, typed: &str) -> String {
        // A small letter is a piece's too, unless it could be a file's.
        let piece = |text: &str| {
            let is_file = matches!(text.as_bytes(), [b'a'..=b'h']);
            let fits = |own: &String| own == text || !is_file && own.to_lowercase() == text.to_lowercase();
            self.0.iter().position(fits).map(|index| ENGLISH[index])
        };
        let ends = typed.char_indices().map(|(at, letter)| at + letter.len_utf8()).take(2).collect::<Vec<_>>();
        let mover = ends.into_iter().rev().find_map(|end| Some((piece(&typed[..end])?, &typed[end..])));
        let mover = mover.filter(|(_, rest)| typed.is_ascii() || !rest.chars().all(|it| it.is_ascii_digit()));
        let (mover, rest) = mover.map_or((None, typed), |(mover, rest)| (Some(mover), rest));

        // After the last square, any letter is what a pawn becomes.
        let (squares, end) = rest.split_at(rest.rfind(|it: char| it.is_ascii_digit()).map_or(rest.len(), |at| at + 1));
        let promotion = |letter: char| piece(&letter.to_uppercase().to_string()).filter(|_| end.chars().count() <= 3);
        let end = end.chars().map(|letter| promotion(letter).unwrap_or(letter));
        // These Cyrillic letters look the same as the Latin ones.
        let latin =
            |letter: char| "асех".chars().zip("acex".chars()).find(|it| it.0 == letter).map_or(letter, |it| it.1);
        mover.into_iter().chain(squares.chars().map(latin)).chain(end).collect()
    }
}
