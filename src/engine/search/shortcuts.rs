//! Settling a node that is far outside its window, with no full search of its moves.

use super::margins::{PLY_PARTS, weighted};
use super::node::Node;
use super::node_info::{NodeInfo, has_pieces};
use super::picker::MovePicker;
use super::{Search, Step};
use crate::engine::transposition::{Bound, Entry};
use crate::engine::value::{PER_CENTIPAWN, Value};
use crate::rules::Position;

const RAZORING_DEPTH: i32 = 4;
const REVERSE_FUTILITY_DEPTH: i32 = 10;
const NULL_MOVE_DEPTH: i32 = 3;
/// ProbCut searches this much less deeply.
const PROBCUT_REDUCTION: i32 = 4;

/// With no more than a minor piece beside its king and pawns, a side often has no move as good as passing.
fn is_prone_to_zugzwang(position: &Position) -> bool {
    let board = position.board();
    !has_pieces(position, 2) && (board.orthogonal_sliders() & board.color(position.side_to_move())).is_empty()
}

impl Search<'_> {
    pub(super) fn prune_node(&mut self, node: &Node, info: &NodeInfo) -> Option<Value> {
        if node.is_pv() || node.beta.is_mate() || node.alpha.is_mate() {
            return None;
        }
        let (margins, depth) = (self.job.margins, node.depth);
        if let Some(evaluation) = info.evaluation {
            let estimate = info.entry.map_or(evaluation, |entry| entry.refine(evaluation));
            if depth <= RAZORING_DEPTH
                && estimate + margins.razoring + margins.razoring_per_depth_squared * depth * depth < node.alpha
            {
                let value = self.quiesce(node.position, node.ply, node.alpha, node.beta);
                if value <= node.alpha {
                    return Some(value);
                }
            }
            let margin = margins.reverse_futility
                + (margins.reverse_futility_per_depth + margins.reverse_futility_per_depth_squared * depth) * depth
                + weighted(info.correction.abs(), margins.reverse_futility_per_correction)
                - i32::from(info.improving) * margins.reverse_futility_when_improving;
            if depth <= REVERSE_FUTILITY_DEPTH && estimate - margin.max(0) >= node.beta {
                return Some(Value((estimate.0 + node.beta.0) / 2));
            }
            let found = self
                .try_null_move(node, info, evaluation, estimate)
                .or_else(|| self.try_probcut(node, info, evaluation));
            if found.is_some() {
                return found;
            }
        }
        let enough = node.beta + margins.table_probcut;
        let suffices = |entry: &Entry| {
            entry.bound != Bound::Upper
                && entry.depth >= depth - PROBCUT_REDUCTION
                && entry.value >= enough
                && !entry.value.is_mate()
        };
        info.entry.filter(suffices).map(|_| enough)
    }

    /// If passing still reaches beta, some real move surely does.
    fn try_null_move(&mut self, node: &Node, info: &NodeInfo, evaluation: Value, estimate: Value) -> Option<Value> {
        let margins = self.job.margins;
        let margin = margins.null_move - margins.null_move_per_depth * node.depth
            + i32::from(!node.is_cut_node) * margins.null_move_when_all_node;
        let may_pass = !self.frames[node.ply - 1].played.is_null_move() && !is_prone_to_zugzwang(node.position);
        if node.depth < NULL_MOVE_DEPTH || estimate < node.beta || evaluation < node.beta + margin || !may_pass {
            return None;
        }
        let reduction = margins.null_move_reduction
            + margins.null_move_reduction_per_depth * node.depth
            + margins.null_move_reduction_per_surplus * (estimate.0 - node.beta.0).min(500);
        let reply = Node {
            position: &node.position.pass_unchecked(),
            ply: node.ply + 1,
            // Never straight to quiescence, which would miss a threat of mate.
            depth: (node.depth - (reduction / PLY_PARTS).max(2)).max(1),
            alpha: -node.beta,
            beta: -node.alpha,
            is_cut_node: false,
        };
        self.table.prefetch(reply.position.key());
        let value = -self.below(node.position, node.ply, Step::NULL_MOVE, |search| search.search(reply));
        // A side down to one piece may be in zugzwang, so a shallow search of real moves has to agree.
        let is_confirmed = |search: &mut Self| {
            let shallow = Node { depth: (node.depth / 2).max(1), ..*node };
            has_pieces(node.position, 2) || search.search_moves(shallow, info, 0, None).0 >= node.beta
        };
        (value >= node.beta && is_confirmed(self)).then_some(if value.is_mate() { node.beta } else { value })
    }

    /// A capture that is well above beta in a shallow search would probably reach it in a deep one.
    fn try_probcut(&mut self, node: &Node, info: &NodeInfo, evaluation: Value) -> Option<Value> {
        let (&Node { position, ply, .. }, margins) = (node, self.job.margins);
        let margin = (margins.probcut - i32::from(info.improving) * margins.probcut_when_improving).max(0);
        let (beta, depth) = (node.beta + margin, node.depth - PROBCUT_REDUCTION);
        if depth < 0 || beta.is_mate() || info.entry.is_some_and(|entry| entry.value < beta) {
            return None;
        }
        let mut picker = MovePicker::new(None, None, None);
        picker.demand_gain((beta.0 - evaluation.0) / PER_CENTIPAWN);
        while let Some(mv) =
            picker.next(position, &self.thread_data.history, margins).filter(|_| !picker.is_past_sound_captures())
        {
            let next = self.play(position, mv);
            let reply = Node {
                position: &next,
                ply: ply + 1,
                depth,
                alpha: -beta,
                beta: -beta + 1,
                is_cut_node: !node.is_cut_node,
            };
            let value = self.below(position, ply, Step::unrecorded(position, mv), |search| {
                let value = -search.quiesce(&next, reply.ply, reply.alpha, reply.beta);
                if value >= beta && depth > 0 { -search.search(reply) } else { value }
            });
            if self.aborted {
                return Some(Value::DRAW);
            }
            if value >= beta {
                let entry = Entry { mv: Some(mv), value, bound: Bound::Lower, depth: depth + 1, was_pv: info.was_pv };
                self.table.store(position.key(), ply, entry);
                return Some(if value.is_mate() { value } else { value - margin });
            }
        }
        None
    }
}
