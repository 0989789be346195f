//! Iterative deepening alpha-beta. Extra threads search the same tree and share only the table.

mod checks;
mod correction;
mod history;
mod margins;
mod node;
mod node_info;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod shallow_eval;
mod shortcuts;

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::budget::TimeLimits;
use super::eval::Evaluator;
use super::transposition::TranspositionTable;
use super::value::{MAX_PLY, Value};
use super::{Budget, Candidate, SEARCH_STACK_BYTES, Stop};
use crate::rules::{History, Key, Move, Position};
use correction::{CorrectionHistory, CorrectionKeys};
use history::{Context, MoveHistory, PieceTo, Quiet};
pub use margins::Margins;
pub use root::RootMove;
pub use shallow_eval::{ShallowEval, evaluate_moves};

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
    pub margins: &'a Margins,
    pub stop: &'a Stop,
    pub started: Instant,
}

/// What one thread keeps from one search to the next.
#[derive(Default)]
pub struct ThreadData {
    evaluator: Evaluator,
    history: MoveHistory,
    corrections: CorrectionHistory,
}

/// The state of a search after an iteration.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub depth: i32,
    pub nodes: u64,
    pub elapsed: Duration,
    pub candidates: Vec<Candidate>,
}

/// Searches with one thread for each element of `threads`.
pub fn run(
    job: &Job,
    table: &TranspositionTable,
    threads: &mut [ThreadData],
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let Some((thread_data, helpers)) = threads.split_first_mut() else { return Report::default() };
    let (nodes, main_finished) = (AtomicU64::new(0), Stop::new());
    thread::scope(|scope| {
        for thread_data in helpers {
            let helper = Search { stop: &main_finished, ..Search::new(job, table, thread_data, &nodes) };
            // If the system refuses a thread, the search goes on with fewer.
            let spawned = thread::Builder::new().stack_size(SEARCH_STACK_BYTES);
            drop(spawned.spawn_scoped(scope, || helper.deepen(&mut |_| {})));
        }
        let report = Search::new(job, table, thread_data, &nodes).deepen(progress);
        main_finished.raise();
        report
    })
}

/// A move in the line being searched.
#[derive(Clone, Copy)]
struct Step {
    piece_to: PieceTo,
    /// Where its history is kept, if it is quiet.
    quiet: Option<Quiet>,
}

impl Step {
    const NULL_MOVE: Step = Step { piece_to: PieceTo::NONE, quiet: None };

    #[inline]
    fn new(position: &Position, mv: Move, context: &Context) -> Step {
        let quiet = picker::is_quiet(position, mv).then(|| Quiet::new(position, mv, context));
        Step { quiet, ..Step::unrecorded(position, mv) }
    }

    /// One that earns no history from what follows it.
    #[inline]
    fn unrecorded(position: &Position, mv: Move) -> Step {
        Step { piece_to: PieceTo::of(position, mv), quiet: None }
    }

    fn is_null_move(self) -> bool {
        self.piece_to == PieceTo::NONE
    }
}

/// What the search keeps for each half-move of the line it is in.
#[derive(Clone)]
struct Frame {
    /// `None` in check.
    evaluation: Option<Value>,
    /// The part of the evaluation that earlier searches added.
    correction: i32,
    /// The move being searched from here, and by how many half-moves it is reduced.
    played: Step,
    reduction: i32,
    /// The last quiet move that refuted a line at this ply.
    killer: Option<Move>,
    /// How many nodes at this ply have reached beta since the node two above began.
    cutoffs: u32,
    /// The principal variation from this ply.
    pv: Vec<Move>,
}

impl Frame {
    const EMPTY: Frame = Frame {
        evaluation: None,
        correction: 0,
        played: Step::NULL_MOVE,
        reduction: 0,
        killer: None,
        cutoffs: 0,
        pv: Vec::new(),
    };
}

/// One thread's search.
struct Search<'a> {
    job: &'a Job<'a>,
    stop: &'a Stop,
    table: &'a TranspositionTable,
    thread_data: &'a mut ThreadData,
    time_limits: TimeLimits,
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
    fn new(
        job: &'a Job,
        table: &'a TranspositionTable,
        thread_data: &'a mut ThreadData,
        shared_nodes: &'a AtomicU64,
    ) -> Search<'a> {
        let earlier = &job.game.positions()[..job.game.moves().len()];
        Search {
            job,
            stop: job.stop,
            table,
            thread_data,
            time_limits: job.budget.time_limits(),
            frames: vec![Frame::EMPTY; MAX_PLY + 2],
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
                || self.time_limits.hard.is_some_and(|limit| self.job.started.elapsed() >= limit);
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
        let correction = self.thread_data.corrections.get(self.correction_keys(position, ply), self.job.margins);
        self.frames[ply].correction = correction;
        let worth = self.thread_data.evaluator.evaluate(position, ply) + correction;
        Value::evaluation(worth * (256 - position.halfmove_clock().min(100) as i32) / 256)
    }

    /// Notes the evaluation in the frame too. Call it before the table is probed: it takes about as long as the entry
    /// takes to come from memory, so storing evaluations there would save nothing.
    fn evaluate_unless_in_check(&mut self, position: &Position, ply: usize) -> Option<Value> {
        let evaluation = if position.is_check() {
            self.thread_data.evaluator.enter(position, ply);
            self.frames[ply].correction = 0;
            None
        } else {
            Some(self.evaluate(position, ply))
        };
        self.frames[ply].evaluation = evaluation;
        evaluation
    }

    #[inline]
    fn piece_to(&self, ply: usize, back: usize) -> PieceTo {
        ply.checked_sub(back).map_or(PieceTo::NONE, |earlier| self.frames[earlier].played.piece_to)
    }

    #[inline]
    fn correction_keys(&self, position: &Position, ply: usize) -> CorrectionKeys {
        CorrectionKeys::of(position, [self.piece_to(ply, 1), self.piece_to(ply, 2)])
    }

    fn context(&self, position: &Position, ply: usize) -> Context {
        Context::new(position, [self.piece_to(ply, 1), self.piece_to(ply, 2), self.piece_to(ply, 4)])
    }

    /// The position after `mv`, with its entry on the way from memory.
    #[inline(always)]
    fn play(&self, position: &Position, mv: Move) -> Position {
        self.table.prefetch(position.likely_key_after(mv));
        position.play_unchecked(mv)
    }

    /// Runs `search` one half-move below `position`.
    #[inline(always)]
    fn below<T>(&mut self, position: &Position, ply: usize, step: Step, search: impl FnOnce(&mut Self) -> T) -> T {
        self.frames[ply].played = step;
        self.path.push(position.key());
        let result = search(self);
        self.path.pop();
        result
    }
}
