//! The search's own scale of scores.

use std::ops::{Add, Neg, Sub};

use super::Score;

/// The longest line the search follows, in half-moves.
pub const MAX_PLY: usize = 120;

/// The search counts in finer units than it reports.
pub const PER_CENTIPAWN: i32 = 2;

/// Half-centipawns for the side to move. Mates lie beyond every evaluation, nearer ones further out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub i32);

const MATE: i32 = 31_000;
const SLOWEST_MATE: i32 = MATE - 2 * MAX_PLY as i32;

impl Value {
    pub const DRAW: Value = Value(0);
    pub const INFINITE: Value = Value(32_000);

    /// An evaluation, held clear of the mates however much material there is.
    pub fn evaluation(units: i32) -> Value {
        Value(units.clamp(-20_000, 20_000))
    }

    pub fn mated_at(ply: usize) -> Value {
        Value(ply as i32 - MATE)
    }

    pub fn is_mate(self) -> bool {
        self.0.abs() >= SLOWEST_MATE
    }

    pub fn is_mated(self) -> bool {
        self.0 <= -SLOWEST_MATE
    }

    /// A mate counted from `plies` further up the tree. Other values stay as they are.
    pub fn further_by(self, plies: i32) -> Value {
        if self.is_mate() { Value(self.0 - self.0.signum() * plies) } else { self }
    }

    /// Some 128ths of the way to `bound`. Mates stay as they are.
    pub fn drawn_back(self, bound: Value, parts: i32) -> Value {
        if self.is_mate() || bound.is_mate() { self } else { self - (self.0 - bound.0) * parts.min(128) / 128 }
    }

    pub fn score(self) -> Score {
        if self.is_mate() {
            Score::Mate(self.0.signum() * ((MATE - self.0.abs() + 1) / 2))
        } else {
            Score::Centipawns(self.0.signum() * calibrate(self.0.abs() / PER_CENTIPAWN))
        }
    }
}

/// Puts a lead on the scale of Stockfish's searches, which put a small one a fifth higher than ours do, and a large one about the same.
fn calibrate(centipawns: i32) -> i32 {
    (centipawns * 6 / 5).min(centipawns * 7 / 10 + 175).max(centipawns - 35)
}

impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        Value(-self.0)
    }
}

impl Add<i32> for Value {
    type Output = Value;

    fn add(self, units: i32) -> Value {
        Value(self.0 + units)
    }
}

impl Sub<i32> for Value {
    type Output = Value;

    fn sub(self, units: i32) -> Value {
        Value(self.0 - units)
    }
}
