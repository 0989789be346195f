//! Principal variation search of one node.

use arrayvec::ArrayVec;

use super::history::Quiet;
use super::picker::{Picker, is_quiet};
use super::pruning::{Prospect, Verdict};
use super::standing::{Singularity, Standing};
use super::{Search, Step, margins};
use crate::engine::table::{Bound, Entry};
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
    /// Whether some move is expected to reach beta.
    pub expects_cut: bool,
}

impl Node<'_> {
    /// Whether an exact value is wanted, not only its side of one threshold.
    pub fn is_principal(&self) -> bool {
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
        self.frames[ply].best_line.clear();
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

        let entry = self.table.probe(position.key(), ply);
        if let Some(entry) = entry
            && !node.is_principal()
            && entry.depth >= node.depth
            && entry.settles(node.beta)
            && position.halfmove_clock() < 90
        {
            return entry.value;
        }
        let entry = entry.map(|entry| Entry { mv: entry.mv.filter(|&mv| position.is_legal(mv)), ..entry });

        let standing = self.assess(&node, entry);
        node.depth += self.review_last_move(&node);
        self.frames[ply + 1].killer = None;
        self.frames[ply + 2].refutations = 0;
        if let Some(value) = self.prune_node(&node, &standing) {
            return value;
        }
        if standing.stored_move().is_none()
            && node.depth >= margins::UNGUIDED_REDUCTION_DEPTH
            && (node.is_principal() || node.expects_cut)
        {
            node.depth -= 1;
        }
        let extension = match self.singularity(&node, &standing) {
            Singularity::Extend(half_moves) => half_moves,
            Singularity::SeveralRefute(value) => return value,
        };

        let (value, best_move) = self.search_moves(node, &standing, extension, None);
        if !self.aborted {
            self.remember(&node, &standing, value, best_move);
        }
        value
    }

    /// Searches every move but `excluded`, extending the table's move by `extension`.
    pub(super) fn search_moves(
        &mut self,
        mut node: Node,
        standing: &Standing,
        extension: i32,
        excluded: Option<Move>,
    ) -> (Value, Option<Move>) {
        let Node { position, ply, .. } = node;
        let context = self.context(position, ply);
        let mut picker = Picker::new(standing.stored_move(), self.frames[ply].killer, Some(context));
        let (mut best, mut best_move) = (-Value::INFINITE, None);
        let mut failures = ArrayVec::<Move, 48>::new();
        let mut seen = 0;

        while let Some(mv) = picker.next(position, &self.memory.history) {
            if Some(mv) == excluded {
                continue;
            }
            seen += 1;
            let step = Step::new(position, mv, &context);
            let prospect = Prospect::new(&node, mv, step.quiet, seen, &self.memory.history);
            if !best.is_mated() {
                match prospect.judge(&node, standing, context.checks.include(position, mv)) {
                    Verdict::Search => {}
                    Verdict::Skip => continue,
                    Verdict::SkipQuiets => {
                        picker.keep_only_checks(position);
                        continue;
                    }
                }
            }

            let next = self.play(position, mv);
            let attempt = if seen == 1 {
                Attempt::First { extension: if Some(mv) == standing.stored_move() { extension } else { 0 } }
            } else {
                let refutations = self.frames[ply + 1].refutations;
                Attempt::Later { reduction: prospect.reduction(&node, standing, next.is_check(), refutations), best }
            };
            let value = self.search_move(&node, step, &next, attempt);
            if self.aborted {
                return (Value::DRAW, None);
            }

            best = best.max(value);
            if value > node.alpha {
                best_move = Some(mv);
                if node.is_principal() {
                    self.record_line(ply, mv);
                }
                if value >= node.beta {
                    self.frames[ply].refutations += 1;
                    break;
                }
                node.alpha = value;
            }
            if !failures.is_full() {
                failures.push(mv);
            }
        }

        if let Some(best_move) = best_move {
            let bonus = margins::history_bonus(node.depth);
            let by_quiet = is_quiet(position, best_move);
            if by_quiet && best >= node.beta {
                self.frames[ply].killer = Some(best_move);
            }
            failures.retain(|&mut mv| mv != best_move);
            for (mv, bonus) in failures.iter().map(|&mv| (mv, -bonus)).chain([(best_move, bonus)]) {
                if !is_quiet(position, mv) {
                    self.memory.history.reward_noisy(position, mv, bonus);
                } else if by_quiet {
                    self.memory.history.reward_quiet(Quiet::new(position, mv, &context), bonus);
                }
            }
        }
        match seen {
            0 if excluded.is_some() => (node.alpha, None),
            0 if position.is_check() => (Value::mated_at(ply), None),
            0 => (Value::DRAW, None),
            _ => (best, best_move),
        }
    }

    pub(super) fn search_move(&mut self, node: &Node, step: Step, next: &Position, attempt: Attempt) -> Value {
        let (ply, depth) = (node.ply + 1, node.depth - 1);
        let expects_cut = !node.is_principal() && !node.expects_cut;
        let mut whole = Node { position: next, ply, depth, alpha: -node.beta, beta: -node.alpha, expects_cut };
        self.below(node.position, node.ply, step, |search| {
            let (reduction, best) = match attempt {
                Attempt::First { extension } => return -search.search(Node { depth: depth + extension, ..whole }),
                Attempt::Later { reduction, best } => (reduction, best),
            };
            let narrow = Node { alpha: whole.beta - 1, expects_cut: !node.expects_cut, ..whole };
            let reduced = (depth - reduction).max(1);
            let mut value = Value::INFINITE;
            if reduced < depth {
                search.frames[node.ply].reduction = depth - reduced;
                value = -search.search(Node { depth: reduced, expects_cut: true, ..narrow });
                search.frames[node.ply].reduction = 0;
                if value <= node.alpha {
                    return value;
                }
                whole.depth += i32::from(value > best + margins::deeper_confirmation(depth))
                    - i32::from(value < best + margins::SHALLOWER_CONFIRMATION);
            }
            if reduced >= depth || reduced < whole.depth {
                value = -search.search(Node { depth: whole.depth, ..narrow });
            }
            if value > node.alpha && node.is_principal() { -search.search(whole) } else { value }
        })
    }

    fn record_line(&mut self, ply: usize, mv: Move) {
        let (here, deeper) = self.frames.split_at_mut(ply + 1);
        let line = &mut here[ply].best_line;
        line.clear();
        line.push(mv);
        line.extend_from_slice(&deeper[0].best_line);
    }

    fn remember(&mut self, node: &Node, standing: &Standing, value: Value, mv: Option<Move>) {
        let bound = match value {
            _ if value >= node.beta => Bound::AtLeast,
            _ if value <= node.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        // No move was good enough here, so the one that led here was a good one.
        if let Some(last) = self.frames[node.ply - 1].played.quiet.filter(|_| bound == Bound::AtMost) {
            let surprise = 1 + i32::from(node.expects_cut || node.is_principal());
            self.memory.history.reward_quiet(last, margins::history_bonus(node.depth) * surprise / 2);
        }
        let entry = Entry { mv, value, bound, depth: node.depth, was_principal: standing.was_principal };
        self.table.store(node.position.key(), node.ply, entry);
        if let Some(evaluation) = standing.evaluation
            && mv.is_none_or(|mv| is_quiet(node.position, mv))
            && entry.settles(evaluation)
            && !value.is_mate()
        {
            let likeness = self.likeness(node.position, node.ply);
            self.memory.corrections.learn(likeness, evaluation, value, node.depth);
        }
    }
}
