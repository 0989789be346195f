//! Iterative deepening alpha-beta. Extra threads search the same tree and share only the table.

mod margins;
mod memory;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod root;

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::budget::Allowance;
use super::table::Table;
use super::value::{MAX_PLY, Value};
use super::{Budget, Candidate, SEARCH_STACK_BYTES, Stop};
use crate::rules::{History, Key, Move, Position};
pub use memory::Memory;
use memory::{Arrival, Context};
pub use root::RootMove;

/// Nodes between looks at the clock and the stop signal: under a millisecond's worth.
const POLL_INTERVAL: u64 = 256;

/// One search's question.
pub struct Job<'a> {
    pub game: &'a History,
    /// The moves to choose among. There is at least one.
    pub moves: Vec<RootMove>,
    /// How many of them to rank, from 1 to their number.
    pub count: usize,
    pub budget: Budget,
    pub stop: &'a Stop,
    pub started: Instant,
}

/// The state of a search after an iteration.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub depth: i32,
    pub nodes: u64,
    pub elapsed: Duration,
    pub candidates: Vec<Candidate>,
}

/// Searches with one thread for each memory.
pub fn run(job: &Job, table: &Table, memories: &mut [Memory], progress: &mut dyn FnMut(&Report)) -> Report {
    let Some((memory, helpers)) = memories.split_first_mut() else { return Report::default() };
    let (nodes, main_finished) = (AtomicU64::new(0), Stop::new());
    thread::scope(|scope| {
        for memory in helpers {
            let helper = Search { stop: &main_finished, ..Search::new(job, table, memory, &nodes) };
            // If the system refuses a thread, the search goes on with fewer.
            let spawned = thread::Builder::new().stack_size(SEARCH_STACK_BYTES);
            drop(spawned.spawn_scoped(scope, || helper.deepen(&mut |_| {})));
        }
        let report = Search::new(job, table, memory, &nodes).deepen(progress);
        main_finished.raise();
        report
    })
}

/// What the search keeps for each half-move of the line it is in.
#[derive(Clone, Default)]
struct Frame {
    /// `None` in check.
    evaluation: Option<Value>,
    /// The move being searched from here; `None` for a pass.
    played: Option<Arrival>,
    /// The last quiet move that refuted a line at this ply.
    killer: Option<Move>,
    best_line: Vec<Move>,
}

/// One thread's search.
struct Search<'a> {
    job: &'a Job<'a>,
    stop: &'a Stop,
    table: &'a Table,
    memory: &'a mut Memory,
    allowance: Allowance,
    frames: Vec<Frame>,
    /// The positions before the current one, from the game and then from the line.
    path: Vec<Key>,
    /// The depth of the iteration under way.
    iteration: i32,
    nodes: u64,
    /// The nodes of all threads, added in batches.
    shared_nodes: &'a AtomicU64,
    aborted: bool,
}

impl<'a> Search<'a> {
    fn new(job: &'a Job, table: &'a Table, memory: &'a mut Memory, shared_nodes: &'a AtomicU64) -> Search<'a> {
        let earlier = &job.game.positions()[..job.game.moves().len()];
        Search {
            job,
            stop: job.stop,
            table,
            memory,
            allowance: job.budget.allowance(),
            frames: vec![Frame::default(); MAX_PLY + 2],
            path: earlier[earlier.len().saturating_sub(150)..].iter().map(Position::key).collect(),
            iteration: 0,
            nodes: 0,
            shared_nodes,
            aborted: false,
        }
    }

    fn total_nodes(&self) -> u64 {
        self.shared_nodes.load(Ordering::Relaxed) + self.nodes % POLL_INTERVAL
    }

    /// Counts a node, and says whether the search has to end.
    fn visit(&mut self) -> bool {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            let total = self.shared_nodes.fetch_add(POLL_INTERVAL, Ordering::Relaxed) + POLL_INTERVAL;
            // A small node budget still gets a look at every move, unless the captures are endless.
            let floor = if self.iteration == 1 { 20_000 } else { 0 };
            self.aborted |= self.stop.is_raised()
                || self.job.budget.nodes.is_some_and(|limit| total >= limit.max(floor))
                || self.allowance.limit.is_some_and(|limit| self.job.started.elapsed() >= limit);
        }
        self.aborted
    }

    /// A draw by rule. Inside the line one repetition is enough, since either side could go round
    /// again; a position from the game must have stood twice already.
    fn is_draw(&self, position: &Position, ply: usize) -> bool {
        let reversible = position.halfmove_clock() as usize;
        if reversible >= 100 {
            return !position.is_check() || position.count_legal_moves() > 0;
        }
        let mut seen_in_game = false;
        for back in (2..=reversible.min(self.path.len())).step_by(2) {
            if self.path[self.path.len() - back] == position.key() {
                if back < ply || seen_in_game {
                    return true;
                }
                seen_in_game = true;
            }
        }
        position.is_insufficient_material()
    }

    /// The corrected evaluation, which fades as the 50-move rule nears.
    fn evaluate(&mut self, position: &Position, ply: usize) -> Value {
        let worth = self.memory.evaluator.evaluate(position, ply) + self.memory.correction(position);
        Value::evaluation(worth * (256 - position.halfmove_clock().min(100) as i32) / 256)
    }

    fn context(&self, ply: usize) -> Context {
        [1, 2].map(|back| self.frames[ply.checked_sub(back)?].played)
    }

    /// Runs `search` one half-move below `position`.
    #[inline(always)]
    fn below<T>(
        &mut self,
        position: &Position,
        ply: usize,
        mv: Option<Move>,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.frames[ply].played = mv.map(|mv| Arrival::of(position, mv));
        self.path.push(position.key());
        let result = search(self);
        self.path.pop();
        result
    }
}
