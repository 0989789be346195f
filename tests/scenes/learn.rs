//! The scenes of a first visit and of Learn.

use slint::LogicalPosition;

use super::{Scene, enlarge_text};
use crate::support::Rig;

pub const SCENES: &[Scene] = &[
    ("refused-blocked", Rig::new, |rig| rig.drag("d1d4")),
    ("refused-pinned", || Rig::from_fen("4k3/8/8/b7/8/2N5/8/4K2R w K"), |rig| rig.drag("c3e4")),
    ("refused-castling", || Rig::from_fen("4k3/8/b7/8/8/8/8/4K2R w K"), |rig| rig.drag("e1g1")),
    ("learn", Rig::new, |rig| rig.shortcut("3")),
    ("learn-end", first_lesson, |rig| {
        rig.drag("a1a5");
        rig.back();
        rig.scroll(LogicalPosition::new(rig.size().width / 2.0, 200.0), -4000.0);
    }),
    ("lesson", first_lesson, |_| {}),
    ("lesson-solved", first_lesson, |rig| rig.drag("a1a5")),
    ("lesson-fork", || Rig::at_lesson("fork"), |_| {}),
    (
        "lesson-wrong",
        || Rig::at_lesson("fork"),
        |rig| {
            rig.drag("d5f6");
            rig.wait(1.0);
        },
    ),
    ("large-text-lesson", || Rig::at_lesson("en-passant"), enlarge_text),
    ("endings", Rig::new, |rig| {
        rig.shortcut("3");
        rig.click("Endings");
    }),
    ("ending", || Rig::at_ending("philidor"), |_| {}),
    (
        "ending-slipped",
        || Rig::at_ending("king-first"),
        |rig| {
            rig.drag("e2e4");
            rig.wait(1.0);
        },
    ),
    ("squares", squares, |_| {}),
    ("squares-running", squares, |rig| {
        rig.click("Start");
        rig.tap(&rig.learn().get_text());
    }),
];

fn first_lesson() -> Rig {
    let rig = Rig::new();
    rig.click("I’m new to it");
    rig
}

fn squares() -> Rig {
    let rig = Rig::new();
    rig.shortcut("3");
    rig.click("Squares");
    rig
}
