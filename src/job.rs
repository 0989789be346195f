//! Work in the background. A [`Worker`] is a thread that runs jobs in turn, and a [`Job`] is the owner's end of one:
//! it brings the job's events, and dropping it stops the job.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, TryRecvError};

use crate::engine::{SEARCH_STACK_BYTES, Stop};

/// Tells the owner of a job, from any thread, that it is worth polling.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// The job panicked, or its thread could not be started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Touchmove met an internal error")]
pub struct JobFailed;

/// Lets the window and the server's games have the processor first. Only Linux and Android can do it for one thread.
pub(crate) fn lower_priority() {
    #[cfg(any(target_os = "linux", target_os = "android"))]
    let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 15);
}

/// The job's own end.
pub struct JobContext<T> {
    stop: Stop,
    /// `None` says that the job has ended well.
    events: mpsc::Sender<Option<T>>,
    wake: Waker,
}

impl<T> JobContext<T> {
    pub fn send(&self, event: T) {
        if self.events.send(Some(event)).is_ok() {
            (self.wake)();
        }
    }

    /// Raised once the owner has stopped or dropped the job, which may be before it starts.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }
}

pub struct Job<T> {
    stop: Stop,
    events: mpsc::Receiver<Option<T>>,
    latest: Option<T>,
    end: Option<Result<(), JobFailed>>,
}

impl<T> Job<T> {
    /// The next event that has arrived. It never waits.
    pub fn next_event(&mut self) -> Option<T> {
        match self.events.try_recv() {
            Ok(Some(event)) => return Some(event),
            Ok(None) => self.end = Some(Ok(())),
            Err(TryRecvError::Disconnected) => self.end = self.end.or(Some(Err(JobFailed))),
            Err(TryRecvError::Empty) => {}
        }
        None
    }

    /// For a job whose every event outdates the one before: takes them in, and keeps the [`Job::latest`].
    pub fn poll(&mut self) {
        while let Some(event) = self.next_event() {
            self.latest = Some(event);
        }
    }

    pub fn latest(&self) -> Option<&T> {
        self.latest.as_ref()
    }

    /// True until its last event has been taken.
    pub fn is_running(&self) -> bool {
        self.end.is_none()
    }

    pub fn has_failed(&self) -> bool {
        self.end == Some(Err(JobFailed))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

type Task<S> = Box<dyn FnOnce(&mut S) + Send>;

/// Its thread starts with the first job, and keeps a state `S` from one job to the next.
pub struct Worker<S = ()> {
    tasks: mpsc::Sender<Task<S>>,
    start: Option<Box<dyn FnOnce()>>,
    wake: Waker,
}

impl<S: Default + 'static> Worker<S> {
    pub fn new(name: &str, wake: Waker) -> Worker<S> {
        Worker::with_state(name, wake, S::default)
    }
}

impl<S: 'static> Worker<S> {
    /// `make_state` runs on the worker's thread.
    pub fn with_state(name: &str, wake: Waker, make_state: impl FnOnce() -> S + Send + 'static) -> Worker<S> {
        let (tasks, queue) = mpsc::channel::<Task<S>>();
        let thread = std::thread::Builder::new().name(name.into()).stack_size(SEARCH_STACK_BYTES);
        let work = move || {
            let mut state = make_state();
            queue.into_iter().for_each(|task| task(&mut state));
        };
        // If no thread starts, the queue is dropped, and each job then reports that it failed.
        Worker { tasks, start: Some(Box::new(move || drop(thread.spawn(work)))), wake }
    }

    pub fn run<T: Send + 'static>(&mut self, job: impl FnOnce(&JobContext<T>, &mut S) + Send + 'static) -> Job<T> {
        if let Some(start) = self.start.take() {
            start();
        }
        let (stop, (sender, events)) = (Stop::new(), mpsc::channel());
        let context = JobContext { stop: stop.clone(), events: sender, wake: Arc::clone(&self.wake) };
        let _ = self.tasks.send(Box::new(move |state| {
            if catch_unwind(AssertUnwindSafe(|| job(&context, state))).is_ok() {
                let _ = context.events.send(None);
            }
            // The owner has to find the channel closed when it is woken.
            drop(context.events);
            (context.wake)();
        }));
        Job { stop, events, latest: None, end: None }
    }
}

/// A worker whose jobs all run to their end, and whose events come in the order of the jobs.
pub struct JobQueue<T, S = ()> {
    worker: Worker<S>,
    jobs: VecDeque<Job<T>>,
}

impl<T: Send + 'static, S: Default + 'static> JobQueue<T, S> {
    pub fn new(name: &str, wake: Waker) -> JobQueue<T, S> {
        JobQueue { worker: Worker::new(name, wake), jobs: VecDeque::new() }
    }

    /// Gives the flag that asks this job to stop early.
    pub fn push(&mut self, job: impl FnOnce(&JobContext<T>, &mut S) + Send + 'static) -> Stop {
        let job = self.worker.run(job);
        let stop = job.stop.clone();
        self.jobs.push_back(job);
        stop
    }

    pub fn take_events(&mut self) -> Vec<Result<T, JobFailed>> {
        let mut events = Vec::new();
        while let Some(job) = self.jobs.front_mut() {
            events.extend(std::iter::from_fn(|| job.next_event()).map(Ok));
            let Some(end) = job.end else { break };
            events.extend(end.err().map(Err));
            self.jobs.pop_front();
        }
        events
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waker() -> (Waker, mpsc::Receiver<()>) {
        let (sender, wakes) = mpsc::channel();
        (Arc::new(move || sender.send(()).unwrap_or_default()), wakes)
    }

    #[test]
    fn a_queue_keeps_its_order_and_its_state_and_outlives_a_panic() {
        let (wake, wakes) = waker();
        let mut queue = JobQueue::<u8, u8>::new("test", wake);
        queue.push(|job, count| (0..2).for_each(|_| job.send(std::mem::replace(count, *count + 1))));
        queue.push(|_, _| panic!("a scripted fault"));
        queue.push(|job, count| job.send(*count));
        let mut events = Vec::new();
        while queue.is_busy() {
            wakes.recv().unwrap();
            events.extend(queue.take_events());
        }
        assert_eq!(events, [Ok(0), Ok(1), Err(JobFailed), Ok(2)]);
    }

    #[test]
    fn dropping_a_job_stops_it() {
        let (wake, wakes) = waker();
        let mut worker = Worker::<()>::new("test", wake);
        drop(worker.run::<()>(|job, ()| {
            while !job.stop().is_raised() {
                std::thread::yield_now();
            }
        }));
        let mut next = worker.run(|job, ()| job.send("reached"));
        while next.is_running() {
            wakes.recv().unwrap();
            next.poll();
        }
        assert_eq!((next.latest(), next.has_failed()), (Some(&"reached"), false));
    }
}
