//! The engine at work in the background, for the analysis board, a review or the coach.

use std::sync::mpsc::{self, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Appraisal, Effort, Review, Reviewer, Trial};
use crate::engine::search::Report;
use crate::engine::{Budget, Engine, Level, SEARCH_STACK_BYTES, Stop};
use crate::rules::pgn::Tree;
use crate::rules::{History, Move};

pub const LINE_COUNT: usize = 3;
/// Shallower results would only flicker past.
const FIRST_DEPTH_SHOWN: i32 = 6;
const DEEPEST: u32 = 30;

/// The best lines in one position, best first.
#[derive(Clone, Debug, Default)]
pub struct Lines {
    pub depth: i32,
    pub best: Vec<Appraisal>,
}

pub enum Reviewing {
    /// From 0 to 1.
    Share(f32),
    Done(Review),
}

/// The latest news of a job. Dropping this stops the job.
pub struct Feed<T> {
    stop: Stop,
    news: mpsc::Receiver<T>,
    latest: Option<T>,
    is_running: bool,
}

impl<T> Feed<T> {
    /// Takes in the news, and says whether anything changed.
    pub fn poll(&mut self) -> bool {
        let mut has_changed = false;
        while self.is_running {
            match self.news.try_recv() {
                Ok(news) => self.latest = Some(news),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.is_running = false,
            }
            has_changed = true;
        }
        has_changed
    }

    pub fn latest(&self) -> Option<&T> {
        self.latest.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }
}

impl<T> Drop for Feed<T> {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

/// It takes no thread or memory until it is asked something.
#[derive(Clone)]
pub struct Analyst {
    effort: Effort,
    /// Kept, so that the next position starts from what was found in the last.
    engine: Arc<Mutex<Option<Engine>>>,
    reviewer: Arc<Mutex<Option<Reviewer>>>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Analyst {
    pub fn new(effort: Effort, wake: Arc<dyn Fn() + Send + Sync>) -> Analyst {
        Analyst { effort, engine: Arc::default(), reviewer: Arc::default(), wake }
    }

    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// A job that cannot start, or that panics, ends with no news.
    fn start<T: Send + 'static>(&self, job: impl FnOnce(&Stop, &dyn Fn(T)) + Send + 'static) -> Feed<T> {
        let (stop, (sender, news), wake) = (Stop::new(), mpsc::channel(), Arc::clone(&self.wake));
        let signal = stop.clone();
        let _ = std::thread::Builder::new().name("analyst".into()).stack_size(SEARCH_STACK_BYTES).spawn(move || {
            let tell = |news| sender.send(news).map_or((), |()| wake());
            let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| job(&signal, &tell)));
            drop(sender);
            wake();
        });
        Feed { stop, news, latest: None, is_running: true }
    }

    fn with_reviewer<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Reviewer, &Stop, &dyn Fn(T)) + Send + 'static,
    ) -> Feed<T> {
        let (reviewer, effort) = (Arc::clone(&self.reviewer), self.effort);
        self.start(move |stop, tell| {
            let mut reviewer = reviewer.lock().unwrap_or_else(PoisonError::into_inner);
            job(reviewer.get_or_insert_with(|| Reviewer::new(effort)), stop, tell);
        })
    }

    /// Deepens until its effort is spent, so that an idle board draws no power.
    pub fn lines(&self, game: History) -> Feed<Lines> {
        let (engine, budget) = (Arc::clone(&self.engine), Budget::new().nodes(self.effort.analysis).depth(DEEPEST));
        self.start(move |stop, tell| {
            if let Some(end) = Appraisal::at_end(&game) {
                return tell(Lines { depth: 0, best: vec![end] });
            }
            let mover = game.position().side_to_move();
            let lines = |report: &Report| Lines {
                depth: report.depth,
                best: report.candidates.iter().map(|candidate| Appraisal::of(candidate, mover)).collect(),
            };
            let mut last = Lines::default();
            let mut progress = |report: &Report| {
                last = lines(report);
                if report.depth >= FIRST_DEPTH_SHOWN {
                    tell(last.clone());
                }
            };
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            let engine = engine.get_or_insert_with(|| Engine::new(Level::FULL));
            let _ = engine.search(&game, &game.position().legal_moves(), &budget, LINE_COUNT, stop, &mut progress);
            tell(last);
        })
    }

    pub fn review(&self, tree: Tree) -> Feed<Reviewing> {
        self.with_reviewer(move |reviewer, stop, tell| {
            if let Some(review) = reviewer.review(&tree, stop, &mut |share| tell(Reviewing::Share(share))) {
                tell(Reviewing::Done(review));
            }
        })
    }

    pub fn try_move(&self, game: History, mv: Move, known: Option<Appraisal>) -> Feed<Trial> {
        self.with_reviewer(move |reviewer, stop, tell| {
            reviewer.try_move(&game, mv, known, stop).into_iter().for_each(tell)
        })
    }
}
