//! What to search less, not at all, or more.

use super::node::Node;
use super::picker::is_quiet;
use super::{Search, margins};
use crate::engine::exchange::gains_at_least;
use crate::engine::table::{Bound, Entry};
use crate::engine::value::Value;
use crate::rules::{Move, Position, Role};

/// How a node looks before any move is searched.
pub struct Standing {
    /// The table's entry, with its move checked.
    entry: Option<Entry>,
    /// The evaluation, or the table's value where that is better informed. `None` in check.
    estimate: Option<Value>,
    /// Whether the mover stands better than a move ago.
    improving: bool,
}

impl Standing {
    pub fn stored_move(&self) -> Option<Move> {
        self.entry.and_then(|entry| entry.mv)
    }
}

/// How a move looks before it is searched.
pub struct Prospect {
    mv: Move,
    is_quiet: bool,
    history: i32,
    /// Its place in the order, from 1.
    place: i32,
    /// In parts of a half-move.
    base_reduction: i32,
}

impl Prospect {
    /// Late move reduction, in half-moves.
    pub fn reduction(&self, node: &Node, standing: &Standing, gives_check: bool) -> i32 {
        if node.depth < 3 || (node.is_principal() && self.place <= 2) {
            return 0;
        }
        let half_moves = i32::from(node.expects_cut) + i32::from(!standing.improving)
            - i32::from(node.is_principal())
            - i32::from(gives_check);
        let parts = self.base_reduction + half_moves * margins::PLY_PARTS - self.history / margins::HISTORY_PER_PART;
        (parts / margins::PLY_PARTS).max(0)
    }
}

pub enum Verdict {
    Search,
    Skip,
    SkipAllQuiets,
}

pub enum Singularity {
    /// Search the table's move this many half-moves deeper, or less deeply when negative.
    Extend(i32),
    /// Another move reaches beta too, so the node needs no more search.
    SeveralRefute(Value),
}

/// The mover's pieces, king and pawns aside.
fn piece_count(position: &Position) -> usize {
    let board = position.board();
    (board.color(position.side_to_move()) & !board.role(Role::Pawn)).len() - 1
}

/// With only pawns left, passing may be the best move, and every move counts.
fn has_pieces(position: &Position) -> bool {
    piece_count(position) > 0
}

impl Search<'_> {
    pub(super) fn assess(&mut self, node: &Node, entry: Option<Entry>) -> Standing {
        let evaluation = (!node.position.is_check()).then(|| self.evaluate(node.position, node.ply));
        self.frames[node.ply].evaluation = evaluation;
        let earlier = [2, 4].into_iter().find_map(|back| self.frames[node.ply.checked_sub(back)?].evaluation);
        let estimate = evaluation.map(|evaluation| match entry {
            Some(entry) if entry.settles(evaluation) && !entry.value.is_mate() => entry.value,
            _ => evaluation,
        });
        Standing { entry, estimate, improving: evaluation > earlier }
    }

    /// A value for a node so far outside the window that its moves need no full search.
    pub(super) fn prune_node(&mut self, node: &Node, standing: &Standing) -> Option<Value> {
        let estimate = standing.estimate.filter(|_| !node.is_principal() && !node.beta.is_mate())?;
        if node.depth <= margins::REVERSE_FUTILITY_DEPTH
            && estimate - margins::reverse_futility(node.depth, standing.improving) >= node.beta
        {
            return Some(Value((estimate.0 + node.beta.0) / 2));
        }
        if node.depth <= margins::RAZORING_DEPTH && estimate + margins::razoring(node.depth) < node.alpha {
            let value = self.quiesce(node.position, node.ply, node.alpha, node.beta);
            if value <= node.alpha {
                return Some(value);
            }
        }
        self.try_null_move(node, standing, estimate)
    }

    /// If passing still reaches beta, some real move surely does.
    fn try_null_move(&mut self, node: &Node, standing: &Standing, estimate: Value) -> Option<Value> {
        let follows_pass = self.frames[node.ply - 1].played.is_none();
        if node.depth < margins::NULL_MOVE_DEPTH || estimate < node.beta || follows_pass || !has_pieces(node.position) {
            return None;
        }
        let reply = Node {
            position: &node.position.pass_unchecked(),
            ply: node.ply + 1,
            depth: node.depth - margins::null_move_reduction(node.depth, estimate.0 - node.beta.0),
            alpha: -node.beta,
            beta: -node.alpha,
            expects_cut: !node.expects_cut,
        };
        let value = -self.below(node.position, node.ply, None, |search| search.search(reply));
        // A side down to one piece may be in zugzwang, so a shallow search of real moves has to agree.
        let is_confirmed = |search: &mut Self| {
            let shallow = Node { depth: (node.depth / 2).max(1), ..*node };
            piece_count(node.position) > 1 || search.search_moves(shallow, standing, 0, None).0 >= node.beta
        };
        (value >= node.beta && is_confirmed(self)).then_some(if value.is_mate() { node.beta } else { value })
    }

    /// Tests whether the table's move is much better than every other.
    pub(super) fn singularity(&mut self, node: &Node, standing: &Standing) -> Singularity {
        let trusted = |entry: &Entry| {
            entry.mv.is_some()
                && entry.depth >= node.depth - 3
                && entry.bound != Bound::AtMost
                && !entry.value.is_mate()
        };
        let may_extend = (node.ply as i32) < 2 * self.iteration;
        let Some(entry) = standing.entry.filter(|entry| node.depth >= margins::SINGULAR_DEPTH && trusted(entry)) else {
            return Singularity::Extend(i32::from(may_extend && node.position.is_check()));
        };
        if !may_extend {
            return Singularity::Extend(0);
        }
        let beta = entry.value - margins::singular(node.depth);
        let others = Node { depth: (node.depth - 1) / 2, alpha: beta - 1, beta, ..*node };
        let (value, _) = self.search_moves(others, standing, 0, entry.mv);
        if value < beta {
            let by_far = !node.is_principal() && value < beta - margins::DOUBLY_SINGULAR;
            Singularity::Extend(1 + i32::from(by_far && (node.ply as i32) < self.iteration))
        } else if beta >= node.beta {
            Singularity::SeveralRefute(beta)
        } else {
            Singularity::Extend(-i32::from(entry.value >= node.beta || node.expects_cut))
        }
    }

    pub(super) fn prospect(&self, node: &Node, mv: Move, place: i32) -> Prospect {
        let is_quiet = is_quiet(node.position, mv);
        let history = if is_quiet {
            self.memory.quiet_score(node.position, mv, self.context(node.ply))
        } else {
            self.memory.noisy_score(node.position, mv)
        };
        let base_reduction = margins::late_move_reduction(node.depth, place, is_quiet);
        Prospect { mv, is_quiet, history, place, base_reduction }
    }

    /// Whether a move is too late, too slow or too costly to be worth a search.
    pub(super) fn judge_move(&self, node: &Node, standing: &Standing, prospect: &Prospect) -> Verdict {
        if !has_pieces(node.position) {
            return Verdict::Search;
        }
        if prospect.is_quiet {
            let depth = (node.depth - prospect.base_reduction / margins::PLY_PARTS).max(0);
            let is_futile = |evaluation: Value| evaluation + margins::futility(depth) <= node.alpha;
            if prospect.place > margins::late_move_count(node.depth, standing.improving)
                || (depth <= margins::FUTILITY_DEPTH && self.frames[node.ply].evaluation.is_some_and(is_futile))
            {
                return Verdict::SkipAllQuiets;
            }
            if node.depth <= margins::HISTORY_PRUNING_DEPTH && prospect.history < margins::poor_history(node.depth) {
                return Verdict::Skip;
            }
        }
        let tolerable = margins::tolerable_exchange(node.depth, prospect.is_quiet);
        if gains_at_least(node.position, prospect.mv, tolerable) { Verdict::Search } else { Verdict::Skip }
    }
}
