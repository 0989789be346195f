//! Playing out captures and check evasions, so that only quiet positions are evaluated.

use super::picker::{MovePicker, is_quiet};
use super::{Search, Step};
use crate::engine::exchange::gains_at_least;
use crate::engine::transposition::{Bound, Entry};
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
        let (evaluation, margins) = (self.evaluate_unless_in_check(position, ply), self.job.margins);
        let entry = self.table.probe(position.key(), ply);
        let is_pv = beta > alpha + 1;
        if let Some(entry) = entry.filter(|entry| !is_pv && entry.settles(beta)) {
            return entry.value;
        }

        // Near the root a stalemate is worth its cost to detect: the weakest levels look no further.
        if ply <= 2 && evaluation.is_some() && position.count_legal_moves() == 0 {
            return Value::DRAW;
        }
        // Out of check, the mover may decline every capture.
        let mut best = match (evaluation, entry) {
            (None, _) => Value::mated_at(ply),
            (Some(evaluation), Some(entry)) if !is_pv => entry.refine(evaluation),
            (Some(evaluation), _) => evaluation,
        };
        if best >= beta {
            return best.drawn_back(beta, margins.quiescence_doubt);
        }
        alpha = alpha.max(best);

        let tt_move = entry.and_then(|entry| entry.mv).filter(|&mv| !is_quiet(position, mv) && position.is_legal(mv));
        let mut picker = MovePicker::new(tt_move, None, evaluation.is_none().then(|| self.context(position, ply)));
        picker.demand_gain(0);
        let (mut best_move, mut tried) = (None, 0);
        while let Some(mv) = picker.next(position, &self.thread_data.history, margins) {
            if !best.is_mated() && picker.is_past_sound_captures() {
                break;
            }
            if !best.is_mated() && tried >= margins.quiescence_moves.max(1) && !self.piece_to(ply, 1).lands_on(mv.to())
            {
                continue;
            }
            if let Some(hope) = evaluation.map(|evaluation| evaluation + margins.quiescence_futility)
                && hope <= alpha
                && !gains_at_least(position, mv, 1)
            {
                best = best.max(hope);
                continue;
            }
            tried += 1;
            let (step, next) = (Step::unrecorded(position, mv), self.play(position, mv));
            let value = -self.below(position, ply, step, |search| search.quiesce(&next, ply + 1, -beta, -alpha));
            if self.aborted {
                return Value::DRAW;
            }
            best = best.max(value);
            if value > alpha {
                (alpha, best_move) = (value, Some(mv));
                if value >= beta {
                    best = best.drawn_back(beta, margins.quiescence_doubt);
                    break;
                }
            }
            if !best.is_mated() {
                picker.skip_quiets();
            }
        }

        let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        self.table.store(position.key(), ply, Entry { mv: best_move, value: best, bound, depth: 0, was_pv });
        best
    }
}
