//! The real window, driven by pointer and key events on a platform with no display.

mod board;
mod clocks;
mod dialogs;
#[cfg(unix)]
mod engines;
mod host;
mod keyboard;
mod layout;
mod opponent;
mod resume;
#[path = "../support/mod.rs"]
mod support;
