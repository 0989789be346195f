//! The player's language: the gettext catalogues in `po`, and dates, numbers and moves as that language writes them.
//!
//! Everything below the app and the site speaks English and PGN. Their text is put in another language only as it is
//! shown, so logs, files and the command line are the same for everyone.

mod catalogue;
mod causes;
mod formats;
mod forms;
mod notation;
mod openings;

pub use catalogue::Language;
pub use formats::fill;
pub use forms::{inflect, mark_forms};
pub use notation::Letters;
