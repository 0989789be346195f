//! The commands of `touchmove-lab`, which make and measure the engine's networks and the puzzles.

mod adam;
mod agreement;
mod epd;
mod human;
mod judge;
mod matches;
mod memo;
mod network;
mod puzzles;
mod tactics;
mod work;

use std::process::ExitCode;

use clap::Parser;

/// An error in words for whoever runs the lab.
type Failure = Box<dyn std::error::Error + Send + Sync>;
type Result<T, E = Failure> = std::result::Result<T, E>;

/// Makes and measures Touchmove's networks and puzzles. See docs/lab.md.
#[derive(Parser)]
#[command(name = "touchmove-lab", version)]
enum Command {
    /// Make shards of positions labelled by Stockfish, skipping those that exist
    Generate(network::generate::Arguments),
    /// Train the evaluation network on shards, going on from its checkpoint if there is one
    Train(network::train::Arguments),
    /// Fit the move-choice network to rated games, going on from its checkpoint if there is one
    Fit(human::fit::Arguments),
    /// Compare the levels' moves with those of people at their ratings
    Compare(human::compare::Arguments),
    /// Play two UCI engines against each other
    Match(matches::Arguments),
    /// Tune the search's margins by playing games, going on from the results that are recorded
    Tune(matches::tune::Arguments),
    /// Compare the blunders that a review finds with those that another engine finds
    Review(agreement::Arguments),
    /// Count the positions of a test suite that full strength solves
    Tactics(tactics::Arguments),
    /// Find candidates for puzzles in games between the levels, skipping batches that exist
    Mine(puzzles::mine::Arguments),
    /// Fit the model of a puzzle's difficulty, or measure the project's own
    Difficulty(puzzles::difficulty::Arguments),
    /// Confirm and rate what was mined, and pack the built-in puzzles
    Pack(puzzles::pack::Arguments),
    /// Put a random sample of the built-in puzzles to Stockfish
    Verify(puzzles::verify::Arguments),
}

pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Generate(arguments) => network::generate::run(&arguments),
        Command::Train(arguments) => network::train::run(&arguments),
        Command::Fit(arguments) => human::fit::run(&arguments),
        Command::Compare(arguments) => human::compare::run(&arguments),
        Command::Match(arguments) => matches::run(&arguments),
        Command::Tune(arguments) => matches::tune::run(&arguments),
        Command::Review(arguments) => agreement::run(&arguments),
        Command::Tactics(arguments) => tactics::run(&arguments),
        Command::Mine(arguments) => puzzles::mine::run(&arguments),
        Command::Difficulty(arguments) => puzzles::difficulty::run(&arguments),
        Command::Pack(arguments) => puzzles::pack::run(&arguments),
        Command::Verify(arguments) => puzzles::verify::run(&arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
