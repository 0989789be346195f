//! The scenes of the library, the analysis board, the review, the coach and the editor.

use slint::platform::Key;
use slint::{ComponentHandle, LogicalPosition};
use touchmove::app::ui;

use super::{Scene, enlarge_text, middle_game, won_game};
use crate::support::{Rig, SAMPLE_GAMES, TouchPhase, centre};

const OPERA: &str = "Morphy, Paul – Duke Karl and Count Isouard";

pub const SCENES: &[Scene] = &[
    ("library-empty", Rig::new, |rig| rig.shortcut("l")),
    ("library", full_library, |_| {}),
    ("library-menu", full_library, |rig| rig.click("Import and export")),
    ("library-game-menu", full_library, |rig| rig.click(&format!("More for {OPERA}"))),
    ("library-filter", full_library, |rig| rig.click("Filter: All games")),
    ("library-sort", full_library, |rig| rig.click("Order: Last added")),
    ("library-no-match", full_library, |rig| {
        rig.click("Search");
        rig.type_text("zugzwang");
    }),
    ("library-deleted", full_library, |rig| {
        rig.click(&format!("More for {OPERA}"));
        rig.click("Delete");
    }),
    ("library-end", Rig::new, |rig| {
        rig.import(&"1. d4 Nf6 *\n\n".repeat(100_000));
        rig.scroll(LogicalPosition::new(150.0, 200.0), -2e7);
    }),
    ("import-faults", Rig::new, |rig| {
        rig.import(&format!("{SAMPLE_GAMES}1. e4 e5 2. Ke3 *\n\n[Variant \"Atomic\"]\n\n1. e4 *"));
    }),
    ("import-repairs", Rig::new, |rig| {
        let german = include_str!("../../tests/samples/inputs/local-letters.pgn");
        let side_line = include_str!("../../tests/samples/inputs/bad-variation.pgn");
        rig.import(&format!("{german}\n{side_line}"));
    }),
    ("library-analysis", own_analysis, |rig| rig.shortcut("l")),
    ("analysis-rename", own_analysis, |rig| {
        rig.click("Rename");
        rig.type_text("Queen’s Gambit ideas");
    }),
    ("analysis-long-comment", own_analysis, |rig| {
        rig.menu("Comment");
        rig.wait(0.1);
        rig.type_text(&"White offers a pawn to draw Black’s away from the centre. ".repeat(6));
    }),
    ("analysis", opera, |rig| rig.type_moves("e4 e5 Nf3 d6 d4 Bg4")),
    ("analysis-blank", Rig::new, |rig| rig.menu("Analysis")),
    ("analysis-threats", opera, |rig| {
        rig.type_moves("e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3");
        rig.menu("Show threats");
        rig.click("Engine");
    }),
    ("analysis-menu", opera, |rig| rig.click("Menu")),
    ("analysis-comment", opera, |rig| {
        rig.type_moves("e4 e5 Nf3 d6 d4 Bg4");
        rig.menu("Comment");
    }),
    ("review", reviewed, |_| {}),
    ("review-running", reviewed, |rig| {
        // The rig waits for every review, so this state is staged.
        rig.app.window().global::<ui::Analysis>().set_is_reviewed(false);
        rig.app.window().global::<ui::Analysis>().set_progress(0.4);
    }),
    ("review-blunder", reviewed, |rig| rig.click("Blunders by Black: 1")),
    ("review-beginner", beginner, |_| {}),
    ("review-beginner-mistake", beginner, |rig| rig.taps(&["First mistake", "Next mistake"])),
    ("review-better-line", beginner, |rig| rig.taps(&["First mistake", "Show the better line"])),
    ("review-master", opera, |rig| rig.tap_and_settle("Review")),
    ("review-sacrifice", opera, |rig| {
        rig.tap_and_settle("Review");
        [Key::End, Key::LeftArrow, Key::LeftArrow].into_iter().for_each(|key| rig.key(key));
    }),
    ("analysis-drawing", opera, |rig| {
        rig.type_moves("e4 e5 Nf3 d6 d4 Bg4");
        rig.click("Draw on the board");
        rig.drag("d4e5");
        rig.click("Red");
        rig.tap("f3");
    }),
    ("analysis-details", opera, |rig| rig.click("Players and result")),
    ("review-retry", reviewed, |rig| {
        rig.click("Blunders by Black: 1");
        rig.click("Try again");
        rig.drag("g4d1");
    }),
    ("review-solved", reviewed, |rig| {
        ["Blunders by Black: 1", "Try again", "Show answer"].into_iter().for_each(|label| rig.click(label));
    }),
    ("coach", Rig::new, |rig| {
        rig.change_setting("Coach");
        rig.exchange("e4 e5 Nf3 Nc6 Ng5");
    }),
    ("editor", middle_game, |rig| rig.menu("Edit position")),
    ("editor-illegal", Rig::new, |rig| {
        rig.menu("Edit position");
        rig.click("Clear");
        rig.click("Place a white king");
        rig.tap("e1");
        rig.finger(0, TouchPhase::Started, centre(&rig.controls("Place a black queen")[0]));
        rig.finger(0, TouchPhase::Moved, rig.at("d4"));
    }),
    ("editor-menu", Rig::new, |rig| {
        rig.exchange("e4 a6 e5 d5");
        rig.menu("Edit position");
        rig.click("Menu");
    }),
    ("play-from-here", middle_game, |rig| {
        rig.menu("Edit position");
        rig.click("Play");
    }),
    ("large-text-library", full_library, enlarge_text),
    ("large-text-review", reviewed, |rig| {
        enlarge_text(rig);
        rig.click("First mistake");
    }),
    ("large-text-editor", Rig::new, |rig| {
        enlarge_text(rig);
        rig.menu("Edit position");
    }),
];

fn full_library() -> Rig {
    let rig = reviewed();
    rig.import(SAMPLE_GAMES);
    rig.new_game(&[]);
    rig.exchange("d4 Nf6 c4 g6 Nc3 Bg7");
    rig.shortcut("l");
    rig.wait(5.0);
    rig
}

fn own_analysis() -> Rig {
    let rig = Rig::new();
    rig.menu("Analysis");
    rig.type_moves("d4 d5 c4");
    rig
}

fn opera() -> Rig {
    let rig = Rig::new();
    rig.import(SAMPLE_GAMES);
    rig.click(OPERA);
    rig.wait(5.0);
    rig
}

fn beginner() -> Rig {
    let rig = Rig::new();
    rig.import("[WhiteElo \"800\"]\n\ne4 e5 Qh5 Nc6 Bc4 g6 Qf3 Nf6 Qb3 Nd4 Qc3 d5 Bxd5 Nxd5 exd5 Bf5 d3 Bb4 Qxb4 Nxc2+ Kd1 Nxb4 0-1");
    rig.tap_and_settle("Review");
    rig.wait(5.0);
    rig
}

fn reviewed() -> Rig {
    let rig = won_game();
    rig.click("Review");
    rig.settle();
    rig
}
