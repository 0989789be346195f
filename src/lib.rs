//! Touchmove's rules and computer opponents, for chess and its other games.
//!
//! [`rules`], [`engine`], [`variants`] and `board` are the stable interface. The hidden modules serve the project's
//! own programs and tests, and may change in any release.

#[cfg(feature = "board")]
pub mod board;
pub mod engine;
pub mod rules;
pub mod variants;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod archive;
#[cfg(any(feature = "board", feature = "server"))]
mod art;
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "online")]
#[doc(hidden)]
pub mod client;
mod cpu;
#[doc(hidden)]
pub mod game;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod host;
#[doc(hidden)]
pub mod job;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;
#[cfg(feature = "languages")]
#[doc(hidden)]
pub mod language;
#[doc(hidden)]
pub mod learn;
#[doc(hidden)]
pub mod online;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod profile;
#[doc(hidden)]
pub mod puzzles;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod server;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod study;
mod text;
#[doc(hidden)]
pub mod train;
#[doc(hidden)]
pub mod transcript;

/// Runs the example in the documentation as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/engine.md")]
struct PluggingIn;
