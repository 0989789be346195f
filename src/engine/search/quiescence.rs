//! Playing out captures and check evasions, so that only quiet positions are evaluated.

use super::picker::{Picker, is_quiet};
use super::{Search, margins};
use crate::engine::exchange::gains_at_least;
use crate::engine::table::{Bound, Entry};
use crate::engine::value::{MAX_PLY, Value};
use crate::rules::Position;

impl Search<'_> {
    pub(super) fn quiesce(&mut self, position: &Position, ply: usize, mut alpha: Value, beta: Value) -> Value {
        if self.visit() || self.is_draw(position, ply) {
            return Value::DRAW;
        }
        if ply >= MAX_PLY {
            return self.evaluate(position, ply);
        }
        let entry = self.table.probe(position.key(), ply);
        if let Some(entry) = entry.filter(|entry| beta == alpha + 1 && entry.settles(beta)) {
            return entry.value;
        }

        // Out of check, the mover may decline every capture.
        let in_check = position.is_check();
        let standing = if in_check { Value::mated_at(ply) } else { self.evaluate(position, ply) };
        // Near the root a stalemate is worth its cost to detect: the weakest levels look no further.
        if ply <= 2 && !in_check && position.count_legal_moves() == 0 {
            return Value::DRAW;
        }
        if standing >= beta {
            return standing;
        }
        alpha = alpha.max(standing);

        let stored = entry.and_then(|entry| entry.mv).filter(|&mv| !is_quiet(position, mv) && position.is_legal(mv));
        let mut picker = Picker::new(stored, None, self.context(ply));
        let (mut best, mut best_move) = (standing, None);
        loop {
            if !best.is_mated() {
                picker.skip_quiets();
            }
            let Some(mv) = picker.next(position, self.memory) else { break };
            if !best.is_mated() && picker.is_at_losing_captures() {
                break;
            }
            if !in_check && standing + margins::QUIESCENCE_FUTILITY <= alpha && !gains_at_least(position, mv, 1) {
                best = best.max(standing + margins::QUIESCENCE_FUTILITY);
                continue;
            }
            let next = position.play_unchecked(mv);
            let value = -self.below(position, ply, Some(mv), |search| search.quiesce(&next, ply + 1, -beta, -alpha));
            if self.aborted {
                return Value::DRAW;
            }
            best = best.max(value);
            if value > alpha {
                (alpha, best_move) = (value, Some(mv));
                if value >= beta {
                    break;
                }
            }
        }

        let bound = if best >= beta { Bound::AtLeast } else { Bound::AtMost };
        self.table.store(position.key(), ply, Entry { mv: best_move, value: best, bound, depth: 0 });
        best
    }
}
