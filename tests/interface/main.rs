//! The real window, driven by pointer and key events on a platform with no display.

mod access;
mod analysis;
mod board;
mod clocks;
mod dialogs;
mod editor;
#[cfg(unix)]
mod engines;
mod every_screen;
mod habits;
mod host;
mod keyboard;
mod languages;
mod large_boards;
mod layout;
mod learn;
mod library;
mod navigation;
mod notes;
mod online;
mod online_site;
mod opponent;
mod other_games;
mod presses;
mod profile;
mod puzzles;
mod random_player;
mod repaint;
mod resume;
mod review;
mod saving;
#[path = "../scenes/mod.rs"]
mod scenes;
#[path = "../support/mod.rs"]
mod support;
mod training;
