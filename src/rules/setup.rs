//! A position as someone set it up, and the checks that make it a legal one.

use super::{Bitboard, Board, CastlingSide, Color, File, Move, Position, Rank, Role, Square};
use crate::text::translatable;

/// The fields of a FEN, not yet checked. [`Setup::into_position`] checks them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Where the pieces stand.
    pub board: Board,
    /// Whose turn it is.
    pub side_to_move: Color,
    /// The rooks of both sides that may still castle.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just skipped, whether or not it can be captured there.
    pub en_passant: Option<Square>,
    /// Half-moves since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move to be played, from 1.
    pub move_number: u32,
}

/// Why a position cannot be played on. It comes inside [`FenError::Impossible`](super::FenError::Impossible).
///
/// ```
/// use touchmove::rules::{Color, FenError, Position, PositionError};
///
/// let error = Position::from_fen("8/8/8/8/8/8/8/4K3 w").unwrap_err();
/// assert_eq!(error, FenError::Impossible(PositionError::NoKing(Color::Black)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// This side has no king.
    #[error("no {color} king", color = .0)]
    NoKing(Color),
    /// A side has more than one king.
    #[error("{count} {color} kings", count = in_words(*count))]
    SeveralKings {
        /// The side that has them.
        color: Color,
        /// How many it has.
        count: usize,
    },
    /// A pawn stands on this square of the first or the eighth rank.
    #[error("a pawn on {0}, on the first or last rank")]
    PawnOnBackRank(Square),
    /// The side that has just moved is in check, so its king could be captured.
    #[error("the side not to move is in check")]
    OpponentInCheck,
    /// The kings stand on neighbouring squares.
    #[error("the kings are next to each other")]
    AdjacentKings,
    /// This side has a castling right without a king and rook on its back rank, or two rights on the same wing.
    #[error("{color} has a castling right, but no king and rook in place for it", color = .0)]
    CastlingRights(Color),
    /// This is given as the en passant square, but the last move cannot have been a pawn's double step over it.
    #[error("the en passant square is {0}, but no pawn has just skipped it")]
    EnPassant(Square),
}

fn in_words(count: usize) -> String {
    match count {
        2 => translatable("two").into(),
        3 => translatable("three").into(),
        _ => count.to_string(),
    }
}

impl Setup {
    /// An empty board, with White to make move 1.
    pub const EMPTY: Setup = Setup {
        board: Board::EMPTY,
        side_to_move: Color::White,
        castling_rooks: Bitboard::EMPTY,
        en_passant: None,
        halfmove_clock: 0,
        move_number: 1,
    };

    /// The fields of a legal position.
    pub fn of(position: &Position) -> Setup {
        Setup {
            board: *position.board(),
            side_to_move: position.side_to_move(),
            castling_rooks: position.castling_rooks(Color::White) | position.castling_rooks(Color::Black),
            en_passant: position.en_passant(),
            halfmove_clock: position.halfmove_clock(),
            move_number: position.move_number(),
        }
    }

    /// As [`Setup::of`], with the square that `last_move` skipped even if no pawn can capture there.
    pub fn after(position: &Position, last_move: Option<Move>) -> Setup {
        let is_double_step =
            |mv: &Move| position.board().role_at(mv.to()) == Some(Role::Pawn) && mv.from().distance(mv.to()) == 2;
        let third = (!position.side_to_move()).relative_rank(Rank::Third);
        let skipped = last_move.filter(is_double_step).map(|mv| Square::new(mv.to().file(), third));
        Setup { en_passant: skipped.or(position.en_passant()), ..Setup::of(position) }
    }

    /// Refuses what cannot be played on, and accepts what merely no game could reach.
    pub fn into_position(self) -> Result<Position, PositionError> {
        let board = &self.board;
        let kings = [only_king(board, Color::White)?, only_king(board, Color::Black)?];
        if let Some(square) = (board.role(Role::Pawn) & Bitboard::BACK_RANKS).first() {
            return Err(PositionError::PawnOnBackRank(square));
        }
        if kings[0].distance(kings[1]) == 1 {
            return Err(PositionError::AdjacentKings);
        }
        if board.attackers(kings[!self.side_to_move as usize], self.side_to_move, board.occupied()).any() {
            return Err(PositionError::OpponentInCheck);
        }
        for color in Color::ALL {
            self.check_castling(color, kings[color as usize])?;
        }
        if let Some(square) = self.en_passant {
            self.check_en_passant(square)?;
        }
        Ok(Position::from_setup_unchecked(&self))
    }

    pub(crate) fn has_possible_rights(&self) -> bool {
        let is_possible =
            |color| only_king(&self.board, color).and_then(|king| self.check_castling(color, king)).is_ok();
        Color::ALL.into_iter().all(is_possible)
    }

    /// Without the castling rights that only Chess960 allows.
    pub(crate) fn with_standard_rights(self) -> Setup {
        let is_standard = |rook: &Square| {
            matches!(rook.file(), File::A | File::H)
                && self.board.role_at(Square::new(File::E, rook.rank())) == Some(Role::King)
        };
        Setup { castling_rooks: self.castling_rooks.into_iter().filter(is_standard).collect(), ..self }
    }

    fn check_castling(&self, color: Color, king: Square) -> Result<(), PositionError> {
        let rooks = self.castling_rooks & Bitboard::rank(color.back_rank());
        let on_side = |side| rooks.into_iter().filter(|&rook| CastlingSide::between(king, rook) == side).count();
        let in_place = king.rank() == color.back_rank()
            && (rooks & !self.board.pieces(color, Role::Rook)).is_empty()
            && on_side(CastlingSide::King) <= 1
            && on_side(CastlingSide::Queen) <= 1;
        if rooks.is_empty() || in_place { Ok(()) } else { Err(PositionError::CastlingRights(color)) }
    }

    pub(crate) fn check_en_passant(&self, square: Square) -> Result<(), PositionError> {
        let mover = !self.side_to_move;
        let skipped = Bitboard::square(square);
        let just_skipped = square.rank() == mover.relative_rank(Rank::Third)
            && (skipped.forward(mover) & self.board.pieces(mover, Role::Pawn)).any()
            && ((skipped | skipped.forward(!mover)) & self.board.occupied()).is_empty();
        if just_skipped { Ok(()) } else { Err(PositionError::EnPassant(square)) }
    }
}

pub fn only_king(board: &Board, color: Color) -> Result<Square, PositionError> {
    let kings = board.pieces(color, Role::King);
    if kings.has_several() {
        return Err(PositionError::SeveralKings { color, count: kings.len() });
    }
    kings.first().ok_or(PositionError::NoKing(color))
}
