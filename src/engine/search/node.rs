//! Principal variation search of one node.

use arrayvec::ArrayVec;

use super::history::Quiet;
use super::margins::weighted;
use super::node_info::{NodeInfo, Singularity};
use super::picker::{MovePicker, is_quiet};
use super::pruning::{MoveInfo, PruningDecision};
use super::{Search, Step};
use crate::engine::transposition::{Bound, Entry};
use crate::engine::value::{MAX_PLY, Value};
use crate::rules::{Move, Position};

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub position: &'a Position,
    /// Half-moves from the root.
    pub ply: usize,
    /// Half-moves still to search.
    pub depth: i32,
    pub alpha: Value,
    pub beta: Value,
    /// Whether this is an expected cut node, where some move should reach beta.
    pub is_cut_node: bool,
}

impl Node<'_> {
    /// Whether this is a PV node: its window is open, so an exact value is wanted.
    pub fn is_pv(&self) -> bool {
        self.beta > self.alpha + 1
    }
}

/// How a move is to be searched.
#[derive(Clone, Copy)]
pub enum Attempt {
    /// With the whole window.
    First { extension: i32 },
    /// With a null window and reduced, and again in full only if it surprises.
    Later { reduction: i32, best: Value },
}

impl Search<'_> {
    /// The node's value, or a bound on it outside the window. Meaningless once aborted.
    pub(super) fn search(&mut self, mut node: Node) -> Value {
        let Node { position, ply, .. } = node;
        self.frames[ply].pv.clear();
        if node.depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(position, ply, node.alpha, node.beta);
        }
        if self.visit() || self.is_draw(position, ply) {
            return Value::DRAW;
        }

        // No mate from here can be quicker than one already found.
        let (worst, best) = (Value::mated_at(ply), -Value::mated_at(ply + 1));
        if worst >= node.beta || best <= node.alpha {
            return if worst >= node.beta { worst } else { best };
        }

        self.evaluate_unless_in_check(position, ply);
        let entry = self.table.probe(position.key(), ply);
        if let Some(entry) = entry
            && !node.is_pv()
            && entry.depth >= node.depth
            && entry.settles(node.beta)
            && position.halfmove_clock() < 90
        {
            return entry.value;
        }
        let entry = entry.map(|entry| Entry { mv: entry.mv.filter(|&mv| position.is_legal(mv)), ..entry });

        let info = self.node_info(&node, entry);
        node.depth += self.review_last_move(&node);
        self.frames[ply + 1].killer = None;
        self.frames[ply + 2].cutoffs = 0;
        if let Some(value) = self.prune_node(&node, &info) {
            return value;
        }
        if info.tt_move().is_none()
            && node.depth >= self.job.margins.internal_reduction_depth.max(2)
            && (node.is_pv() || node.is_cut_node)
        {
            node.depth -= 1;
        }
        let extension = match self.singularity(&node, &info) {
            Singularity::Extend(half_moves) => half_moves,
            Singularity::MultiCut(value) => return value,
        };

        let (value, best_move) = self.search_moves(node, &info, extension, None);
        if !self.aborted {
            self.store_result(&node, &info, value, best_move);
        }
        value
    }

    /// Searches every move but `excluded`, extending the TT move by `extension`.
    pub(super) fn search_moves(
        &mut self,
        mut node: Node,
        info: &NodeInfo,
        extension: i32,
        excluded: Option<Move>,
    ) -> (Value, Option<Move>) {
        let Node { position, ply, .. } = node;
        let (context, margins) = (self.context(position, ply), self.job.margins);
        let mut picker = MovePicker::new(info.tt_move(), self.frames[ply].killer, Some(context));
        let (mut best, mut best_move) = (-Value::INFINITE, None);
        let mut failures = ArrayVec::<Move, 48>::new();
        let mut seen = 0;

        while let Some(mv) = picker.next(position, &self.thread_data.history, margins) {
            if Some(mv) == excluded {
                continue;
            }
            seen += 1;
            let step = Step::new(position, mv, &context);
            let move_info = MoveInfo::new(&node, mv, step.quiet, seen, &self.thread_data.history, margins);
            if !best.is_mated() {
                match move_info.prune(&node, info, context.checks.include(position, mv)) {
                    PruningDecision::Search => {}
                    PruningDecision::Skip => continue,
                    PruningDecision::SkipQuiets => {
                        picker.keep_only_checks(position);
                        continue;
                    }
                }
            }

            let next = self.play(position, mv);
            let attempt = if seen == 1 {
                Attempt::First { extension: if Some(mv) == info.tt_move() { extension } else { 0 } }
            } else {
                let cutoffs = self.frames[ply + 1].cutoffs;
                Attempt::Later { reduction: move_info.reduction(&node, info, next.is_check(), cutoffs), best }
            };
            let value = self.search_move(&node, step, &next, attempt);
            if self.aborted {
                return (Value::DRAW, None);
            }

            best = best.max(value);
            if value > node.alpha {
                best_move = Some(mv);
                if node.is_pv() {
                    self.update_pv(ply, mv);
                }
                if value >= node.beta {
                    self.frames[ply].cutoffs += 1;
                    break;
                }
                node.alpha = value;
            }
            if !failures.is_full() {
                failures.push(mv);
            }
        }

        if let Some(best_move) = best_move {
            let (bonus, penalty) = (margins.history_bonus(node.depth), margins.history_penalty(node.depth));
            let by_quiet = is_quiet(position, best_move);
            if by_quiet && best >= node.beta {
                self.frames[ply].killer = Some(best_move);
            }
            failures.retain(|&mut mv| mv != best_move);
            for (mv, bonus) in failures.iter().map(|&mv| (mv, penalty)).chain([(best_move, bonus)]) {
                if !is_quiet(position, mv) {
                    self.thread_data.history.reward_noisy(position, mv, bonus);
                } else if by_quiet {
                    self.thread_data.history.reward_quiet(Quiet::new(position, mv, &context), bonus);
                }
            }
        }
        match seen {
            0 if excluded.is_some() => (node.alpha, None),
            0 if position.is_check() => (Value::mated_at(ply), None),
            0 => (Value::DRAW, None),
            _ if best >= node.beta => (best.drawn_back(node.beta, margins.cutoff_doubt / (node.depth + 1)), best_move),
            _ => (best, best_move),
        }
    }

    pub(super) fn search_move(&mut self, node: &Node, step: Step, next: &Position, attempt: Attempt) -> Value {
        let (ply, depth) = (node.ply + 1, node.depth - 1);
        let (is_cut_node, margins) = (!node.is_pv() && !node.is_cut_node, self.job.margins);
        let mut whole = Node { position: next, ply, depth, alpha: -node.beta, beta: -node.alpha, is_cut_node };
        self.below(node.position, node.ply, step, |search| {
            let (reduction, best) = match attempt {
                Attempt::First { extension } => return -search.search(Node { depth: depth + extension, ..whole }),
                Attempt::Later { reduction, best } => (reduction, best),
            };
            let narrow = Node { alpha: whole.beta - 1, is_cut_node: !node.is_cut_node, ..whole };
            let reduced = (depth - reduction).max(1);
            let mut value = Value::INFINITE;
            if reduced < depth {
                search.frames[node.ply].reduction = depth - reduced;
                value = -search.search(Node { depth: reduced, is_cut_node: true, ..narrow });
                search.frames[node.ply].reduction = 0;
                if value <= node.alpha {
                    return value;
                }
                whole.depth += i32::from(value > best + margins.deeper_confirmation + 3 * depth)
                    - i32::from(value < best + margins.shallower_confirmation);
            }
            if reduced >= depth || reduced < whole.depth {
                value = -search.search(Node { depth: whole.depth, ..narrow });
                if let Some(quiet) = step.quiet.filter(|_| reduced < depth) {
                    let bonus =
                        if value > node.alpha { margins.history_bonus(depth) } else { margins.history_penalty(depth) };
                    search.thread_data.history.reward_continuations(quiet, weighted(bonus, margins.confirmed));
                }
            }
            if value > node.alpha && node.is_pv() { -search.search(whole) } else { value }
        })
    }

    fn update_pv(&mut self, ply: usize, mv: Move) {
        let (here, deeper) = self.frames.split_at_mut(ply + 1);
        let line = &mut here[ply].pv;
        line.clear();
        line.push(mv);
        line.extend_from_slice(&deeper[0].pv);
    }

    fn store_result(&mut self, node: &Node, info: &NodeInfo, value: Value, mv: Option<Move>) {
        let margins = self.job.margins;
        let bound = match value {
            _ if value >= node.beta => Bound::Lower,
            _ if value <= node.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        // No move was good enough here, so the one that led here was a good one.
        if let Some(last) = self.frames[node.ply - 1].played.quiet.filter(|_| bound == Bound::Upper) {
            let looked_better = info.evaluation.is_some_and(|evaluation| value + 60 <= evaluation);
            let weight = margins.unanswered
                + i32::from(node.is_cut_node || node.is_pv()) * margins.unanswered_when_expected_to_be
                + i32::from(looked_better) * margins.unanswered_when_worse_than_it_looked;
            self.thread_data.history.reward_quiet(last, weighted(margins.history_bonus(node.depth), weight));
        }
        let entry = Entry { mv, value, bound, depth: node.depth, was_pv: info.was_pv };
        self.table.store(node.position.key(), node.ply, entry);
        if let Some(evaluation) = info.evaluation
            && mv.is_none_or(|mv| is_quiet(node.position, mv))
            && entry.settles(evaluation)
            && !value.is_mate()
        {
            let correction_keys = self.correction_keys(node.position, node.ply);
            self.thread_data.corrections.learn(correction_keys, value.0 - evaluation.0, node.depth, margins);
        }
    }
}
