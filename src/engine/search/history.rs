//! Which moves have tended to be good in this search, for ordering and pruning the next ones.

use super::checks::Checks;
use super::margins::{Margins, WHOLE};
use crate::rules::{Bitboard, Color, Move, Position, Role, Square};

const LIMIT: i32 = 16_384;
/// One for each piece on each square, and one for a null move or no move at all.
const PIECE_TO_COUNT: usize = 12 * 64 + 1;

const PAWN_SLOT_BITS: u32 = 8;

/// A piece and the square it moved to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    pub const NONE: PieceTo = PieceTo(PIECE_TO_COUNT as u16 - 1);

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> PieceTo {
        let role = position.board().role_at(mv.from()).unwrap_or(Role::Pawn);
        PieceTo((position.side_to_move() as u16 * 6 + role as u16) * 64 + mv.to() as u16)
    }

    pub fn lands_on(self, square: Square) -> bool {
        self != PieceTo::NONE && self.0 % 64 == square as u16
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What quiet moves are judged by, besides themselves.
#[derive(Clone, Copy)]
pub struct Context {
    /// The moves made one, two and four half-moves ago.
    pub earlier: [PieceTo; 3],
    /// The squares that the opponent attacks.
    pub threats: Bitboard,
    pub checks: Checks,
    /// A hash of where the pawns stand.
    pawns: u16,
}

impl Context {
    #[inline]
    pub fn new(position: &Position, earlier: [PieceTo; 3]) -> Context {
        let [white, black] = Color::ALL.map(|color| position.pieces(color, Role::Pawn).0);
        let pawns =
            ((white ^ black.rotate_left(3)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - PAWN_SLOT_BITS)) as u16;
        Context {
            earlier,
            threats: position.attacked_by(!position.side_to_move()),
            checks: Checks::of(position),
            pawns,
        }
    }
}

/// A quiet move's places in the tables.
#[derive(Clone, Copy)]
pub struct Quiet {
    from_to: u16,
    piece_to: PieceTo,
    earlier: [PieceTo; 3],
    pawns: u16,
}

impl Quiet {
    #[inline(always)]
    pub fn new(position: &Position, mv: Move, &Context { earlier, threats, pawns, .. }: &Context) -> Quiet {
        let danger = 2 * u16::from(threats.contains(mv.from())) + u16::from(threats.contains(mv.to()));
        let from_to = (4 * position.side_to_move() as u16 + danger) << 12 | mv.to_bits() & 0xfff;
        Quiet { from_to, piece_to: PieceTo::of(position, mv), earlier, pawns }
    }

    #[inline(always)]
    fn pawn_index(self) -> usize {
        usize::from(self.pawns) * PIECE_TO_COUNT + self.piece_to.index()
    }
}

pub struct MoveHistory {
    /// By side, whether the origin and the target are attacked, and the two squares.
    butterfly: Vec<i16>,
    /// By an earlier move's piece and target, and this move's.
    continuations: Vec<i16>,
    /// By the pawns, and this move's piece and target.
    with_pawns: Vec<i16>,
    /// By piece, target and victim.
    captures: Vec<i16>,
}

impl Default for MoveHistory {
    fn default() -> MoveHistory {
        MoveHistory {
            butterfly: vec![0; 8 << 12],
            continuations: vec![0; PIECE_TO_COUNT * PIECE_TO_COUNT],
            with_pawns: vec![0; PIECE_TO_COUNT << PAWN_SLOT_BITS],
            captures: vec![0; PIECE_TO_COUNT * 6],
        }
    }
}

/// Moves `entry` by `bonus`, less so the nearer it is to the limit.
pub fn apply_bonus(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / LIMIT) as i16;
}

fn capture_index(position: &Position, mv: Move) -> usize {
    PieceTo::of(position, mv).index() * 6 + position.captured(mv).unwrap_or(Role::King) as usize
}

impl MoveHistory {
    #[inline(always)]
    pub fn quiet_score(&self, quiet: Quiet, margins: &Margins) -> i32 {
        let after =
            |earlier: PieceTo| i32::from(self.continuations[earlier.index() * PIECE_TO_COUNT + quiet.piece_to.index()]);
        let [last, second_last, fourth_last] = quiet.earlier;
        let total = margins.butterfly_weight * i32::from(self.butterfly[usize::from(quiet.from_to)])
            + margins.last_move_weight * after(last)
            + margins.second_last_move_weight * after(second_last)
            + margins.fourth_last_move_weight * after(fourth_last)
            + margins.pawn_history_weight * i32::from(self.with_pawns[quiet.pawn_index()]);
        total >> WHOLE.ilog2()
    }

    pub fn reward_quiet(&mut self, quiet: Quiet, bonus: i32) {
        self.reward_butterfly(quiet, bonus);
        apply_bonus(&mut self.with_pawns[quiet.pawn_index()], bonus);
        self.reward_continuations(quiet, bonus);
    }

    pub fn reward_continuations(&mut self, quiet: Quiet, bonus: i32) {
        for earlier in quiet.earlier {
            apply_bonus(&mut self.continuations[earlier.index() * PIECE_TO_COUNT + quiet.piece_to.index()], bonus);
        }
    }

    pub fn reward_butterfly(&mut self, quiet: Quiet, bonus: i32) {
        apply_bonus(&mut self.butterfly[usize::from(quiet.from_to)], bonus);
    }

    #[inline]
    pub fn noisy_score(&self, position: &Position, mv: Move) -> i32 {
        self.captures[capture_index(position, mv)].into()
    }

    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        apply_bonus(&mut self.captures[capture_index(position, mv)], bonus);
    }
}
