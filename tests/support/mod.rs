//! Drives the real window as a player would. The interface tests, the screenshots and the frame
//! benchmark share it, and none of them uses all of it.
#![allow(dead_code)]

pub mod browser;
mod input;
mod learn;
mod online;
mod other_games;
mod pixels;
mod platform;
mod puzzles;
mod screen;
mod script;
pub mod server;
pub mod sites;
mod text;
mod training;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

pub use i_slint_core::input::TouchPhase;
use slint::ComponentHandle;
use slint::platform::WindowEvent;
use slint::platform::software_renderer::MinimalSoftwareWindow;
use tempfile::TempDir;
use touchmove::app::App;
use touchmove::play::Launch;
use touchmove::store::Store;
use touchmove::store::library::Blanks;
use touchmove::study::Effort;
use touchmove::transcript::Format;
use touchmove::variants::{Position, Rules};

#[allow(unused_imports)]
pub use pixels::likeness;
#[allow(unused_imports)]
pub use puzzles::{FORK, MATE, write_journal};
pub use screen::centre;
pub use script::Script;

/// What `tests/engines/cheat` calls itself.
pub const CHEAT: &str = "Cheat \"64\" with a name that goes on and on, build 2026";

/// Three games from the chess history books, the first with variations and a comment.
pub const SAMPLE_GAMES: &str = include_str!("../samples/games.pgn");

pub struct Rig {
    pub app: App,
    pub host: Rc<platform::RecordingHost>,
    pub script: Script,
    pub folder: Rc<TempDir>,
    window: Rc<MinimalSoftwareWindow>,
    wakes: mpsc::Receiver<()>,
    frame: RefCell<touchmove::app::Canvas>,
}

impl Rig {
    /// A first run, on a phone's screen.
    pub fn new() -> Rig {
        Rig::open(Rc::new(TempDir::new().unwrap()), None, Script::default())
    }

    /// Against the computer, with the move.
    pub fn from_fen(fen: &str) -> Rig {
        Rig::open(Rc::new(TempDir::new().unwrap()), Some(fen), Script::default())
    }

    pub fn open(folder: Rc<TempDir>, fen: Option<&str>, script: Script) -> Rig {
        Rig::open_at(folder, fen.map(|fen| Position::read(Rules::Chess, fen).unwrap()), script)
    }

    pub fn open_at(folder: Rc<TempDir>, position: Option<Position>, script: Script) -> Rig {
        platform::install();
        let (sender, wakes) = mpsc::channel();
        let host = Rc::new(platform::RecordingHost {
            wakes: sender,
            languages: RefCell::default(),
            spoken: RefCell::default(),
            sounds: RefCell::default(),
            vibrations: 0.into(),
            clipboard: RefCell::default(),
            is_awake: false.into(),
            picture: Default::default(),
            handed: RefCell::default(),
            chosen: RefCell::default(),
            site_address: RefCell::default(),
        });
        let launch = Launch {
            store: Store::new(folder.path()),
            position,
            opponents: script.opponents(),
            random: fastrand::Rng::with_seed(7),
            effort: Effort { review: 1_000, analysis: 5_000 },
        };
        let app = App::start(launch, host.clone()).unwrap();
        let rig =
            Rig { app, host, script, folder, window: platform::newest_window(), wakes, frame: RefCell::default() };
        rig.resize(360, 800);
        rig.app.window().show().unwrap();
        rig.send(WindowEvent::WindowActiveChanged(true));
        rig
    }

    /// Closes the app in good order and opens it again, on `fen` if one is given.
    pub fn restart_at(self, fen: Option<&str>) -> Rig {
        self.app.suspend().unwrap();
        Rig::open(self.folder.clone(), fen, self.script.clone())
    }

    pub fn restart(self) -> Rig {
        self.restart_at(None)
    }

    /// Opens the app again with no warning to this copy, as after a kill.
    pub fn kill(self) -> Rig {
        self.settle();
        Rig::open(self.folder.clone(), None, self.script.clone())
    }

    /// Every write fails while a folder stands where the lock file should be. Reading goes on.
    pub fn set_disk_full(&self, is_full: bool) {
        self.settle();
        let lock = self.folder.path().join("lock");
        let _ = (std::fs::remove_file(&lock), std::fs::remove_dir(&lock));
        if is_full {
            std::fs::create_dir(lock).unwrap();
        }
    }

    /// Every game on the disk, as PGN on one line.
    pub fn exported(&self) -> String {
        self.settle();
        let (mut pgn, mut problems) = (Vec::new(), Vec::new());
        Store::new(self.folder.path()).export(Format::Pgn, Blanks::LeftOut, &mut pgn, &mut problems).unwrap();
        assert_eq!(problems, []);
        String::from_utf8(pgn).unwrap().replace('\n', " ")
    }

    /// Waits for the engine and the disk. No time passes on the clocks.
    pub fn settle(&self) {
        self.settle_until(|| false);
    }

    pub fn settle_until(&self, is_enough: impl Fn() -> bool) {
        while self.app.is_busy() && !is_enough() {
            if self.script.with(|state| state.is_stalling) && self.app.save_state().waiting == 0 {
                return;
            }
            self.wakes.recv_timeout(Duration::from_secs(60)).expect("a thread never answered");
            self.app.window().invoke_woken();
            platform::advance(Duration::ZERO);
        }
    }

    /// Lets time pass, stopping at each timer on the way.
    pub fn wait(&self, seconds: f64) {
        let mut left = Duration::from_secs_f64(seconds);
        loop {
            self.settle();
            let step = slint::platform::duration_until_next_timer_update().map_or(left, |next| next.min(left));
            platform::advance(step);
            left -= step;
            if left.is_zero() {
                return self.settle();
            }
        }
    }

    /// For when a thread is meant to stay busy.
    pub fn pass_without_settling(&self, seconds: f64) {
        platform::advance(Duration::from_secs_f64(seconds));
    }

    /// Long enough for the computer's pause, and for a result to open.
    pub fn wait_for_reply(&self) {
        self.wait(2.5);
    }
}
