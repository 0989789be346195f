//! Tuning the search's margins by SPSA (simultaneous perturbation stochastic approximation).
//!
//! Two engines play a pair of games. Every margin of one is a step above or below its present value, at random, and the
//! other's is a step the other way. Then every margin moves a little towards the winner's.

use std::path::PathBuf;

use super::game;
use crate::engine::search::Margins;
use crate::engine::{Budget, Engine, Level};
use crate::lab::memo::Memo;
use crate::lab::{Result, epd, work};
use crate::rules::{ByColor, Color, Position};

/// The pairs that are played before the margins move. It does not depend on the threads, so any machine can go on with a run.
const ROUND: usize = 16;
/// The pairs after which the rate has halved.
const HALVED_AFTER: f64 = 2000.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file that keeps each result, so that the same command goes on after an interruption. Delete it when the engine changes
    record: PathBuf,
    /// Start positions, as FEN or EPD
    #[arg(long)]
    book: PathBuf,
    /// A later run may ask for more, and goes on from these
    #[arg(long, default_value_t = 8000)]
    games: usize,
    /// Seconds for the game and for each move
    #[arg(long, default_value = "0.4+0.004", value_parser = super::clock)]
    clock: Budget,
    /// The share of its step by which a margin moves for each game won, at first
    #[arg(long, default_value_t = 0.014)]
    rate: f64,
    /// Games played at once
    #[arg(long, default_value_t = work::cores())]
    threads: usize,
}

/// A margin as it is being tuned.
struct Estimate {
    name: &'static str,
    step: f64,
    value: f64,
}

/// One pair of games.
struct Trial {
    number: usize,
    start: Position,
    /// For each margin, 1 if the first engine's is the higher and −1 if not.
    signs: Vec<f64>,
    margins: [Margins; 2],
}

impl Trial {
    fn new(number: usize, book: &[Position], estimates: &[Estimate]) -> Trial {
        let mut random = fastrand::Rng::with_seed(number as u64);
        let signs: Vec<f64> = estimates.iter().map(|_| if random.bool() { 1.0 } else { -1.0 }).collect();
        let margins = [1.0, -1.0].map(|way| {
            let mut margins = Margins::TUNED;
            for (((.., margin), estimate), sign) in margins.each().zip(estimates).zip(&signs) {
                // Rounding at random lets a small margin lie between two whole numbers.
                *margin = (estimate.value + way * sign * estimate.step + random.f64()).max(0.0) as i32;
            }
            margins
        });
        Trial { number, start: book[random.usize(..book.len())], signs, margins }
    }

    /// The first engine's wins less its losses.
    fn play(&self, clock: &Budget) -> i32 {
        let lead = |color: Color| {
            let [mut first, mut second] =
                self.margins.clone().map(|margins| Engine::new(Level::FULL).with_hash(4).with_margins(margins));
            let (white, black) =
                if color == Color::White { (&mut first, &mut second) } else { (&mut second, &mut first) };
            i32::from(game::play(self.start, ByColor { white, black }, clock, true).half_points(color)) - 1
        };
        Color::ALL.map(lead).iter().sum()
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let book: Vec<Position> = epd::read(&arguments.book)?.into_iter().map(|entry| entry.position).collect();
    let record = Memo::open(&arguments.record)?;
    let mut tuned = Margins::TUNED;
    let mut estimates: Vec<Estimate> =
        tuned.each().map(|(name, step, value)| Estimate { name, step, value: (*value).into() }).collect();
    let numbers: Vec<usize> = (0..arguments.games / 2).collect();
    let bar = work::progress(2 * numbers.len(), "games");
    for round in numbers.chunks(ROUND) {
        let trials: Vec<Trial> = round.iter().map(|&number| Trial::new(number, &book, &estimates)).collect();
        let leads = work::parallel_map(
            &trials,
            arguments.threads,
            || Ok(()),
            |(), trial| {
                let values = trial
                    .margins
                    .clone()
                    .map(|mut margins| margins.each().map(|(.., value)| *value).collect::<Vec<_>>());
                record.answer(format!("{} {} {values:?}", trial.number, trial.start.fen()), || {
                    Ok(trial.play(&arguments.clock))
                })
            },
        )?;
        for (trial, lead) in trials.iter().zip(leads) {
            let rate = arguments.rate / (1.0 + trial.number as f64 / HALVED_AFTER);
            for (estimate, sign) in estimates.iter_mut().zip(&trial.signs) {
                estimate.value = (estimate.value + rate * f64::from(lead) * sign * estimate.step).max(0.0);
            }
        }
        bar.inc(2 * round.len() as u64);
    }
    bar.finish_and_clear();
    for (estimate, (.., before)) in estimates.iter().zip(tuned.each()) {
        let moved = (estimate.value - f64::from(*before)) / estimate.step;
        println!("{}: {:.0}, moved by {moved:+.2} steps", estimate.name, estimate.value);
    }
    Ok(())
}
