//! The scenes of My games, what to work on, the openings and the explorer.

use std::rc::Rc;

use tempfile::TempDir;

use super::{Scene, enlarge_text};
use crate::support::sites::season_of_ann;
use crate::support::{Rig, Script};

pub const SCENES: &[Scene] = &[
    ("name-offered", Rig::new, |rig| rig.import(&season_of_ann())),
    ("my-games-empty", in_games, |rig| rig.taps(&["My games"])),
    ("my-games", Rig::with_games_of_ann, |_| {}),
    ("work-on-empty", in_games, |rig| rig.taps(&["My games", "What to work on"])),
    ("work-on", reviewed, |rig| rig.taps(&["What to work on"])),
    ("large-text-work-on", reviewed, |rig| {
        rig.taps(&["What to work on"]);
        enlarge_text(rig);
    }),
    ("evidence", reviewed, |rig| rig.taps(&["What to work on", "See the positions: Loose pieces"])),
    ("openings-empty", in_games, |rig| rig.taps(&["My games", "My openings"])),
    ("openings", reviewed, |rig| rig.taps(&["My openings"])),
    ("opening", reviewed, |rig| rig.taps(&["My openings", "Italian Game"])),
    ("repertoire-empty", in_games, |rig| rig.taps(&["My games", "My openings", "Lines of my repertoire"])),
    ("repertoire", with_lines, |_| {}),
    ("rehearsal", drilling, |_| {}),
    ("rehearsal-wrong", drilling, |rig| rig.drag("f2f4")),
    ("explorer-empty", in_games, |rig| rig.taps(&["Explorer"])),
    ("explorer", Rig::with_games_of_ann, |rig| {
        rig.back();
        rig.taps(&["Explorer"]);
    }),
];

fn in_games() -> Rig {
    let rig = Rig::new();
    rig.shortcut("l");
    rig
}

/// On My games. Reviewing takes a while, so the scenes share one folder.
fn reviewed() -> Rig {
    thread_local! {
        static FOLDER: Rc<TempDir> = {
            let rig = Rig::with_games_of_ann();
            rig.taps(&["Review all"]);
            Rc::clone(&rig.folder)
        };
    }
    let rig = Rig::open(FOLDER.with(Rc::clone), None, Script::default());
    rig.shortcut("l");
    rig.taps(&["My games"]);
    rig
}

fn with_lines() -> Rig {
    let rig = in_games();
    rig.host
        .clipboard
        .replace("1. e4 e5 (1... c5 2. c3 Nf6 3. e5 Nd5 4. d4 cxd4 5. Nf3 Nc6 6. Bc4) 2. Nf3 Nc6 3. Bb5 *".into());
    rig.taps(&["My games", "My openings", "Lines of my repertoire", "Paste PGN"]);
    rig
}

fn drilling() -> Rig {
    let rig = with_lines();
    rig.back();
    rig.taps(&["Drill"]);
    rig.drag("e2e4");
    rig.wait(5.0);
    rig
}
