//! Telling a check before it is played. A sacrifice usually pays off by one, so checks escape most pruning.

use crate::rules::{Bitboard, Move, Position, Role, attacks};

/// For each role, the squares from which it would check. Discovered checks are left out.
#[derive(Clone, Copy)]
pub struct Checks([Bitboard; 6]);

impl Checks {
    #[inline]
    pub fn of(position: &Position) -> Checks {
        let (them, occupied) = (!position.side_to_move(), position.board().occupied());
        let king = position.king(them);
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let (pawn, knight) = (attacks::pawn(them, king), attacks::knight(king));
        Checks([pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY])
    }

    #[inline(always)]
    pub fn include(&self, position: &Position, mv: Move) -> bool {
        self.0[position.board().role_at(mv.from()).unwrap_or(Role::King) as usize].contains(mv.to())
    }
}
