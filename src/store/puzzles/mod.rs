//! The puzzles in a data folder: those that were imported, and the one in progress.

mod collection;
mod import;
mod keeper;
mod pack;
mod sitting;

pub use collection::{Collection, Stock};
pub use import::{PuzzleImporter, PuzzleReport};
pub use keeper::{Keeper, News, ReviewedGame};
pub use sitting::{Current, Sitting};
