//! Judging a move before it is searched: whether to search it at all, and how much less deeply.

use super::history::{MoveHistory, Quiet};
use super::margins::{self, PLY_PARTS};
use super::node::Node;
use super::standing::{Standing, has_pieces};
use crate::engine::exchange::gains_at_least;
use crate::engine::value::Value;
use crate::rules::Move;

pub struct Prospect {
    mv: Move,
    is_quiet: bool,
    history: i32,
    /// Its place in the order, from 1.
    place: i32,
    /// By its place and its history, in parts of a half-move.
    base_reduction: i32,
}

pub enum Verdict {
    Search,
    Skip,
    /// And every later quiet move that is not a check.
    SkipQuiets,
}

impl Prospect {
    #[inline]
    pub fn new(node: &Node, mv: Move, quiet: Option<Quiet>, place: i32, history: &MoveHistory) -> Prospect {
        let is_quiet = quiet.is_some();
        let history = quiet.map_or_else(|| history.noisy_score(node.position, mv), |quiet| history.quiet_score(quiet));
        let base_reduction =
            margins::late_move_reduction(node.depth, place, is_quiet) - history / margins::HISTORY_PER_PART;
        Prospect { mv, is_quiet, history, place, base_reduction }
    }

    /// Whether the move is too late, too slow or too costly to be worth a search.
    #[inline]
    pub fn judge(&self, node: &Node, standing: &Standing, gives_check: bool) -> Verdict {
        if !has_pieces(node.position, 1) {
            return Verdict::Search;
        }
        let mut depth = node.depth;
        let is_tame = self.is_quiet && !gives_check;
        if is_tame {
            depth = (depth - self.base_reduction / PLY_PARTS).max(0);
            let is_futile = |evaluation: Value| evaluation + margins::futility(depth) <= node.alpha;
            if self.place > margins::late_move_count(node.depth, standing.improving)
                || (depth <= margins::FUTILITY_DEPTH && standing.evaluation.is_some_and(is_futile))
            {
                return Verdict::SkipQuiets;
            }
            if node.depth <= margins::HISTORY_PRUNING_DEPTH && self.history < margins::poor_history(node.depth) {
                return Verdict::Skip;
            }
        }
        let tolerable =
            margins::tolerable_exchange(depth, is_tame) - i32::from(gives_check) * margins::TOLERABLE_FOR_CHECK;
        if gains_at_least(node.position, self.mv, tolerable) { Verdict::Search } else { Verdict::Skip }
    }

    /// Late move reduction, in half-moves. `refutations` counts the moves before it that were refuted.
    #[inline]
    pub fn reduction(&self, node: &Node, standing: &Standing, gives_check: bool, refutations: u32) -> i32 {
        if node.depth < 3 || gives_check || (node.is_principal() && self.place <= 2) {
            return 0;
        }
        let adjustments = [
            (node.expects_cut, margins::WHEN_CUT_EXPECTED),
            (!standing.improving, margins::WHEN_NOT_IMPROVING),
            (standing.stored_move_captures, margins::WHEN_STORED_MOVE_CAPTURES),
            (refutations > margins::MANY_REFUTATIONS, margins::WHEN_REPLIES_KEEP_REFUTING),
            (node.is_principal(), margins::WHEN_PRINCIPAL),
            (standing.was_principal, margins::WHEN_ONCE_PRINCIPAL),
        ];
        let adjustment: i32 = adjustments.iter().map(|&(applies, parts)| i32::from(applies) * parts).sum();
        ((self.base_reduction + adjustment) / PLY_PARTS).max(0)
    }
}
