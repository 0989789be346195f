//! A player who does anything at all, on a disk that sometimes fails, and loses nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use chrono::{DateTime, FixedOffset};
use slint::platform::Key;
use slint::{LogicalPosition, Model};
use touchmove::app::ui::{DialogKind, Dot, Role, Route};
use touchmove::store::Store;
use touchmove::variants::Move;

use crate::repaint::assert_nothing_is_stale;
use crate::support::{Rig, SAMPLE_GAMES, centre};

/// What these remove is meant to go.
const DELETIONS: [&str; 2] = ["Delete", "Delete move"];

struct Player {
    rig: Rig,
    random: fastrand::Rng,
    is_disk_full: bool,
    /// The moves of each game, as last seen on the board.
    games: BTreeMap<DateTime<FixedOffset>, Vec<Move>>,
    /// The comments that have been written. No two are alike.
    comments: BTreeSet<String>,
    routes: BTreeSet<String>,
    /// How many games and comments have been found on the disk, over all the checks.
    found: usize,
}

impl Player {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        self.random.choice(choices).unwrap().clone()
    }

    fn act(&mut self, number: usize) {
        let is_free = self.rig.dialog() == DialogKind::None;
        let size = self.rig.size();
        let anywhere = LogicalPosition::new(self.random.f32() * size.width, self.random.f32() * size.height);
        match self.random.u32(..100) {
            0..40 if self.can_move() => self.move_a_piece(),
            40..43 if is_free && self.rig.route() == Route::Analysis => self.comment(number),
            0..72 => self.tap_a_button(),
            72..77 => self.rig.back(),
            77..82 => self.rig.scroll(anywhere, (self.random.f32() - 0.6) * 900.0),
            82..88 => self.rig.wait(self.random.f64() * 4.0),
            88..91 => {
                let key = self.pick(&[Key::LeftArrow, Key::RightArrow, Key::Home, Key::End, Key::Escape]);
                self.rig.key(key);
            }
            91..97 if is_free => {
                let key = self.pick(&["1", "2", "3", "4", "a", "a", "n", "z", "y", "v", "f"]);
                self.rig.ctrl(key);
            }
            97 => {
                let (width, height) = self.pick(&[(360, 800), (390, 844), (800, 360), (320, 568), (1100, 700)]);
                self.rig.resize(width, height);
            }
            98 => self.set_disk_full(!self.is_disk_full),
            _ => {}
        }
        self.rig.wait(0.05);
    }

    fn tap_a_button(&mut self) {
        let Some(button) = self.random.choice(self.rig.buttons()) else { return };
        let (at, name) = (centre(&button), button.accessible_label().unwrap_or_default());
        // A row that has scrolled out of its dialog is not what a tap there would hit.
        let may_delete = DELETIONS.iter().any(|deletion| !self.rig.controls(deletion).is_empty());
        if may_delete {
            self.check_the_disk();
        }
        // The computer may move while the player aims, and the tap may then put its game away.
        self.rig.aim(at);
        self.look();
        self.rig.click_at(at);
        if self.random.u32(..5) == 0 {
            self.rig.wait(0.15);
            self.rig.tap_at_once(at);
        }
        if DELETIONS.contains(&name.as_str()) {
            let (games, exported) = (self.saved_games(), self.rig.exported());
            let before = self.games.len();
            self.games.retain(|started, moves| games.contains(&(*started, moves.clone())));
            self.comments.retain(|comment| exported.contains(comment));
            assert!(before - self.games.len() <= 1, "one deletion took several games");
        }
    }

    fn can_move(&self) -> bool {
        self.rig.dialog() == DialogKind::None && self.rig.shows("Board")
    }

    /// Drags a piece to a square that the board offers for it.
    fn move_a_piece(&mut self) {
        let cells = |rig: &Rig| rig.board().get_scene().cells.iter().collect::<Vec<_>>();
        let mut pieces: Vec<_> = cells(&self.rig).into_iter().filter(|cell| cell.piece.role != Role::None).collect();
        self.random.shuffle(&mut pieces);
        for piece in pieces.iter().take(6) {
            // A tap on a large board may have zoomed in somewhere else, and any tap may have led away from the board.
            let is_in_view = |rig: &Rig| cells(rig).iter().any(|cell| cell.name == piece.name);
            if !self.can_move() || !is_in_view(&self.rig) {
                return;
            }
            self.rig.tap(&piece.name);
            if let Some(target) = self
                .random
                .choice(cells(&self.rig).into_iter().filter(|cell| cell.dot != Dot::None).collect::<Vec<_>>())
                .filter(|_| is_in_view(&self.rig))
            {
                return self.rig.drag(&format!("{}-{}", piece.name, target.name));
            }
        }
    }

    fn comment(&mut self, number: usize) {
        self.rig.ctrl("m");
        if self.rig.controls("Comment").is_empty() {
            return;
        }
        self.rig.tap_and_settle("Comment");
        self.rig.wait(0.1);
        self.rig.type_text(&format!(" note{number}x\n"));
        self.comments.insert(format!("note{number}x"));
    }

    fn set_disk_full(&mut self, is_full: bool) {
        self.rig.set_disk_full(is_full);
        if std::mem::replace(&mut self.is_disk_full, is_full) && !is_full {
            self.rig.wait(3.5);
        }
    }

    fn look(&mut self) {
        let game = self.rig.game();
        match game.history().moves() {
            [] => self.games.remove(&game.started()),
            moves => self.games.insert(game.started(), moves.to_vec()),
        };
        self.routes.insert(format!("{:?}", self.rig.route()));
    }

    fn saved_games(&self) -> Vec<(DateTime<FixedOffset>, Vec<Move>)> {
        self.rig.settle();
        let games = Store::new(self.rig.folder.path()).games().unwrap().map(Result::unwrap).collect::<Vec<_>>();
        games.iter().map(|game| (game.started(), game.history().moves().to_vec())).collect()
    }

    fn check_the_disk(&mut self) {
        self.set_disk_full(false);
        let (games, exported) = (self.saved_games(), self.rig.exported());
        self.look();
        for (started, moves) in &self.games {
            let versions: Vec<_> = games.iter().filter(|game| game.0 == *started).map(|game| &game.1).collect();
            assert!(versions.contains(&moves), "{moves:?} is lost, and the disk has {versions:?}");
        }
        // A game that has been taken back to its start has nowhere to show its comments until it has a move again.
        let folder = self.rig.folder.path();
        let at_start = Store::new(folder).games_in_progress(usize::MAX).into_iter().filter(|it| it.1.ply() == 0);
        let waiting = at_start.filter_map(|(name, _)| fs::read_to_string(folder.join("notes").join(name)).ok());
        let written = exported + &waiting.collect::<String>();
        self.comments.iter().for_each(|comment| assert!(written.contains(comment), "{comment} is lost"));
        self.found += self.games.len() + self.comments.len();
    }
}

fn play(seed: u64, actions: usize) -> Player {
    let (rig, random) = (Rig::new(), fastrand::Rng::with_seed(seed));
    rig.import(SAMPLE_GAMES);
    rig.shortcut("1");
    let (games, comments, routes) = Default::default();
    let mut player = Player { rig, random, is_disk_full: false, games, comments, routes, found: 0 };
    for number in 1..=actions {
        player.act(number);
        player.rig.draw();
        if number % 25 == 0 {
            assert_nothing_is_stale(&player.rig, &format!("after action {number}, at {:?}", player.rig.route()));
        }
        player.look();
        if number % 250 == 0 {
            player.check_the_disk();
            player.rig = if player.random.bool() { player.rig.restart() } else { player.rig.kill() };
            player.check_the_disk();
        }
    }
    player
}

#[test]
fn five_hundred_random_actions_lose_nothing() {
    assert!(play(1, 500).found > 0);
}

#[test]
#[ignore = "slow"]
fn twenty_thousand_random_actions_lose_nothing() {
    let Player { games, comments, routes, .. } = play(2, 20_000);
    println!("{} games and {} comments are kept, after visits to {routes:?}", games.len(), comments.len());
    assert!(games.len() > 20 && comments.len() > 20 && routes.len() >= 10);
}
