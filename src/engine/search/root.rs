//! The top of the tree: iterations, aspiration windows, ranking several moves, and when to stop.

use std::cmp::Reverse;

use super::margins::{PLY_PARTS, WHOLE, weighted};
use super::node::{Attempt, Node};
use super::{Report, Search, Step, picker};
use crate::engine::Candidate;
use crate::engine::value::{MAX_PLY, PER_CENTIPAWN, Value};
use crate::rules::Move;

const MAX_BIAS: i32 = 10_000;
/// From this depth a search begins with a narrow window.
const ASPIRATION_DEPTH: i32 = 4;

#[derive(Clone)]
pub struct RootMove {
    mv: Move,
    /// Added to the move's value: its weighted policy logit and noise. This is how levels err and openings vary.
    bias: i32,
    /// With the bias, from the last search that found an exact value or a lower bound.
    value: Value,
    continuation: Vec<Move>,
    nodes: u64,
}

impl RootMove {
    pub fn new(mv: Move, bias: i32) -> RootMove {
        let bias = bias.clamp(-MAX_BIAS, MAX_BIAS);
        RootMove { mv, bias, value: Value::DRAW + bias, continuation: Vec::new(), nodes: 0 }
    }

    fn candidate(&self) -> Candidate {
        Candidate { mv: self.mv, score: shift(self.value, -self.bias).score(), continuation: self.continuation.clone() }
    }
}

/// No bias outweighs a mate, or makes an evaluation look like one.
fn shift(value: Value, bias: i32) -> Value {
    if value.is_mate() { value } else { Value((value.0 + bias).clamp(-30_000, 30_000)) }
}

impl Search<'_> {
    pub(super) fn deepen(mut self, progress: &mut dyn FnMut(&Report)) -> Report {
        let mut moves = self.job.moves.clone();
        let last = self.job.budget.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 - 1) as i32;
        let (mut completed, mut stable_for, mut usual) = (0, 0, None);
        for depth in 1..=last {
            self.iteration = depth;
            let favourite = moves[0].mv;
            for rank in 0..self.job.count {
                self.aspiration_search(&mut moves[rank..]);
                if self.aborted {
                    return self.report(&moves, completed);
                }
                moves[..=rank].sort_by_key(|root| Reverse(root.value));
            }
            completed = depth;
            progress(&self.report(&moves, depth));
            stable_for = if moves[0].mv == favourite { stable_for + 1 } else { 0 };
            let value = moves[0].value.0;
            let usual = usual.get_or_insert(value);
            if self.should_stop(&moves, stable_for, *usual - value) {
                break;
            }
            *usual += (value - *usual) / 3;
        }
        self.report(&moves, completed)
    }

    fn report(&self, moves: &[RootMove], depth: i32) -> Report {
        let mut ranked = moves[..self.job.count].to_vec();
        ranked.sort_by_key(|root| Reverse(root.value));
        let candidates = ranked.iter().map(RootMove::candidate).collect();
        Report { depth, nodes: self.total_nodes(), elapsed: self.job.started.elapsed(), candidates }
    }

    /// Spends less on a choice that is forced, has not changed, or took nearly all the nodes to confirm, and more when its
    /// value is falling.
    fn should_stop(&self, moves: &[RootMove], stable_for: i32, fall: i32) -> bool {
        let mate_is_sure =
            moves[0].value.is_mate() && self.iteration > 6 - Value::mated_at(0).0 - moves[0].value.0.abs();
        if self.job.budget.is_timed() && self.job.count == 1 && mate_is_sure {
            return true;
        }
        let Some(target) = self.time_limits.soft else { return false };
        let share = moves[0].nodes as f64 / self.nodes.max(1) as f64;
        let (margins, part) = (self.job.margins, |weight: i32| f64::from(weight) / f64::from(WHOLE));
        let pawns_lost = f64::from(fall) / f64::from(100 * PER_CENTIPAWN);
        let factor = part(margins.time)
            * (1.3 - part(margins.time_per_stable_iteration) * f64::from(stable_for.min(7)))
            * (2.0 - part(margins.time_per_node_share) * share)
            * (1.0 + part(margins.time_per_fall) * pawns_lost).clamp(0.85, 1.6);
        moves.len() == 1 || self.job.started.elapsed().as_secs_f64() >= target.as_secs_f64() * factor
    }

    /// Brings the best of `moves` to the front, trying a narrow window first.
    fn aspiration_search(&mut self, moves: &mut [RootMove]) {
        let expected = moves[0].value;
        let mut width = if self.iteration < ASPIRATION_DEPTH || expected.is_mate() {
            2 * Value::INFINITE.0
        } else {
            self.job.margins.aspiration + 1 + expected.0.abs() / 32
        };
        let (mut alpha, mut beta, mut depth) = (expected - width, expected + width, self.iteration);
        loop {
            let value = self.search_root(moves, depth, alpha.max(-Value::INFINITE), beta.min(Value::INFINITE));
            if self.aborted || (alpha < value && value < beta) {
                return;
            }
            width += weighted(width, self.job.margins.aspiration_growth).max(2);
            if value <= alpha {
                (alpha, beta, depth) = (value - width, Value((alpha.0 + beta.0) / 2), self.iteration);
            } else {
                // A move that is better than hoped needs less confirming.
                beta = value + width;
                depth = (depth - i32::from(!value.is_mate())).max(self.iteration - 3).max(1);
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], depth: i32, mut alpha: Value, beta: Value) -> Value {
        let position = self.job.game.position();
        self.evaluate_unless_in_check(position, 0);
        self.frames[2].cutoffs = 0;
        let context = self.context(position, 0);
        let mut best = -Value::INFINITE;
        for index in 0..moves.len() {
            let RootMove { mv, bias, .. } = moves[index];
            let (alpha_here, beta_here) = (shift(alpha, -bias), shift(beta, -bias));
            let node = Node { position, ply: 0, depth, alpha: alpha_here, beta: beta_here, is_cut_node: false };
            let later = |reduction| Attempt::Later { reduction, best: alpha_here };
            let attempt = match index {
                0 => Attempt::First { extension: 0 },
                _ if index < 3 || depth < 4 || !picker::is_quiet(position, mv) => later(0),
                _ => later(self.job.margins.late_move_reduction(depth, index as i32, true) / PLY_PARTS - 1),
            };
            let (before, step) = (self.nodes, Step::new(position, mv, &context));
            let value = shift(self.search_move(&node, step, &position.play_unchecked(mv), attempt), bias);
            moves[index].nodes += self.nodes - before;
            if self.aborted {
                break;
            }
            best = best.max(value);
            if value > alpha {
                alpha = value;
                moves[index].value = value;
                moves[index].continuation.clone_from(&self.frames[1].pv);
                moves[..=index].rotate_right(1);
                if value >= beta {
                    break;
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bias_neither_makes_nor_hides_a_mate() {
        let (crushing, mate) = (Value::evaluation(i32::MAX), -Value::mated_at(5));
        assert!(!shift(shift(crushing, MAX_BIAS), MAX_BIAS).is_mate());
        assert_eq!(shift(mate, -MAX_BIAS), mate);
    }
}
