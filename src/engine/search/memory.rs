//! What one thread learns while searching: which moves tend to be good, and where the evaluation errs.

use crate::engine::eval::Evaluator;
use crate::engine::value::Value;
use crate::rules::{Move, Position, Role};

const LIMIT: i32 = 16_384;
const ARRIVALS: usize = 12 * 64;
const CORRECTION_SLOTS: usize = 1 << 14;
/// A stored correction is this many times the centipawns it adds.
const CORRECTION_SCALE: i32 = 128;

/// A piece and the square it moved to.
#[derive(Clone, Copy)]
pub struct Arrival(usize);

impl Arrival {
    pub fn of(position: &Position, mv: Move) -> Arrival {
        let role = position.board().role_at(mv.from()).unwrap_or(Role::Pawn);
        Arrival((position.side_to_move() as usize * 6 + role as usize) * 64 + mv.to() as usize)
    }
}

/// The opponent's last move and the mover's own, where there were any.
pub type Context = [Option<Arrival>; 2];

pub struct Memory {
    pub evaluator: Evaluator,
    /// By side, origin and target.
    quiet: Vec<i16>,
    /// By an earlier arrival and this one.
    continuation: Vec<i16>,
    /// By arrival and victim.
    capture: Vec<i16>,
    /// By side and a hash of the pawns, then of the other pieces.
    correction: Vec<i16>,
}

impl Default for Memory {
    fn default() -> Memory {
        Memory {
            evaluator: Evaluator::default(),
            quiet: vec![0; 2 * 64 * 64],
            continuation: vec![0; ARRIVALS * ARRIVALS],
            capture: vec![0; ARRIVALS * 6],
            correction: vec![0; 4 * CORRECTION_SLOTS],
        }
    }
}

/// Moves `entry` by `bonus`, less so the nearer it is to the limit.
fn nudge(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / LIMIT) as i16;
}

fn quiet_index(position: &Position, mv: Move) -> usize {
    position.side_to_move() as usize * 4096 + usize::from(mv.to_bits() & 0xfff)
}

fn capture_index(position: &Position, mv: Move) -> usize {
    Arrival::of(position, mv).0 * 6 + position.captured(mv).unwrap_or(Role::King) as usize
}

fn correction_indices(position: &Position) -> [usize; 2] {
    let (board, side) = (position.board(), position.side_to_move());
    let slot = |table: usize, ours: u64, theirs: u64| {
        let mixed = ours.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ theirs;
        let hash = (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> (64 - CORRECTION_SLOTS.ilog2());
        (2 * table + side as usize) * CORRECTION_SLOTS + hash as usize
    };
    let minors = board.role(Role::Knight) | board.role(Role::Bishop) | board.role(Role::King);
    [
        slot(0, board.pieces(side, Role::Pawn).0, board.pieces(!side, Role::Pawn).0),
        slot(1, (minors & board.color(side)).0, (minors & board.color(!side)).0),
    ]
}

impl Memory {
    pub fn quiet_score(&self, position: &Position, mv: Move, context: Context) -> i32 {
        let arrival = Arrival::of(position, mv);
        let after = |earlier: Option<Arrival>| earlier.map_or(0, |e| self.continuation[e.0 * ARRIVALS + arrival.0]);
        i32::from(self.quiet[quiet_index(position, mv)]) + i32::from(after(context[0])) + i32::from(after(context[1]))
    }

    pub fn reward_quiet(&mut self, position: &Position, mv: Move, context: Context, bonus: i32) {
        nudge(&mut self.quiet[quiet_index(position, mv)], bonus);
        let arrival = Arrival::of(position, mv);
        for earlier in context.into_iter().flatten() {
            nudge(&mut self.continuation[earlier.0 * ARRIVALS + arrival.0], bonus);
        }
    }

    pub fn noisy_score(&self, position: &Position, mv: Move) -> i32 {
        self.capture[capture_index(position, mv)].into()
    }

    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(&mut self.capture[capture_index(position, mv)], bonus);
    }

    /// Centipawns by which searches of similar positions have outscored the evaluation.
    pub fn correction(&self, position: &Position) -> i32 {
        let [pawns, minors] = correction_indices(position).map(|index| i32::from(self.correction[index]));
        (pawns + minors) / 2 / CORRECTION_SCALE
    }

    pub fn correct(&mut self, position: &Position, evaluated: Value, searched: Value, depth: i32) {
        let bonus = ((searched.0 - evaluated.0) * depth * 2).clamp(-LIMIT / 4, LIMIT / 4);
        for index in correction_indices(position) {
            nudge(&mut self.correction[index], bonus);
        }
    }
}
