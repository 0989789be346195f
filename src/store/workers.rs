//! Threads that use the data folder, so that no frame waits for the disk.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};

use super::{Problem, Store};
use crate::engine::SEARCH_STACK_BYTES;

/// What any job may have to say.
pub trait Report: Send + 'static {
    fn failure(cause: String) -> Self;
    /// Files that a job had to do without.
    fn problems(problems: Vec<Problem>) -> Self;
}

/// What a job works with.
pub struct Desk<Kept, News> {
    pub store: Store,
    /// From one job of a lane to the next.
    pub kept: Kept,
    outbox: mpsc::Sender<Option<News>>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

type Job<Kept, News> = Box<dyn FnOnce(&mut Desk<Kept, News>) + Send>;

impl<Kept, News: Report> Desk<Kept, News> {
    /// `None` says that a job is over.
    pub fn tell(&self, news: impl Into<Option<News>>) {
        let _ = self.outbox.send(news.into());
        (self.wake)();
    }

    pub fn tell_problems(&self, problems: Vec<Problem>) {
        if !problems.is_empty() {
            self.tell(News::problems(problems));
        }
    }

    pub fn noting_problems<T>(&self, work: impl FnOnce(&mut Vec<Problem>) -> T) -> T {
        let mut problems = Vec::new();
        let result = work(&mut problems);
        self.tell_problems(problems);
        result
    }

    pub fn conclude(&self, outcome: Result<News, impl ToString>) {
        self.tell(outcome.unwrap_or_else(|error| News::failure(error.to_string())));
    }
}

#[derive(Clone, Copy)]
pub enum Lane {
    Quick,
    Long,
    /// For work of the engine's, which no import should wait for.
    Thinking,
}

/// The jobs of a lane take turns on one thread, which starts with the first of them.
pub struct Workers<Kept, News> {
    store: Store,
    wake: Arc<dyn Fn() + Send + Sync>,
    lanes: [Option<mpsc::Sender<Job<Kept, News>>>; 3],
    outbox: mpsc::Sender<Option<News>>,
    news: mpsc::Receiver<Option<News>>,
    jobs: usize,
}

impl<Kept: Default + 'static, News: Report> Workers<Kept, News> {
    pub fn new(store: Store, wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        let (outbox, news) = mpsc::channel();
        Workers { store, wake, lanes: [None, None, None], outbox, news, jobs: 0 }
    }

    pub fn order(&mut self, lane: Lane, job: impl FnOnce(&mut Desk<Kept, News>) + Send + 'static) {
        self.send(lane, Box::new(job));
    }

    fn send(&mut self, lane: Lane, job: Job<Kept, News>) {
        let sender = self.lanes[lane as usize].get_or_insert_with(|| {
            let (sender, jobs) = mpsc::channel::<Job<Kept, News>>();
            let (store, outbox, wake) = (self.store.clone(), self.outbox.clone(), Arc::clone(&self.wake));
            let _ = std::thread::Builder::new().name("worker".into()).stack_size(SEARCH_STACK_BYTES).spawn(move || {
                let mut desk = Desk { store, kept: Kept::default(), outbox, wake };
                for job in jobs {
                    if catch_unwind(AssertUnwindSafe(|| job(&mut desk))).is_err() {
                        desk.tell(News::failure("Touchmove met an internal error".into()));
                    }
                    desk.tell(None);
                }
            });
            sender
        });
        match sender.send(job) {
            Ok(()) => self.jobs += 1,
            Err(_) => drop(self.outbox.send(Some(News::failure("a thread that reads files has stopped".into())))),
        }
    }

    pub fn take_news(&mut self) -> Vec<News> {
        let all: Vec<Option<News>> = self.news.try_iter().collect();
        self.jobs -= all.iter().filter(|news| news.is_none()).count();
        all.into_iter().flatten().collect()
    }

    pub fn is_busy(&self) -> bool {
        self.jobs > 0
    }
}
