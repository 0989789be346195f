//! The thread that writes, so that no frame waits for the disk.

use std::io;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::games::Written;
use super::record::Record;
use super::{GameFile, Settings, Store};
use crate::game::Game;

enum Order {
    Game(Box<Record>),
    /// Later records belong to a new file.
    NextGame {
        last_was_blank: bool,
    },
    Settings(Box<Settings>),
    Retry,
}

struct Receipt {
    orders: usize,
    failure: Option<String>,
    made_copy: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SaveState {
    /// Orders that the thread has not tried yet.
    pub waiting: usize,
    /// Why the last attempt failed. What it could not write is kept for the next.
    pub failure: Option<String>,
}

pub struct Saver {
    orders: mpsc::Sender<Order>,
    receipts: mpsc::Receiver<Receipt>,
    state: SaveState,
    made_copy: bool,
}

impl Saver {
    /// `file` holds the game on the board. `wake` is called from the thread after each attempt.
    pub fn start(store: Store, file: GameFile, wake: Arc<dyn Fn() + Send + Sync>) -> io::Result<Saver> {
        let (orders, inbox) = mpsc::channel();
        let (outbox, receipts) = mpsc::channel();
        std::thread::Builder::new().name("saver".into()).spawn(move || {
            let mut backlog = Backlog { store, current: (file, None), earlier: Vec::new(), settings: None };
            while let Ok(first) = inbox.recv() {
                let orders = [first].into_iter().chain(inbox.try_iter()).map(|order| backlog.take(order)).count();
                let _ = outbox.send(backlog.write(orders));
                wake();
            }
        })?;
        Ok(Saver { orders, receipts, state: SaveState::default(), made_copy: false })
    }

    fn order(&mut self, order: Order) {
        match self.orders.send(order) {
            Ok(()) => self.state.waiting += 1,
            Err(_) => self.state = SaveState { waiting: 0, failure: Some("the saving thread has stopped".into()) },
        }
    }

    pub fn save_game(&mut self, game: &Game, now: Instant) {
        self.order(Order::Game(Box::new(Record::of(game, now))));
    }

    /// Leaves `last` in its file, unless it is blank, and gives the next game a file of its own.
    pub fn next_game(&mut self, last: &Game) {
        self.order(Order::NextGame { last_was_blank: last.is_blank() });
    }

    pub fn save_settings(&mut self, settings: &Settings) {
        self.order(Order::Settings(Box::new(settings.clone())));
    }

    pub fn retry(&mut self) {
        self.order(Order::Retry);
    }

    fn note(&mut self, receipt: Receipt) {
        self.state = SaveState { waiting: self.state.waiting.saturating_sub(receipt.orders), failure: receipt.failure };
        self.made_copy |= receipt.made_copy;
    }

    /// Takes in the thread's news, and says whether a game has just had to be saved as a copy.
    pub fn poll(&mut self) -> bool {
        while let Ok(receipt) = self.receipts.try_recv() {
            self.note(receipt);
        }
        std::mem::take(&mut self.made_copy)
    }

    pub fn state(&self) -> &SaveState {
        &self.state
    }

    /// Blocks until everything has been tried once more, for when the process may be about to end.
    pub fn flush(&mut self, patience: Duration) -> Result<(), String> {
        self.retry();
        while self.state.waiting > 0 {
            let receipt = self.receipts.recv_timeout(patience).map_err(|_| "the disk is not answering")?;
            self.note(receipt);
        }
        self.state.failure.clone().map_or(Ok(()), Err)
    }
}

/// The latest state of everything that is not on disk yet.
struct Backlog {
    store: Store,
    current: (GameFile, Option<Box<Record>>),
    earlier: Vec<(GameFile, Option<Box<Record>>)>,
    settings: Option<Settings>,
}

impl Backlog {
    fn take(&mut self, order: Order) {
        match order {
            Order::Game(record) => self.current.1 = Some(record),
            Order::NextGame { last_was_blank: true } => {
                self.store.remove_blank_game(&std::mem::take(&mut self.current).0)
            }
            Order::NextGame { last_was_blank: false } => self.earlier.push(std::mem::take(&mut self.current)),
            Order::Settings(settings) => self.settings = Some(*settings),
            Order::Retry => {}
        }
    }

    fn write(&mut self, orders: usize) -> Receipt {
        let mut receipt = Receipt { orders, failure: None, made_copy: false };
        for (file, unsaved) in self.earlier.iter_mut().chain([&mut self.current]) {
            let Some(record) = unsaved else { continue };
            match self.store.write_game(file, record) {
                Ok(written) => {
                    receipt.made_copy |= written == Written::AsCopy;
                    *unsaved = None;
                }
                Err(error) => receipt.failure = Some(error.to_string()),
            }
        }
        self.earlier.retain(|(_, unsaved)| unsaved.is_some());
        match self.settings.as_ref().map(|settings| self.store.write_settings(settings)) {
            Some(Err(error)) => receipt.failure = receipt.failure.or(Some(error.to_string())),
            _ => self.settings = None,
        }
        receipt
    }
}
