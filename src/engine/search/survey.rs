//! A quick look at every move, as a person takes before thinking about any.

use std::sync::atomic::AtomicU64;
use std::time::Instant;

use super::node::{Attempt, Node};
use super::{Job, Memory, Search, Step};
use crate::engine::table::Table;
use crate::engine::value::{PER_CENTIPAWN, Value};
use crate::engine::{Budget, Stop};
use crate::rules::{History, Move};

/// A move this much worse than the best is not valued exactly.
const HOPELESS: i32 = 900 * PER_CENTIPAWN;
/// Only a board crowded with captures needs this many.
const MOST_NODES: u64 = 20_000;

/// What one move looks like, for the side that makes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Impression {
    /// If nothing is captured in return.
    pub at_face: Value,
    /// After the captures that follow.
    pub settled: Value,
    /// After the best reply of any kind, and the captures that follow.
    pub answered: Value,
    pub reply: Option<Move>,
}

/// One impression for each legal move, in order. Those that a stop cuts short are taken at face.
pub fn survey(game: &History, table: &Table, memory: &mut Memory, stop: &Stop) -> Vec<Impression> {
    let budget = Budget::new().nodes(MOST_NODES);
    let job = Job { game, moves: Vec::new(), count: 0, budget, stop, started: Instant::now() };
    let nodes = AtomicU64::new(0);
    let mut search = Search::new(&job, table, memory, &nodes);
    let position = game.position();
    search.evaluate_unless_in_check(position, 0);

    let legal = position.legal_moves();
    let mut impressions: Vec<Impression> = legal
        .iter()
        .map(|&mv| {
            let at_face = -search.evaluate(&position.play_unchecked(mv), 1);
            let settled = search.appraise(mv, 1, -Value::INFINITE).unwrap_or(at_face);
            Impression { at_face, settled, answered: settled, reply: None }
        })
        .collect();
    let best = impressions.iter().map(|impression| impression.settled).max().unwrap_or_default();
    let floor = if best.is_mate() { -Value::INFINITE } else { best - HOPELESS };
    for (impression, &mv) in impressions.iter_mut().zip(&legal) {
        if let Some(value) = search.appraise(mv, 2, floor) {
            impression.answered = value;
            impression.reply = search.frames[1].best_line.first().copied();
        }
    }
    impressions
}

impl Search<'_> {
    fn appraise(&mut self, mv: Move, depth: i32, floor: Value) -> Option<Value> {
        let position = self.job.game.position();
        let node = Node { position, ply: 0, depth, alpha: floor, beta: Value::INFINITE, expects_cut: false };
        let step = Step::unrecorded(position, mv);
        let value = self.search_move(&node, step, &position.play_unchecked(mv), Attempt::First { extension: 0 });
        (!self.aborted).then_some(value)
    }
}
