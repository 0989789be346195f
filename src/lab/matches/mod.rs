//! Matches between two UCI engines, each opening played with both colours.

mod game;
mod tally;
pub mod tune;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::memo::Memo;
use super::{Result, epd, work};
use crate::engine::Budget;
use crate::engine::external::External;
use crate::rules::{ByColor, Color, Position};
use tally::Tally;

#[derive(clap::Args)]
pub struct Arguments {
    /// A program and its options, such as touchmove-cli,Level=7,Seed=1
    first: String,
    second: String,
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(2..))]
    games: u32,
    /// Seconds for the game and for each move
    #[arg(long, default_value = "2+0.02", value_parser = clock)]
    clock: Budget,
    /// Nodes for each move, in place of a clock
    #[arg(long)]
    nodes: Option<u64>,
    /// Start positions, as FEN or EPD. Without it, every game is from the usual one
    #[arg(long)]
    book: Option<PathBuf>,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// End a game once both engines' scores agree on its result
    #[arg(long)]
    adjudicate: bool,
    /// Stop once the first engine is shown to be 15 Elo better, or no better
    #[arg(long)]
    sprt: bool,
    /// A file that keeps each result, so that the same command goes on after an interruption. Delete it when an engine changes
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Games played at once
    #[arg(long, default_value_t = work::cores())]
    threads: usize,
}

fn clock(text: &str) -> Result<Budget, &'static str> {
    let seconds = |text: &str| Duration::try_from_secs_f32(text.parse().ok()?).ok();
    let times = text.split_once('+').and_then(|(base, increment)| seconds(base).zip(seconds(increment)));
    times.map(|(base, increment)| Budget::new().clock(base, increment)).ok_or("write it like 2+0.02")
}

pub fn start_engine(description: &str) -> Result<External> {
    let mut parts = description.split(',');
    let mut engine = External::new(parts.next().unwrap_or_default());
    for option in parts {
        let (name, value) = option.split_once('=').ok_or_else(|| format!("write {option:?} as Name=value"))?;
        engine.options.push((name.into(), value.into()));
    }
    engine.introduce()?;
    Ok(engine)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut book = match &arguments.book {
        Some(path) => epd::read(path)?.into_iter().map(|entry| entry.position).collect(),
        None => vec![Position::default()],
    };
    fastrand::Rng::with_seed(arguments.seed).shuffle(&mut book);
    let openings: Vec<(usize, Position)> =
        book.into_iter().cycle().take(arguments.games as usize / 2).enumerate().collect();
    let record = arguments.record.as_deref().map(Memo::open).transpose()?;
    let budget = arguments.nodes.map_or(arguments.clock.clone(), |nodes| Budget::new().nodes(nodes));
    let (tally, bar) = (Mutex::new(Tally::default()), work::progress(2 * openings.len(), "games"));
    let tally = || tally.lock().unwrap_or_else(PoisonError::into_inner);

    let engines = || Ok((start_engine(&arguments.first)?, start_engine(&arguments.second)?));
    work::parallel_map(&openings, arguments.threads, engines, |(first, second), &(number, start)| {
        if arguments.sprt && tally().sprt_result().is_some() {
            return Ok(());
        }
        let pair = Color::ALL.map(|color| {
            first.new_game();
            second.new_game();
            let (white, black) = (&mut *first, &mut *second);
            let engines =
                if color == Color::White { ByColor { white, black } } else { ByColor { white: black, black: white } };
            let play = || {
                let ending = game::play(start, engines, &budget, arguments.adjudicate);
                Ok((ending.half_points(color), ending.fault))
            };
            let Arguments { first, second, adjudicate, .. } = arguments;
            let question = format!("{first} {second} {number} {color:?} {} {budget:?} {adjudicate}", start.fen());
            let (half_points, fault) = match &record {
                Some(record) => record.answer(question, play)?,
                None => play()?,
            };
            if let Some(fault) = fault {
                let loser = if half_points == 2 { &arguments.second } else { &arguments.first };
                bar.suspend(|| println!("fault: {loser}: {fault}"));
                tally().faults += 1;
            }
            bar.inc(1);
            Ok(half_points)
        });
        let [as_white, as_black]: [Result<u8>; 2] = pair;
        tally().pairs.push([as_white?, as_black?]);
        bar.set_message(tally().to_string());
        Ok(())
    })?;
    bar.finish_and_clear();
    let sprt_result = match tally().sprt_result().filter(|_| arguments.sprt) {
        Some(true) => "; better",
        Some(false) => "; no better",
        None => "",
    };
    println!("{}{sprt_result}", tally());
    Ok(())
}
