//! Judging a move before it is searched: whether to search it at all, and how much less deeply.

use super::history::{MoveHistory, Quiet};
use super::margins::{Margins, PLY_PARTS, WHOLE, weighted};
use super::node::Node;
use super::node_info::{NodeInfo, has_pieces};
use crate::engine::exchange::{gains_at_least, worth};
use crate::engine::value::{PER_CENTIPAWN, Value};
use crate::rules::Move;

/// Deeper than these, a move is not pruned by the evaluation or by its history.
const FUTILITY_DEPTH: i32 = 9;
const HISTORY_PRUNING_DEPTH: i32 = 5;
/// More beta cutoffs than this at the next ply count as many.
const MANY_CUTOFFS: u32 = 3;

pub struct MoveInfo<'a> {
    margins: &'a Margins,
    mv: Move,
    is_quiet: bool,
    history: i32,
    /// Its place in the order, from 1.
    place: i32,
    /// By its place and its history, in parts of a half-move.
    base_reduction: i32,
}

pub enum PruningDecision {
    Search,
    Skip,
    /// And every later quiet move that is not a check.
    SkipQuiets,
}

impl<'a> MoveInfo<'a> {
    #[inline]
    pub fn new(
        node: &Node,
        mv: Move,
        quiet: Option<Quiet>,
        place: i32,
        history: &MoveHistory,
        margins: &'a Margins,
    ) -> MoveInfo<'a> {
        let is_quiet = quiet.is_some();
        let (history, weight) = match quiet {
            Some(quiet) => (history.quiet_score(quiet, margins), margins.reduction_per_quiet_history),
            None => (history.noisy_score(node.position, mv), margins.reduction_per_noisy_history),
        };
        let base_reduction = margins.late_move_reduction(node.depth, place, is_quiet) - weighted(history, weight);
        MoveInfo { margins, mv, is_quiet, history, place, base_reduction }
    }

    /// Whether the move is too late, too slow or too costly to be worth a search.
    #[inline]
    pub fn prune(&self, node: &Node, info: &NodeInfo, gives_check: bool) -> PruningDecision {
        if !has_pieces(node.position, 1) {
            return PruningDecision::Search;
        }
        let margins = self.margins;
        let depth = (node.depth - self.base_reduction / PLY_PARTS).max(0);
        let is_futile = |margin: i32| {
            depth <= FUTILITY_DEPTH
                && info.evaluation.is_some_and(|evaluation: Value| evaluation + margin <= node.alpha)
        };
        let tolerable_loss = if gives_check {
            margins.noisy_loss_per_depth * node.depth + margins.loss_when_check
        } else if self.is_quiet {
            let late = (margins.late_moves + margins.late_moves_per_depth_squared * node.depth * node.depth)
                << u8::from(info.improving);
            if self.place * WHOLE > late || is_futile(margins.futility + margins.futility_per_depth * depth) {
                return PruningDecision::SkipQuiets;
            }
            if node.depth <= HISTORY_PRUNING_DEPTH && self.history < -margins.poor_history_per_depth * node.depth {
                return PruningDecision::Skip;
            }
            margins.quiet_loss_per_depth_squared * depth * depth
        } else {
            let victim = PER_CENTIPAWN * node.position.captured(self.mv).map_or(0, worth);
            if self.mv.promotion().is_none()
                && is_futile(victim + margins.capture_futility + margins.capture_futility_per_depth * depth)
            {
                return PruningDecision::Skip;
            }
            (margins.noisy_loss_per_depth * node.depth + weighted(self.history, margins.noisy_loss_per_history)).max(0)
        };
        if gains_at_least(node.position, self.mv, -tolerable_loss) {
            PruningDecision::Search
        } else {
            PruningDecision::Skip
        }
    }

    /// Late move reduction, in half-moves. `cutoffs` counts the recent beta cutoffs at the next ply.
    #[inline]
    pub fn reduction(&self, node: &Node, info: &NodeInfo, gives_check: bool, cutoffs: u32) -> i32 {
        let margins = self.margins;
        let when = |applies: bool, parts: i32| i32::from(applies) * parts;
        let parts = self.base_reduction
            + when(node.is_cut_node, margins.reduction_when_cut_node)
            + when(!info.improving, margins.reduction_when_not_improving)
            + when(info.tt_move_is_noisy, margins.reduction_when_tt_move_is_noisy)
            + when(cutoffs > MANY_CUTOFFS, margins.reduction_when_many_cutoffs)
            - when(node.is_pv(), margins.relief_when_pv)
            - when(info.was_pv, margins.relief_when_was_pv)
            - when(gives_check, margins.relief_when_check)
            - when(info.tt_depth() >= node.depth, margins.relief_when_tt_is_deep)
            - margins.relief_per_correction * info.correction.abs();
        (parts / PLY_PARTS).max(0)
    }
}
