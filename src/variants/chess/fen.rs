//! FEN for any board. A run of empty squares may have two digits. `KQkq` mean the outermost rooks, and any other rook
//! that may castle is named by its file: `B`, or past the file j in brackets, `(AA)`.

use super::{Setup, SetupError};
use crate::rules::{Color, Piece, Role};
use crate::text::{excerpt, translatable};
use crate::variants::Square;
use crate::variants::grid::{file_from_name, file_name};

/// The next file is k, which would read as the king's side.
const LAST_BARE_FILE: u8 = 9;

fn wrong(field: &'static str, text: &str) -> SetupError {
    SetupError::Field { field, text: excerpt(text) }
}

/// The pieces of a rank with their files, and its length.
fn read_rank(text: &str, rank: usize) -> Result<(Vec<(usize, Piece)>, usize), SetupError> {
    let (mut pieces, mut length, mut run) = (Vec::new(), 0_usize, 0_usize);
    for letter in text.chars() {
        if let Some(digit) = letter.to_digit(10).filter(|&digit| digit > 0 || run > 0) {
            run = run.saturating_mul(10).saturating_add(digit as usize);
        } else {
            length = length.saturating_add(std::mem::take(&mut run));
            pieces.push((length, Piece::from_letter(letter).ok_or(SetupError::Letter { letter, rank })?));
            length = length.saturating_add(1);
        }
    }
    Ok((pieces, length.saturating_add(run)))
}

impl Setup {
    /// Fields may be left off the end. Rights to castle that the pieces rule out are dropped.
    pub fn from_fen(text: &str) -> Result<Setup, SetupError> {
        let mut fields = text.split_whitespace();
        let rows: Vec<&str> = fields.next().ok_or(SetupError::Empty)?.split('/').collect();
        let ranks = rows.iter().zip((1..=rows.len()).rev()).map(|(row, rank)| read_rank(row, rank));
        let (ranks, lengths): (Vec<_>, Vec<_>) = ranks.collect::<Result<_, _>>()?;
        let mut setup = Setup::with_ranks(&lengths)?;
        for (pieces, rank) in ranks.into_iter().rev().zip(0..) {
            setup.pieces.extend(pieces.into_iter().map(|(file, piece)| (Square::new(file as u8, rank), piece)));
        }
        setup.side_to_move = match fields.next() {
            None | Some("w" | "W") => Color::White,
            Some("b" | "B") => Color::Black,
            Some(other) => return Err(wrong(translatable("a side to move, w or b"), other)),
        };
        if let Some(rights) = fields.next().filter(|&field| field != "-") {
            setup.read_castling(rights).ok_or_else(|| wrong(translatable("a list of rights to castle"), rights))?;
        }
        if let Some(name) = fields.next().filter(|&field| field != "-") {
            setup.en_passant =
                Some(Square::from_name(name).ok_or_else(|| wrong(translatable("an en passant square"), name))?);
        }
        for counter in [&mut setup.halfmove_clock, &mut setup.move_number] {
            if let Some(field) = fields.next() {
                *counter = field.parse().map_err(|_| wrong(translatable("a count of moves"), field))?;
            }
        }
        fields.next().map_or(Ok(setup), |extra| Err(wrong(translatable("part of a FEN"), extra)))
    }

    fn read_castling(&mut self, mut rights: &str) -> Option<()> {
        while !rights.is_empty() {
            let (name, rest) = match rights.strip_prefix('(') {
                Some(inside) => inside.split_once(')')?,
                None => rights.split_at_checked(1)?,
            };
            let color = if name.starts_with(char::is_uppercase) { Color::White } else { Color::Black };
            let rook = match &*name.to_ascii_lowercase() {
                side @ ("k" | "q") if !rights.starts_with('(') => self.outer_rook(color, side == "k"),
                file => {
                    let file = file_from_name(file)?;
                    self.castling_rooks(color).map(|rook| rook.0).find(|rook| rook.file == file)
                }
            };
            self.castling.extend(rook);
            rights = rest;
        }
        Some(())
    }

    pub fn fen(&self) -> String {
        let side = if self.side_to_move == Color::White { 'w' } else { 'b' };
        let rights: String = Color::ALL.into_iter().flat_map(|color| self.rights(color)).collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        let skipped = self.en_passant.map_or("-".into(), |square| square.to_string());
        format!("{} {side} {rights} {skipped} {} {}", self.placement(), self.halfmove_clock, self.move_number)
    }

    fn placement(&self) -> String {
        let row = |rank: u8| {
            let (mut text, mut run) = (String::new(), 0);
            for file in 0..self.size.files() {
                let piece = self.pieces.get(&Square::new(file, rank));
                run += u8::from(piece.is_none());
                if run > 0 && (piece.is_some() || file + 1 == self.size.files()) {
                    text += &std::mem::take(&mut run).to_string();
                }
                text.extend(piece.map(|piece| piece.letter()));
            }
            text
        };
        (0..self.size.ranks()).rev().map(row).collect::<Vec<_>>().join("/")
    }

    fn rights(&self, color: Color) -> impl Iterator<Item = String> {
        let rooks = self.find(Piece::new(color, Role::Rook)).rev().filter(|rook| self.castling.contains(rook));
        rooks.map(move |rook| {
            let name = match [true, false].map(|is_right| self.outer_rook(color, is_right) == Some(rook)) {
                [true, _] => "k".into(),
                [_, true] => "q".into(),
                _ if rook.file <= LAST_BARE_FILE => file_name(rook.file),
                _ => format!("({})", file_name(rook.file)),
            };
            if color == Color::White { name.to_ascii_uppercase() } else { name }
        })
    }
}
