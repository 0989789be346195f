//! How the player is doing. It is all worked out from a journal of what happened, so nothing in it can
//! drift, and two running copies only ever add to each other's.

mod deed;
mod progress;
mod rating;
mod repetition;
mod results;

pub use deed::{Deed, Score};
pub use progress::{Progress, ThemeTally};
pub use rating::{Course, Rating};
pub use repetition::Repetition;
pub use results::{Results, Tally};
