//! Puzzles: what one is, where they come from, and solving one.

pub mod built_in;
mod compose;
pub mod csv;
mod mistake;
mod puzzle;
mod selection;
mod solving;
mod theme;

pub use compose::{Composer, Standard};
pub use mistake::{Lesson, Mistake, mistakes_in};
pub use puzzle::{Puzzle, PuzzleError, PuzzleKey};
pub use selection::{Card, Difficulty, Topic, Wish};
pub use solving::{Feedback, Headway, Hint, Outcome, Solving};
pub use theme::{Theme, Themes};
