//! Every screen and dialog, for the screenshots and for the tests of their text.

mod learn;
pub mod online;
mod other_games;
mod puzzles;
mod study;
mod training;

use slint::platform::Key;
use slint::{ComponentHandle, LogicalPosition};
use touchmove::app::ui;

use crate::support::{self, CHEAT, Rig};

/// An Italian game, with White to move.
const GAME: &str =
    "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4 cxd4 Bb4+ Bd2 Bxd2+ Nbxd2 d5 exd5 Nxd5 Qb3 Nce7 O-O O-O Rfe1 c6";

/// A name, a way to set up the app, and what to do once the window has its size.
pub type Scene = (&'static str, fn() -> Rig, fn(&Rig));

const SCENES: &[Scene] = &[
    ("first-run", Rig::new, |_| {}),
    ("game", timed_game, |rig| rig.tap("d2")),
    ("drag", middle_game, |rig| rig.hold("f3", LogicalPosition::new(rig.at("g5").x - 6.0, rig.at("g5").y + 4.0))),
    ("hint", middle_game, |rig| {
        rig.script.reply("Ne4");
        rig.click("Hint");
    }),
    ("premove", timed_game, |rig| {
        rig.script.with(|state| state.is_stalling = true);
        rig.drag("c4d5");
        rig.drag("d2e4");
    }),
    ("check", timed_game, |rig| {
        rig.exchange("Ne5 Nf4 Nxf7 Qxd4 Rad1 Qxf2+");
        rig.wait(235.0);
        rig.type_text("Kxf");
    }),
    ("promotion", || Rig::from_fen("5rk1/1P3ppp/8/8/8/8/5PPP/2R3K1 w - - 0 31"), |rig| rig.drag("b7b8")),
    ("resumed", || timed_game().restart(), |_| {}),
    ("face-to-face", Rig::new, |rig| {
        rig.change_setting("Pixel");
        rig.change_setting("Meadow");
        rig.ctrl("n");
        rig.click("Two players");
        rig.click("White’s name");
        rig.type_text("Zoë with a name too long to fit on any row");
        ["Face to face", "3+2", "Start"].into_iter().for_each(|label| rig.click(label));
        rig.type_moves("e4 d5 exd5 Qxd5 Nc3");
    }),
    ("watch", Rig::new, |rig| {
        rig.change_setting("Ocean");
        rig.new_game(&["Watch", "Chess960"]);
        rig.wait(9.0);
        rig.click("Pause");
    }),
    ("play", Rig::new, Rig::back),
    ("play-with-games", two_games, Rig::back),
    ("large-text-play", two_games, |rig| {
        enlarge_text(rig);
        rig.back();
    }),
    ("all-moves", middle_game, |rig| {
        if rig.shows("All moves") {
            rig.click("All moves");
        }
    }),
    ("share", middle_game, |rig| rig.menu("Share or save")),
    ("result-lost", Rig::new, |rig| rig.exchange("f3 e5 g4 Qh4#")),
    ("result-drawn", || Rig::from_fen("7k/8/5K2/8/8/8/8/6Q1 w - - 0 60"), |rig| rig.exchange("Qg6")),
    ("menu", middle_game, |rig| rig.click("Menu")),
    ("new-game", Rig::new, |rig| rig.ctrl("n")),
    ("new-game-opening", Rig::new, |rig| dialog_with(rig, &["10+0", "Opening"])),
    ("new-game-two-players", Rig::new, |rig| dialog_with(rig, &["Two players", "10+0"])),
    ("new-game-watch", Rig::new, |rig| dialog_with(rig, &["Watch", "Custom"])),
    ("level", middle_game, |rig| rig.click("Black: computer at level 3. Change the level")),
    ("resign", middle_game, |rig| rig.menu("Resign")),
    ("draw-offer", Rig::new, |rig| {
        rig.new_game(&["Two players"]);
        rig.type_moves(GAME);
        rig.menu("Offer draw");
    }),
    ("resign-two-players", Rig::new, |rig| {
        rig.new_game(&["Two players"]);
        rig.type_moves(GAME);
        rig.menu("Resign");
    }),
    ("reopen", won_game, |rig| rig.taps(&["See the board", "Menu", "Undo"])),
    ("result", won_game, |_| {}),
    ("finished", won_game, |rig| rig.key(Key::Escape)),
    ("settings", Rig::new, |rig| rig.menu("Settings")),
    ("settings-end", Rig::new, |rig| {
        rig.menu("Settings");
        rig.click("Tournament rules");
        rig.scroll(LogicalPosition::new(rig.size().width / 2.0, 200.0), -2000.0);
    }),
    ("language", Rig::new, |rig| {
        rig.menu("Settings");
        rig.click("Language: English");
    }),
    ("high-contrast", timed_game, |rig| {
        ["High contrast", "High-contrast board", "Figurines", "Speak moves"]
            .into_iter()
            .for_each(|it| rig.change_setting(it));
        rig.ctrl("b");
    }),
    ("colour-blind-marks", Rig::new, |rig| {
        rig.change_setting("Colour-blind marks");
        rig.import("{[%cal Ga2a5,Rc2c5,Ye2e5,Bg2g5] [%csl Gb6,Rd6,Yf6,Bh6]} 1. e4 *");
        rig.app.window().global::<ui::Library>().invoke_open_game(0);
        rig.settle();
        rig.key(Key::Home);
    }),
    ("settings-engines", with_engines, |rig| {
        rig.menu("Settings");
        rig.click("Engine’s path");
        rig.type_text("/opt/no/such/engine\n");
        rig.scroll(LogicalPosition::new(rig.size().width / 2.0, 200.0), -2000.0);
    }),
    ("new-game-engine", with_engines, |rig| dialog_with(rig, &["Mock 1.0"])),
    ("new-game-watch-engines", with_engines, |rig| dialog_with(rig, &["Watch"])),
    ("level-engines", with_engines, |rig| rig.click("Black: computer at level 6. Change the level")),
    ("engine-game", with_engines, |rig| {
        rig.new_game(&[CHEAT, "5+0"]);
        rig.type_moves("e4");
        rig.wait_for_reply();
        rig.click("OK");
    }),
    ("engine-failed", with_engines, |rig| {
        rig.new_game(&[CHEAT]);
        rig.type_moves("e4");
        rig.wait_for_reply();
    }),
    ("about", Rig::new, |rig| rig.key(slint::platform::Key::F1)),
    ("large-text", timed_game, |rig| {
        enlarge_text(rig);
        rig.click("Previous");
    }),
    ("large-text-new-game", Rig::new, |rig| {
        enlarge_text(rig);
        rig.ctrl("n");
    }),
    ("large-text-menu", Rig::new, |rig| {
        enlarge_text(rig);
        rig.click("Menu");
    }),
    ("large-text-settings", Rig::new, |rig| {
        enlarge_text(rig);
        rig.menu("Settings");
        rig.click("Premoves");
    }),
    ("damaged-save", damaged_settings, |_| {}),
    ("cannot-save", Rig::new, |rig| {
        std::fs::write(rig.folder.path().join("games"), "a file in the folder's way").unwrap();
        rig.exchange("e4 e5");
    }),
    ("cannot-save-why", unsaved_game, |rig| rig.click("Why it is not saved")),
    ("cannot-save-page", unsaved_game, Rig::back),
    ("quit", unsaved_game, |rig| assert!(!rig.app.may_quit())),
];

fn unsaved_game() -> Rig {
    let rig = Rig::new();
    rig.set_disk_full(true);
    rig.exchange("e4 e5");
    rig
}

fn middle_game() -> Rig {
    let rig = Rig::new();
    rig.exchange(GAME);
    rig
}

fn timed_game() -> Rig {
    let rig = Rig::new();
    rig.new_game(&["5+0", "Quick replies"]);
    rig.exchange(GAME);
    rig.wait(17.0);
    rig
}

fn two_games() -> Rig {
    let rig = middle_game();
    rig.new_game(&["Level 7", "10+0"]);
    rig.exchange("d4 Nf6 c4 g6 Nc3 Bg7");
    rig
}

fn won_game() -> Rig {
    let rig = Rig::new();
    rig.exchange("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#");
    rig
}

fn with_engines() -> Rig {
    let rig = Rig::new();
    rig.click("I know the game");
    rig.add_engine("honest");
    rig.add_engine("cheat");
    rig
}

fn damaged_settings() -> Rig {
    let rig = Rig::new();
    std::fs::write(rig.folder.path().join("settings.json"), "{\"version\": 1, \"the").unwrap();
    rig.restart()
}

/// A phone with its largest font, between its system bars.
fn enlarge_text(rig: &Rig) {
    let device = rig.app.window().global::<ui::Device>();
    device.set_touch_only(true);
    device.set_text_scale(2.0);
    device.set_insets(ui::Insets { left: 0.0, top: 24.0, right: 0.0, bottom: 16.0 });
}

fn dialog_with(rig: &Rig, choices: &[&str]) {
    rig.ctrl("n");
    choices.iter().for_each(|label| rig.click(label));
}

pub fn offline() -> impl Iterator<Item = Scene> {
    [SCENES, study::SCENES, puzzles::SCENES, learn::SCENES, training::SCENES, other_games::SCENES].concat().into_iter()
}

/// With the online ones, if there is a server to run.
#[allow(dead_code, reason = "the tests take the two kinds apart")]
pub fn all() -> impl Iterator<Item = Scene> {
    offline().chain(online::SCENES.iter().copied().filter(|_| support::server::program().is_some()))
}

pub fn stage((_, set_up, act): Scene, (width, height): (u32, u32), scale: f32) -> Rig {
    let rig = set_up();
    rig.set_scale(scale);
    rig.resize(width, height);
    rig.draw();
    act(&rig);
    rig.draw();
    rig.wait(0.4);
    rig
}
