//! A position as it was written down or put together, before it is known to be playable.

use std::collections::BTreeMap;

use super::mailbox::{self, Cell, Mailbox};
use super::movegen::{has_castling, has_double_step};
use super::position::{Position, State};
use crate::rules::{ByColor, Color, Piece, Role};
use crate::variants::{Rules, Size, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub size: Size,
    pub pieces: BTreeMap<Square, Piece>,
    pub side_to_move: Color,
    /// The rooks that may castle.
    pub castling: Vec<Square>,
    /// The square that a pawn has just skipped.
    pub en_passant: Option<Square>,
    pub halfmove_clock: u32,
    pub move_number: u32,
}

/// Why a text or a set-up is not a playable position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("a board can be from 1×3 to 64×64, not {files}×{ranks}")]
    Size { files: usize, ranks: usize },
    #[error("{rules} is played on {expected}, not {found}; custom takes any size")]
    SizeOfGame { rules: Rules, expected: Size, found: Size },
    #[error("rank {rank} has {count} squares, but the top rank has {expected}")]
    RankLength { rank: usize, count: usize, expected: usize },
    #[error("{letter:?} on rank {rank} is not a piece")]
    Letter { letter: char, rank: usize },
    #[error("{text:?} is not {field}")]
    Field { field: &'static str, text: String },
    #[error("the board is empty")]
    Empty,
    #[error("{color} has more than one king", color = .0)]
    Kings(Color),
    #[error("the pawn on {0} is on its last rank")]
    Pawn(Square),
    #[error("{color} is in check, but is not to move", color = .0)]
    Check(Color),
    #[error("the rook on {0} cannot castle: its king should be on the same back rank, two or more squares away")]
    Castling(Square),
    #[error("no pawn can have just skipped {0}")]
    Skipped(Square),
    #[error("the \"x\" on {square} means that {mover} is to move, but the last line says otherwise")]
    Contradiction { square: Square, mover: Color },
}

impl Setup {
    pub fn empty(size: Size) -> Setup {
        let (pieces, castling, en_passant) = Default::default();
        Setup { size, pieces, side_to_move: Color::White, castling, en_passant, halfmove_clock: 0, move_number: 1 }
    }

    /// Reads a FEN or a diagram.
    pub fn read(text: &str) -> Result<Setup, SetupError> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let is_diagram = !text.contains('/') && text.contains(['\n', '\r', '.']);
        if is_diagram { Setup::from_diagram(text) } else { Setup::from_fen(text) }
    }

    /// An empty board for ranks of these lengths, from the top one down.
    pub(super) fn with_ranks(lengths: &[usize]) -> Result<Setup, SetupError> {
        let (files, ranks) = (lengths.first().copied().unwrap_or(0), lengths.len());
        if let Some(row) = lengths.iter().position(|&count| count != files) {
            return Err(SetupError::RankLength { rank: ranks - row, count: lengths[row], expected: files });
        }
        Ok(Setup::empty(Size::new(files, ranks).ok_or(SetupError::Size { files, ranks })?))
    }

    pub fn find(&self, piece: Piece) -> impl DoubleEndedIterator<Item = Square> {
        self.pieces.iter().filter(move |(_, found)| **found == piece).map(|(square, _)| *square)
    }

    /// The rooks that stand so that `color` could castle with them, from left to right, each with whether it is on
    /// the king's right.
    pub fn castling_rooks(&self, color: Color) -> impl DoubleEndedIterator<Item = (Square, bool)> {
        let back_rank = self.size.relative_rank(color, 0);
        let king = self.find(Piece::new(color, Role::King)).find(|king| king.rank == back_rank);
        self.find(Piece::new(color, Role::Rook)).filter_map(move |rook| {
            let king = king.filter(|king| rook.rank == back_rank && king.distance(rook) >= 2)?;
            Some((rook, rook.file > king.file))
        })
    }

    /// The rook that FEN's `K` or `Q` means.
    pub fn outer_rook(&self, color: Color, is_right: bool) -> Option<Square> {
        let mut rooks = self.castling_rooks(color).filter(|rook| rook.1 == is_right).map(|rook| rook.0);
        if is_right { rooks.next_back() } else { rooks.next() }
    }

    /// Each square that a pawn could have skipped in the last move, with the square that the pawn is on.
    pub fn double_steps(&self, rules: Rules) -> impl Iterator<Item = (Square, Square)> {
        let them = !self.side_to_move;
        let at = move |file, rank| Square::new(file, self.size.relative_rank(them, rank));
        let has_stepped = move |&file: &u8| {
            [1, 2, 3].map(|rank| self.pieces.get(&at(file, rank))) == [None, None, Some(&Piece::new(them, Role::Pawn))]
        };
        let files = if has_double_step(rules, self.size) { self.size.files() } else { 0 };
        (0..files).filter(has_stepped).map(move |file| (at(file, 2), at(file, 3)))
    }

    pub fn position(&self, rules: Rules) -> Result<Position, SetupError> {
        let expected = match rules {
            Rules::Gardner => Size::square(5),
            Rules::LosAlamos => Size::square(6),
            _ => self.size,
        };
        if self.size != expected {
            return Err(SetupError::SizeOfGame { rules, expected, found: self.size });
        }
        if self.pieces.is_empty() {
            return Err(SetupError::Empty);
        }
        let state = State {
            turn: self.side_to_move,
            kings: ByColor::default(),
            men: ByColor::default(),
            castling: ByColor::default(),
            en_passant: None,
            halfmove_clock: self.halfmove_clock,
            move_number: self.move_number.max(1),
            has_promoted: false,
            key: 0,
        };
        let mut position = Position { rules, board: Mailbox::empty(self.size), state };
        for (&square, &Piece { color, role }) in &self.pieces {
            if role == Role::Pawn && self.size.relative_rank(!color, square.rank) == 0 {
                return Err(SetupError::Pawn(square));
            }
            if role == Role::King && position.state.kings[color].replace(mailbox::index(square)).is_some() {
                return Err(SetupError::Kings(color));
            }
            position.put(mailbox::index(square), Cell::of(color, role));
            position.state.men[color] += 1;
        }
        if position.is_king_attacked(!self.side_to_move) {
            return Err(SetupError::Check(!self.side_to_move));
        }
        for &rook in self.castling.iter().filter(|_| has_castling(rules)) {
            let color = self.pieces.get(&rook).ok_or(SetupError::Castling(rook))?.color;
            let (_, is_right) = self.castling_rooks(color).find(|it| it.0 == rook).ok_or(SetupError::Castling(rook))?;
            position.state.castling[color][usize::from(is_right)] = Some(mailbox::index(rook));
        }
        if let Some(square) = self.en_passant {
            self.double_steps(rules).find(|&(skipped, _)| skipped == square).ok_or(SetupError::Skipped(square))?;
            position.offer_en_passant(mailbox::index(square));
        }
        Ok(position)
    }
}

impl Position {
    pub fn setup(&self) -> Setup {
        let State { turn, en_passant, halfmove_clock, move_number, .. } = self.state;
        Setup {
            size: self.size(),
            pieces: self.pieces().collect(),
            side_to_move: turn,
            castling: Color::ALL.into_iter().flat_map(|color| self.castling_rooks(color)).collect(),
            en_passant: en_passant.map(mailbox::square),
            halfmove_clock,
            move_number,
        }
    }
}
