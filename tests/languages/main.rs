//! The catalogues, and what is put in the player's language without a window.

mod catalogues;
mod wording;
