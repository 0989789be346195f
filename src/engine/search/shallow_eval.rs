//! A shallow evaluation of every legal move, which the move-choice network takes as input.

use std::sync::atomic::AtomicU64;
use std::time::Instant;

use super::node::{Attempt, Node};
use super::{Job, Margins, Search, Step, ThreadData};
use crate::engine::transposition::TranspositionTable;
use crate::engine::value::{PER_CENTIPAWN, Value};
use crate::engine::{Budget, Stop};
use crate::rules::{History, Move};

/// A move this much worse than the best is not valued exactly.
const HOPELESS: i32 = 900 * PER_CENTIPAWN;
/// Only a board crowded with captures needs this many.
const MOST_NODES: u64 = 20_000;

/// One move's value at three depths, for the side that makes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShallowEval {
    /// The static evaluation of the position after the move.
    pub static_eval: Value,
    /// After a quiescence search.
    pub after_captures: Value,
    /// After the best reply of any kind, and the captures that follow.
    pub after_reply: Value,
    pub reply: Option<Move>,
}

/// One evaluation for each legal move, in order. A search that is cut short leaves the shallower value in place.
pub fn evaluate_moves(
    game: &History,
    table: &TranspositionTable,
    thread_data: &mut ThreadData,
    stop: &Stop,
) -> Vec<ShallowEval> {
    let budget = Budget::new().nodes(MOST_NODES);
    let job = Job { game, moves: Vec::new(), count: 0, budget, margins: &Margins::WARY, stop, started: Instant::now() };
    let nodes = AtomicU64::new(0);
    let mut search = Search::new(&job, table, thread_data, &nodes);
    let position = game.position();
    search.evaluate_unless_in_check(position, 0);

    let legal = position.legal_moves();
    let mut shallow_evals: Vec<ShallowEval> = legal
        .iter()
        .map(|&mv| {
            let static_eval = -search.evaluate(&position.play_unchecked(mv), 1);
            let after_captures = search.search_root_move(mv, 1, -Value::INFINITE).unwrap_or(static_eval);
            ShallowEval { static_eval, after_captures, after_reply: after_captures, reply: None }
        })
        .collect();
    let best = shallow_evals.iter().map(|eval| eval.after_captures).max().unwrap_or_default();
    let floor = if best.is_mate() { -Value::INFINITE } else { best - HOPELESS };
    for (eval, &mv) in shallow_evals.iter_mut().zip(&legal) {
        if let Some(value) = search.search_root_move(mv, 2, floor) {
            eval.after_reply = value;
            eval.reply = search.frames[1].pv.first().copied();
        }
    }
    shallow_evals
}

impl Search<'_> {
    fn search_root_move(&mut self, mv: Move, depth: i32, floor: Value) -> Option<Value> {
        let position = self.job.game.position();
        let node = Node { position, ply: 0, depth, alpha: floor, beta: Value::INFINITE, is_cut_node: false };
        let step = Step::unrecorded(position, mv);
        let value = self.search_move(&node, step, &position.play_unchecked(mv), Attempt::First { extension: 0 });
        (!self.aborted).then_some(value)
    }
}
