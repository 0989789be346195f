//! `progress/puzzle.json`: the puzzle in progress, and what the player has chosen to solve.

use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::puzzles::{Difficulty, Headway, Lesson, Puzzle, Topic};
use crate::store::{Problem, Store};

const VERSION: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sitting {
    pub topic: Topic,
    pub difficulty: Difficulty,
    pub current: Option<Current>,
    /// The player was last among the puzzles, and not at a game.
    pub is_open: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Current {
    pub puzzle: Puzzle,
    pub headway: Headway,
    /// For one of the player's mistakes.
    pub lesson: Option<Lesson>,
}

impl Store {
    fn sitting_path(&self) -> PathBuf {
        self.progress_folder().join("puzzle.json")
    }

    /// A damaged file is set aside.
    pub fn sitting(&self, problems: &mut Vec<Problem>) -> Sitting {
        self.read_or_default(&self.sitting_path(), VERSION, problems)
    }

    pub(in crate::store) fn write_sitting(&self, sitting: &Sitting) -> io::Result<()> {
        self.write_unless_newer(&self.sitting_path(), VERSION, sitting)
    }
}
