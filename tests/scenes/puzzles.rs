//! The scenes of the puzzles and the profile.

use std::rc::Rc;

use slint::LogicalPosition;
use tempfile::TempDir;

use super::{Scene, enlarge_text, won_game};
use crate::support::{FORK, MATE, Rig, Script, write_journal};

pub const SCENES: &[Scene] = &[
    ("puzzle", first_puzzle, |_| {}),
    ("puzzle-hint", first_puzzle, |rig| rig.click("Hint")),
    ("puzzle-right", fork, |rig| rig.drag("a4b6")),
    ("puzzle-wrong", fork, |rig| rig.drag("a4c5")),
    ("puzzle-solved", first_puzzle, Rig::solve),
    ("puzzle-shown", fork, |rig| {
        rig.click("Solution");
        rig.wait(3.0);
    }),
    ("puzzle-with-mistakes", reviewed_loss, |_| {}),
    ("mistake", reviewed_loss, |rig| {
        rig.taps(&["Choose", "My mistakes"]);
        rig.wait(1.0);
    }),
    ("mistakes-empty", first_puzzle, |rig| ["Choose", "My mistakes"].into_iter().for_each(|label| rig.click(label))),
    ("mistakes-waiting", reviewed_loss, |rig| {
        rig.taps(&["Choose", "My mistakes"]);
        rig.wait(1.0);
        ["Solution", "Next"].into_iter().for_each(|label| rig.click(label));
    }),
    ("topics", first_puzzle, |rig| rig.click("Choose")),
    ("topics-end", fork, |rig| {
        rig.click("Choose");
        scroll(rig, 2000.0);
    }),
    ("themes", first_puzzle, |rig| rig.taps(&["Choose", "More themes"])),
    ("themes-end", first_puzzle, |rig| {
        rig.taps(&["Choose", "More themes"]);
        scroll(rig, 3000.0);
    }),
    ("history", first_puzzle, |rig| {
        for _ in 0..3 {
            rig.solve();
            rig.taps(&["Next"]);
            rig.wait(1.0);
            rig.taps(&["Solution", "Next"]);
        }
        rig.taps(&["Choose", "History"]);
    }),
    ("daily", first_puzzle, |rig| {
        rig.taps(&["Choose", "Daily"]);
        rig.wait(1.0);
    }),
    ("sprint", first_puzzle, |rig| {
        rig.taps(&["Choose", "Sprint"]);
        rig.solve();
        rig.wait(20.0);
    }),
    ("sprint-waiting", first_puzzle, |rig| {
        rig.taps(&["Choose", "Sprint"]);
        rig.solve();
        rig.taps(&["Choose", "Daily", "Choose"]);
    }),
    ("sprint-over", first_puzzle, |rig| {
        rig.taps(&["Choose", "Sprint"]);
        rig.solve();
        rig.wait(181.0);
    }),
    ("topics-importing", first_puzzle, |rig| {
        rig.click("Choose");
        rig.settle();
        // The rig waits for every import, so this state is staged.
        rig.puzzles().set_importing("1,250,000".into());
    }),
    ("topics-remove", fork, |rig| ["Choose", "Remove imported puzzles"].into_iter().for_each(|label| rig.click(label))),
    ("puzzle-faults", Rig::new, |rig| {
        rig.import_puzzles(&format!("{FORK}{}x,8/8,e2e4 e7e5", MATE.replace("a1a8", "a1b8")))
    }),
    ("profile-empty", Rig::new, |rig| rig.shortcut("5")),
    ("profile-first-game", won_game, |rig| {
        rig.click("Review");
        rig.settle();
        rig.click("Back");
        rig.shortcut("5");
    }),
    ("profile", regular, |_| {}),
    ("profile-middle", regular, |rig| scroll(rig, 480.0)),
    ("profile-end", regular, |rig| scroll(rig, 3000.0)),
    ("new-game-match", regular, |rig| {
        rig.ctrl("n");
        rig.click("Match my level");
    }),
    ("large-text-puzzle", fork, |rig| {
        enlarge_text(rig);
        rig.solve();
    }),
    ("large-text-topics", fork, |rig| {
        enlarge_text(rig);
        rig.click("Choose");
    }),
    ("large-text-profile", regular, |rig| {
        enlarge_text(rig);
        scroll(rig, 560.0);
    }),
];

fn scroll(rig: &Rig, by: f32) {
    rig.scroll(LogicalPosition::new(rig.size().width / 2.0, 200.0), -by);
}

fn first_puzzle() -> Rig {
    let rig = Rig::new();
    rig.shortcut("p");
    rig.wait(1.0);
    rig
}

fn fork() -> Rig {
    Rig::at_puzzle(FORK)
}

fn reviewed_loss() -> Rig {
    let rig = Rig::new();
    rig.exchange("e4 e5 Nf3 Qh4 a3 Qxe4+");
    rig.menu("Resign");
    rig.click("Resign");
    rig.wait(1.0);
    rig.click("Review");
    rig.settle();
    rig.click("Back");
    rig.shortcut("p");
    rig.wait(1.0);
    rig
}

fn regular() -> Rig {
    let folder = TempDir::new().unwrap();
    write_journal(folder.path());
    let rig = Rig::open(Rc::new(folder), None, Script::default());
    for (level, moves) in [
        ("Level 3", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"),
        ("Level 4", "f3 e5 g4 Qh4#"),
        ("Level 5", "e4 e5 Bc4 Bc5 Qf3 Nc6 Qxf7#"),
    ] {
        rig.new_game(&[level]);
        rig.exchange(moves);
    }
    rig.shortcut("5");
    rig
}
