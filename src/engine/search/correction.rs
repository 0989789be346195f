//! How far searches have differed from the evaluation in positions that share some feature.

use super::history::{PieceTo, apply_bonus};
use super::margins::{Margins, weighted};
use crate::rules::{Color, Position, Role};

const SLOT_BITS: u32 = 14;
const FEATURES: usize = 4;

/// A position's slots: by its pawns, by each side's other pieces, and by the last two moves.
#[derive(Clone, Copy)]
pub struct CorrectionKeys([usize; FEATURES]);

impl CorrectionKeys {
    #[inline]
    pub fn of(position: &Position, [last, second_last]: [PieceTo; 2]) -> CorrectionKeys {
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
        CorrectionKeys(std::array::from_fn(|feature| {
            table(feature) << SLOT_BITS | (hashes[feature] >> (64 - SLOT_BITS)) as usize
        }))
    }
}

pub struct CorrectionHistory(Vec<i16>);

impl Default for CorrectionHistory {
    fn default() -> CorrectionHistory {
        CorrectionHistory(vec![0; (2 * FEATURES) << SLOT_BITS])
    }
}

impl CorrectionHistory {
    /// What to add to the evaluation.
    #[inline]
    pub fn get(&self, correction_keys: CorrectionKeys, margins: &Margins) -> i32 {
        let [pawns, white, black, moves] = correction_keys.0;
        let at = |slot: usize| i32::from(self.0[slot]);
        (margins.pawn_correction * at(pawns)
            + margins.piece_correction * (at(white) + at(black))
            + margins.move_correction * at(moves))
            / 8192
    }

    /// `error` is how far a search to `depth` came out above the evaluation.
    pub fn learn(&mut self, correction_keys: CorrectionKeys, error: i32, depth: i32, margins: &Margins) {
        let bonus = weighted((error * depth).clamp(-65_536, 65_536), margins.correction_rate).clamp(-4096, 4096);
        for slot in correction_keys.0 {
            apply_bonus(&mut self.0[slot], bonus);
        }
    }
}
