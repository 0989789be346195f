//! Judging a node before its moves are searched: how it stands, and how deeply to search it.

use super::Search;
use super::margins::weighted;
use super::node::Node;
use super::picker::is_quiet;
use crate::engine::transposition::{Bound, Entry};
use crate::engine::value::Value;
use crate::rules::{Move, Position, Role};

pub struct NodeInfo {
    /// The table's entry, with its move checked.
    pub entry: Option<Entry>,
    /// `None` in check.
    pub evaluation: Option<Value>,
    /// What earlier searches added to it.
    pub correction: i32,
    /// Whether the mover stands better than a move ago.
    pub improving: bool,
    /// Whether this is a PV node, or was one in an earlier search.
    pub was_pv: bool,
    pub tt_move_is_noisy: bool,
}

impl NodeInfo {
    pub fn tt_move(&self) -> Option<Move> {
        self.entry.and_then(|entry| entry.mv)
    }

    pub fn tt_depth(&self) -> i32 {
        self.entry.map_or(0, |entry| entry.depth)
    }
}

pub enum Singularity {
    /// Search the TT move this many half-moves deeper, or less deeply when negative.
    Extend(i32),
    /// Another move reaches beta too, so the node needs no more search.
    MultiCut(Value),
}

/// The mover's pieces, king and pawns aside. With few of them, passing may be the best move.
pub fn has_pieces(position: &Position, at_least: usize) -> bool {
    let board = position.board();
    (board.color(position.side_to_move()) & !board.role(Role::Pawn)).into_iter().nth(at_least).is_some()
}

impl Search<'_> {
    pub(super) fn node_info(&self, node: &Node, entry: Option<Entry>) -> NodeInfo {
        let (evaluation, correction) = (self.frames[node.ply].evaluation, self.frames[node.ply].correction);
        let earlier = [2, 4].into_iter().find_map(|back| self.frames[node.ply.checked_sub(back)?].evaluation);
        NodeInfo {
            entry,
            evaluation,
            correction,
            improving: evaluation > earlier,
            was_pv: node.is_pv() || entry.is_some_and(|entry| entry.was_pv),
            tt_move_is_noisy: entry.and_then(|entry| entry.mv).is_some_and(|mv| !is_quiet(node.position, mv)),
        }
    }

    /// Learns from what the last move did to the evaluation, and gives the half-moves to add if that
    /// shows its reduction to have been wrong.
    pub(super) fn review_last_move(&mut self, node: &Node) -> i32 {
        let (before, now) = (&self.frames[node.ply - 1], &self.frames[node.ply]);
        let Some(gain) = before.evaluation.zip(now.evaluation).map(|(before, now)| -now.0 - before.0) else { return 0 };
        let margins = self.job.margins;
        if let Some(quiet) = before.played.quiet {
            self.thread_data
                .history
                .reward_butterfly(quiet, margins.evaluation_bonus * (gain + margins.tempo).clamp(-85, 115));
        }
        i32::from(before.reduction >= margins.regretted_reduction.max(1) && gain > 0)
            - i32::from(before.reduction > 0 && node.depth > 1 && gain < -margins.confirmed_reduction)
    }

    /// Tests whether the TT move is much better than every other.
    pub(super) fn singularity(&mut self, node: &Node, info: &NodeInfo) -> Singularity {
        let trusted = |entry: &Entry| {
            entry.mv.is_some() && entry.depth >= node.depth - 3 && entry.bound != Bound::Upper && !entry.value.is_mate()
        };
        if node.ply as i32 >= 2 * self.iteration {
            return Singularity::Extend(0);
        }
        let margins = self.job.margins;
        let Some(entry) = info.entry.filter(|entry| node.depth >= margins.singular_depth.max(3) && trusted(entry))
        else {
            let is_surprising = |evaluation: Value| {
                let reached_beta = info.entry.is_some_and(|entry| entry.bound == Bound::Lower);
                node.depth <= 7 && reached_beta && evaluation + margins.surprising_cutoff <= node.alpha
            };
            let in_check = node.depth <= margins.check_extension_depth;
            return Singularity::Extend(info.evaluation.map_or(in_check, is_surprising).into());
        };
        let beta = entry.value - weighted(node.depth, margins.singular_per_depth);
        let others = Node { depth: (node.depth - 1) / 2, alpha: beta - 1, beta, ..*node };
        let (value, _) = self.search_moves(others, info, 0, entry.mv);
        if value < beta {
            let by = |margin: i32| !node.is_pv() && value < beta - margin && (node.ply as i32) < self.iteration;
            let triply = !info.tt_move_is_noisy && by(margins.doubly_singular + margins.triply_singular);
            Singularity::Extend(1 + i32::from(by(margins.doubly_singular)) + i32::from(triply))
        } else if value >= node.beta && !value.is_mate() && !node.is_pv() {
            Singularity::MultiCut(value)
        } else {
            Singularity::Extend(-2 * i32::from(entry.value >= node.beta || node.is_cut_node))
        }
    }
}
