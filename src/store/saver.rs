//! The thread that writes, so that no frame waits for the disk.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::io;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::games::Written;
use super::library::{Fingerprint, GameId, Notes};
use super::puzzles::PuzzleSession;
use super::record::Record;
use super::settings::SettingsChange;
use super::{GameFile, RepertoireChange, Store};
use crate::game::Game;
use crate::job::Waker;
use crate::learn;
use crate::online::Memory;
use crate::profile::JournalEvent;
use crate::rules::{ByColor, Color};
use crate::text::translatable;

const RETRY_AFTER: Duration = Duration::from_secs(3);
const FLUSH_TIMEOUT: Duration = Duration::from_secs(4);

enum Order {
    /// Later records belong to the file that was read at start-up.
    Resume(GameFile),
    Game(Box<Record>),
    /// Later records belong to `file`.
    NextGame {
        last_was_blank: bool,
        file: GameFile,
    },
    Notes(GameId, Box<Notes>),
    WriteBarrier(mpsc::Sender<LatestGames>),
    Settings(Box<SettingsChange>),
    JournalEvent(JournalEvent),
    PuzzleSession(Box<PuzzleSession>),
    Learning(Box<learn::Record>),
    Repertoire(Box<RepertoireChange>),
    Online(Box<Memory>),
    Retry,
}

struct Receipt {
    orders: usize,
    failure: Option<String>,
    made_copy: bool,
    file: Option<String>,
}

/// Lets another thread wait until all that was ordered before it has been tried.
pub struct WriteBarrier(mpsc::Receiver<LatestGames>);

impl WriteBarrier {
    pub fn wait(self) -> LatestGames {
        self.0.recv().unwrap_or_default()
    }
}

/// The games as the saver knows them. Where the disk has refused one, its file is out of date.
#[derive(Default)]
pub struct LatestGames {
    /// Of the game on the board, if it has one.
    pub file: Option<String>,
    /// The game on the board, if it is not saved.
    pub unsaved: Option<Game>,
    /// Those that were left unsaved, by their files.
    earlier: HashMap<String, Game>,
    notes: Vec<(GameId, Box<Notes>)>,
}

impl LatestGames {
    /// The game of that file, if the file is out of date.
    pub(super) fn take_game(&mut self, file: &str) -> Option<Game> {
        if self.file.as_deref() == Some(file) { self.unsaved.take() } else { self.earlier.remove(file) }
    }

    pub(super) fn into_notes(self, id: &GameId) -> Option<Notes> {
        self.notes.into_iter().find(|(other, _)| other == id).map(|(_, notes)| *notes)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SaveState {
    /// Orders that the thread has not tried yet.
    pub waiting: usize,
    /// Why the last attempt failed. What it could not write is kept for the next.
    pub failure: Option<String>,
    /// The file of the game on the board, as of the last attempt.
    pub file: Option<String>,
}

/// Clones share one thread, which writes in the order of their calls.
#[derive(Clone)]
pub struct Saver {
    orders: mpsc::Sender<Order>,
    status: Rc<RefCell<Status>>,
}

struct Status {
    receipts: mpsc::Receiver<Receipt>,
    state: SaveState,
    made_copy: bool,
    retry_at: Option<Instant>,
}

impl Status {
    fn note(&mut self, receipt: Receipt) {
        let waiting = self.state.waiting.saturating_sub(receipt.orders);
        self.state = SaveState { waiting, failure: receipt.failure, file: receipt.file };
        self.made_copy |= receipt.made_copy;
    }
}

impl Saver {
    /// `wake` is called from the thread after each attempt.
    pub fn start(store: Store, wake: Waker) -> io::Result<Saver> {
        let (orders, inbox) = mpsc::channel();
        let (outbox, receipts) = mpsc::channel();
        std::thread::Builder::new().name("saver".into()).spawn(move || {
            let mut backlog = Backlog::default();
            while let Ok(first) = inbox.recv() {
                let orders = [first].into_iter().chain(inbox.try_iter()).map(|it| backlog.take(it, &store)).count();
                let _ = outbox.send(backlog.write(orders, &store));
                for barrier in std::mem::take(&mut backlog.barriers) {
                    let _ = barrier.send(backlog.latest_games());
                }
                wake();
            }
        })?;
        let status = Status { receipts, state: SaveState::default(), made_copy: false, retry_at: None };
        Ok(Saver { orders, status: Rc::new(RefCell::new(status)) })
    }

    fn order(&self, order: Order) {
        let state = &mut self.status.borrow_mut().state;
        match self.orders.send(order) {
            Ok(()) => state.waiting += 1,
            Err(_) => (state.waiting, state.failure) = (0, Some(translatable("the saving thread has stopped").into())),
        }
    }

    /// `file` holds the game that the app starts with.
    pub fn resume_game(&self, file: GameFile) {
        self.status.borrow_mut().state.file = file.name().map(String::from);
        self.order(Order::Resume(file));
    }

    pub fn save_game(&self, game: &Game, now: Instant) {
        self.order(Order::Game(Box::new(Record::of(game, now))));
    }

    /// Leaves `last` in its file, unless it is blank, and saves the next game in `file`.
    pub fn next_game(&self, last: &Game, file: GameFile) {
        self.order(Order::NextGame { last_was_blank: last.is_blank(), file });
    }

    pub fn save_notes(&self, id: GameId, notes: Notes) {
        self.order(Order::Notes(id, Box::new(notes)));
    }

    pub fn barrier(&self) -> WriteBarrier {
        let (sender, receiver) = mpsc::channel();
        self.order(Order::WriteBarrier(sender));
        WriteBarrier(receiver)
    }

    pub(super) fn save_settings(&self, change: SettingsChange) {
        self.order(Order::Settings(Box::new(change)));
    }

    pub fn save_event(&self, event: JournalEvent) {
        self.order(Order::JournalEvent(event));
    }

    pub fn save_puzzle_session(&self, puzzle_session: PuzzleSession) {
        self.order(Order::PuzzleSession(Box::new(puzzle_session)));
    }

    pub fn save_learning(&self, record: learn::Record) {
        self.order(Order::Learning(Box::new(record)));
    }

    pub fn save_repertoire(&self, change: RepertoireChange) {
        self.order(Order::Repertoire(Box::new(change)));
    }

    pub fn save_online(&self, memory: Memory) {
        self.order(Order::Online(Box::new(memory)));
    }

    /// Takes in what the thread has done, and tries a failed write again when that is due.
    pub fn poll(&self, now: Instant) {
        let mut status = self.status.borrow_mut();
        while let Ok(receipt) = status.receipts.try_recv() {
            status.note(receipt);
        }
        if status.state.failure.is_none() {
            status.retry_at = None;
        } else if *status.retry_at.get_or_insert(now + RETRY_AFTER) <= now {
            status.retry_at = Some(now + RETRY_AFTER);
            drop(status);
            self.order(Order::Retry);
        }
    }

    /// When [`Saver::poll`] will try a failed write again.
    pub fn retry_at(&self) -> Option<Instant> {
        self.status.borrow().retry_at
    }

    /// Whether a game has had to be saved as a copy since the last call.
    pub fn take_made_copy(&self) -> bool {
        std::mem::take(&mut self.status.borrow_mut().made_copy)
    }

    /// As of the last [`Saver::poll`].
    pub fn state(&self) -> SaveState {
        self.status.borrow().state.clone()
    }

    /// Blocks until everything has been tried once more, for when the process may be about to end.
    pub fn flush(&self) -> Result<(), String> {
        self.order(Order::Retry);
        let mut status = self.status.borrow_mut();
        while status.state.waiting > 0 {
            let receipt =
                status.receipts.recv_timeout(FLUSH_TIMEOUT).map_err(|_| translatable("the disk is not answering"))?;
            status.note(receipt);
        }
        status.state.failure.clone().map_or(Ok(()), Err)
    }
}

/// The latest state of everything that is not on disk yet.
#[derive(Default)]
struct Backlog {
    current: (GameFile, Option<Box<Record>>),
    earlier: Vec<(GameFile, Option<Box<Record>>)>,
    settings: Option<SettingsChange>,
    notes: Vec<(GameId, Box<Notes>)>,
    own_notes: HashSet<Fingerprint>,
    events: Vec<JournalEvent>,
    puzzle_session: Option<PuzzleSession>,
    learning: Option<learn::Record>,
    repertoires: ByColor<Option<RepertoireChange>>,
    online: Option<Memory>,
    barriers: Vec<mpsc::Sender<LatestGames>>,
}

impl Backlog {
    fn take(&mut self, order: Order, store: &Store) {
        match order {
            Order::Resume(file) => self.current.0 = file,
            Order::Game(record) => self.current.1 = Some(record),
            Order::NextGame { last_was_blank, file } => {
                // A game that is taken up again is the one to resume, even before its next move.
                if let Some(name) = file.name()
                    && let Ok(_lock) = store.lock()
                {
                    let _ = store.mark_unfinished(name);
                }
                let waiting = self.earlier.iter().position(|it| file.name().is_some() && it.0.name() == file.name());
                let next = waiting.map_or((file, None), |index| self.earlier.remove(index));
                let last = std::mem::replace(&mut self.current, next);
                if last_was_blank { store.remove_blank_game(&last.0) } else { self.earlier.push(last) }
            }
            Order::Notes(id, notes) => {
                let older = self.notes.extract_if(.., |(other, _)| *other == id);
                let notes = older.fold(*notes, |notes, (_, older)| notes.over(*older));
                self.notes.push((id, Box::new(notes)));
            }
            Order::WriteBarrier(barrier) => self.barriers.push(barrier),
            Order::Settings(change) => {
                let before = self.settings.take().map_or(change.before, |unwritten| unwritten.before);
                self.settings = Some(SettingsChange { before, after: change.after });
            }
            Order::JournalEvent(event) => self.events.push(event),
            Order::PuzzleSession(puzzle_session) => self.puzzle_session = Some(*puzzle_session),
            Order::Learning(record) => self.learning = Some(*record),
            Order::Repertoire(change) => {
                let unwritten = &mut self.repertoires[change.after.side()];
                let before = unwritten.take().map_or(change.before, |earlier| earlier.before);
                *unwritten = Some(RepertoireChange { before, after: change.after });
            }
            Order::Online(memory) => self.online = Some(*memory),
            Order::Retry => {}
        }
    }

    fn latest_games(&self) -> LatestGames {
        let name = |file: &GameFile| file.name().map(String::from);
        let game = |unsaved: &Option<Box<Record>>| unsaved.clone()?.into_game().ok();
        let earlier = self.earlier.iter().filter_map(|(file, unsaved)| name(file).zip(game(unsaved))).collect();
        LatestGames { file: name(&self.current.0), unsaved: game(&self.current.1), earlier, notes: self.notes.clone() }
    }

    fn write(&mut self, orders: usize, store: &Store) -> Receipt {
        let mut receipt = Receipt { orders, failure: None, made_copy: false, file: None };
        for (file, unsaved) in self.earlier.iter_mut().chain([&mut self.current]) {
            let Some(record) = unsaved else { continue };
            match store.write_game(file, record) {
                Ok(written) => {
                    receipt.made_copy |= written == Written::AsCopy;
                    *unsaved = None;
                }
                Err(error) => receipt.failure = Some(error.to_string()),
            }
        }
        self.earlier.retain(|(_, unsaved)| unsaved.is_some());
        let mut is_saved = |written: io::Result<()>| {
            written.map_err(|error| _ = receipt.failure.get_or_insert(error.to_string())).is_ok()
        };
        self.settings.take_if(|settings| is_saved(store.write_settings(settings)));
        if !self.events.is_empty() && is_saved(store.add_to_journal(&self.events)) {
            self.events.clear();
        }
        self.puzzle_session.take_if(|puzzle_session| is_saved(store.write_puzzle_session(puzzle_session)));
        self.learning.take_if(|record| is_saved(store.write_learning(record)));
        for side in Color::ALL {
            self.repertoires[side].take_if(|change| is_saved(store.write_repertoire(change)));
        }
        self.online.take_if(|memory| is_saved(store.write_online_memory(memory)));
        self.notes.retain(|(id, notes)| {
            let written = store.write_notes(id, notes, &mut self.own_notes);
            receipt.made_copy |= matches!(written, Ok(Written::AsCopy));
            written.map_err(|error| receipt.failure.get_or_insert(error.to_string())).is_err()
        });
        Receipt { file: self.current.0.name().map(String::from), ..receipt }
    }
}
