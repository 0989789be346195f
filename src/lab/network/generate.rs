//! Making shards of quiet positions from self-play, labelled with Stockfish's evaluation.

use std::path::PathBuf;

use super::sample::{self, Sample};
use super::self_play::SelfPlay;
use super::teacher::{Labeller, Teacher};
use crate::lab::{Result, work};

const MAX_CENTIPAWNS: f32 = 3000.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where the shards go, outside the repository
    folder: PathBuf,
    /// How many shards there should be. Each one's number is its seed
    #[arg(long)]
    shards: u64,
    /// Positions in each shard
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(1..))]
    positions: u32,
    /// Stockfish 15.1
    #[arg(long, default_value = "/usr/games/stockfish")]
    stockfish: PathBuf,
    #[arg(long, default_value_t = work::cores())]
    threads: usize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let path = |seed| sample::shard_path(&arguments.folder, seed);
    let missing: Vec<u64> = (0..arguments.shards).filter(|&seed| !path(seed).exists()).collect();
    let size = arguments.positions as usize;
    let teacher = Teacher::from_stockfish(&arguments.stockfish)?;
    let bar = work::progress(missing.len(), "shards");
    let make = |labeller: &mut Labeller, &seed: &u64| {
        sample::write_shard(&path(seed), &shard(labeller, seed, size)).inspect(|()| bar.inc(1))
    };
    work::parallel_map(&missing, arguments.threads, || Ok(Labeller::new(&teacher)), make)?;
    bar.finish_and_clear();
    println!("Made {} of {} shards in {}", missing.len(), arguments.shards, arguments.folder.display());
    Ok(())
}

/// Shuffled, so that training can read it in order.
fn shard(labeller: &mut Labeller, seed: u64, size: usize) -> Vec<Sample> {
    let label = |position| {
        let centipawns = labeller.centipawns(&position).clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS);
        Sample::new(&position, centipawns.round() as i16)
    };
    let mut samples: Vec<Sample> = SelfPlay::new(seed).flatten().take(size).map(label).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut samples);
    samples
}
