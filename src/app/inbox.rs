//! Files that reach the app from the system, on any thread and at any time.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex, PoisonError};

use crate::play::Waker;

pub enum Arrival {
    /// Games or puzzles to import. `name` is what the player calls it, and is empty for bare text.
    Source { name: String, content: Box<dyn Read + Send> },
    /// Where the player wants the games written. It is flushed once, after the last of them.
    Destination { name: String, content: Box<dyn Write + Send> },
    /// Why a file could not be chosen or opened. A dialog that was cancelled sends nothing.
    Failure(String),
    /// The system could not speak.
    NoVoice,
}

/// Clones share what was delivered.
#[derive(Clone)]
pub struct Inbox {
    arrivals: Arc<Mutex<Vec<Arrival>>>,
    wake: Waker,
}

impl Inbox {
    pub(crate) fn new(wake: Waker) -> Inbox {
        Inbox { arrivals: Arc::default(), wake }
    }

    pub fn deliver(&self, arrival: Arrival) {
        self.arrivals.lock().unwrap_or_else(PoisonError::into_inner).push(arrival);
        (self.wake)();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.arrivals.lock().unwrap_or_else(PoisonError::into_inner).is_empty()
    }

    pub fn take(&self) -> Vec<Arrival> {
        std::mem::take(&mut self.arrivals.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
