//! The other games, and boards of other sizes.

use slint::LogicalPosition;
use touchmove::variants::Rules;

use super::{Scene, enlarge_text};
use crate::support::Rig;

pub const SCENES: &[Scene] = &[
    ("other-games", Rig::new, Rig::open_other_games),
    ("other-games-own", with_setups, |rig| {
        rig.open_other_games();
        rig.scroll(LogicalPosition::new(rig.size().width / 2.0, 200.0), -4000.0);
    }),
    ("large-text-other-games", Rig::new, |rig| {
        enlarge_text(rig);
        rig.open_other_games();
    }),
    ("new-checkers", Rig::new, |rig| ask_for(rig, "Checkers")),
    ("new-odds", Rig::new, |rig| ask_for(rig, "Chess with odds")),
    ("checkers", || two_players("Checkers", "11-15 22-18"), |_| {}),
    (
        "draughts",
        || two_players("International draughts", "32-28 18-23 33-29 23x32 37x28 20-24 29x20 15x24"),
        |rig| rig.tap("38"),
    ),
    ("draughts-hop", || Rig::playing(Rules::Draughts, "W:W32,K46,35:B28,19,9,K5,16"), |rig| rig.drag("32-23")),
    (
        "draughts-pixel",
        || Rig::playing(Rules::Checkers, "B:WK10,22,23,30:B1,5,K19,14"),
        |rig| rig.change_setting("Pixel"),
    ),
    (
        "draughts-result",
        || Rig::playing(Rules::Checkers, "B:W14:B9"),
        |rig| {
            rig.drag("9-18");
            rig.wait_for_reply();
        },
    ),
    ("board-3x3", || Rig::playing(Rules::Pawns, "ppp/3/PPP"), |rig| rig.tap("b1")),
    ("board-3x3-promotion", || Rig::playing(Rules::Custom, "2n/P2/3"), |rig| rig.drag("a2a3")),
    ("board-5x5", || two_players("Gardner chess", "Nc3 bxc3"), |rig| rig.tap("d2")),
    ("board-12x10", || two_players("Big army", "f4 g7 Nc3"), |_| {}),
    ("board-10x10", || Rig::with_armies("10×10"), |rig| rig.tap("e2")),
    ("board-30x8", || Rig::with_armies("30×8"), |_| {}),
    ("board-30x8-zoomed", || Rig::with_armies("30×8"), |rig| (0..3).for_each(|_| rig.ctrl("+"))),
    ("board-64x64", || Rig::with_armies("64×64"), |_| {}),
    (
        "board-64x64-zoomed",
        || Rig::with_armies("64×64"),
        |rig| {
            rig.tap("ag2");
            rig.type_moves("ag4");
        },
    ),
    ("editor-size", Rig::new, |rig| {
        ask_for(rig, "Make a board");
        rig.click("10×10");
    }),
    ("editor-5x5", Rig::new, |rig| {
        ask_for(rig, "Make a board");
        rig.taps(&["5×5", "Done"]);
    }),
    ("library-other-games", many_games, |rig| rig.shortcut("l")),
    ("replay", Rig::new, |rig| {
        rig.import("[White \"Anna\"] [Black \"Bram\"] 1. 32-28 18-23 {The classical reply, which fights for the centre at once.} (19-23) 2-0");
        rig.taps(&["Next", "Next"]);
    }),
];

fn ask_for(rig: &Rig, game: &str) {
    rig.open_other_games();
    rig.click(game);
}

fn two_players(game: &str, moves: &str) -> Rig {
    let rig = Rig::new();
    rig.other_game(game, &["Two players"]);
    rig.type_moves(moves);
    rig
}

fn with_setups() -> Rig {
    let rig = Rig::new();
    for (size, name) in [("30×8", "The long table\n"), ("64×64", "\n")] {
        ask_for(&rig, "Make a board");
        rig.taps(&[size, "Done", "Save set-up"]);
        rig.wait(0.1);
        rig.type_text(name);
    }
    rig
}

fn many_games() -> Rig {
    let rig = Rig::with_armies("64×64");
    rig.type_moves("a4");
    for (game, moves) in [("Gardner chess", "Nc3"), ("International draughts", "32-28"), ("Checkers", "11-15")] {
        rig.other_game(game, &["Two players"]);
        rig.type_moves(moves);
    }
    rig
}
