//! How far searches have differed from the evaluation in positions that share some feature.

use super::history::{Arrival, nudge};
use super::margins;
use crate::engine::value::Value;
use crate::rules::{Color, Position, Role};

const SLOT_BITS: u32 = 14;
const FEATURES: usize = 4;

/// A position's slots: by its pawns, by each side's other pieces, and by the last two moves.
#[derive(Clone, Copy)]
pub struct Likeness([usize; FEATURES]);

impl Likeness {
    #[inline]
    pub fn of(position: &Position, [last, second_last]: [Arrival; 2]) -> Likeness {
        let board = position.board();
        let mix = |hash: u64, bits: u64| (hash.rotate_left(29) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let pawns = |color| board.pieces(color, Role::Pawn).0;
        let pieces = |color| {
            let own = board.color(color) & !board.role(Role::Pawn);
            mix(mix(mix(1, own.0), (own & board.diagonal_sliders()).0), (own & board.orthogonal_sliders()).0)
        };
        let hashes = [
            mix(mix(1, pawns(Color::White)), pawns(Color::Black)),
            pieces(Color::White),
            pieces(Color::Black),
            mix(mix(1, last.index() as u64), second_last.index() as u64),
        ];
        let table = |feature: usize| 2 * feature + position.side_to_move() as usize;
        Likeness(std::array::from_fn(|feature| {
            table(feature) << SLOT_BITS | (hashes[feature] >> (64 - SLOT_BITS)) as usize
        }))
    }
}

pub struct Corrections(Vec<i16>);

impl Default for Corrections {
    fn default() -> Corrections {
        Corrections(vec![0; (2 * FEATURES) << SLOT_BITS])
    }
}

impl Corrections {
    /// What to add to the evaluation.
    #[inline]
    pub fn get(&self, likeness: Likeness) -> i32 {
        likeness.0.iter().map(|&slot| i32::from(self.0[slot])).sum::<i32>() / margins::CORRECTION_DIVISOR
    }

    pub fn learn(&mut self, likeness: Likeness, evaluated: Value, searched: Value, depth: i32) {
        for slot in likeness.0 {
            nudge(&mut self.0[slot], margins::correction_bonus(searched.0 - evaluated.0, depth));
        }
    }
}
