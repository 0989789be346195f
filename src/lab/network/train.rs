//! The training loop.

use std::path::{Path, PathBuf};
use std::thread;

use super::gradient::{self, Gradient};
use super::sample::{self, Sample, Stream};
use super::weights;
use crate::engine::eval::network::Network;
use crate::lab::adam::{Adam, Schedule};
use crate::lab::{Result, work};

const STEPS_BETWEEN_CHECKPOINTS: usize = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of shards. The first is kept out of training, to measure the loss on
    folder: PathBuf,
    /// The network to write. Its checkpoint goes beside it
    out: PathBuf,
    /// Start from this network, and not from random weights
    #[arg(long, value_name = "NETWORK")]
    from: Option<PathBuf>,
    /// Use only this many shards
    #[arg(long)]
    shards: Option<usize>,
    #[arg(long, default_value_t = 60_000, value_parser = clap::value_parser!(u32).range(1..))]
    steps: u32,
    /// Positions in a step
    #[arg(long, default_value_t = 16_384, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// The peak learning rate
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    #[arg(long, default_value_t = 0.03)]
    weight_decay: f32,
    /// Stop at this step; the same command goes on from there
    #[arg(long)]
    pause_at: Option<usize>,
    #[arg(long, default_value_t = work::cores())]
    threads: usize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut paths = sample::shard_paths(&arguments.folder)?;
    paths.truncate(arguments.shards.unwrap_or(usize::MAX));
    let [held_out, rest @ ..] = &paths[..] else { return Err("there are no shards: generate some first".into()) };
    if rest.is_empty() {
        return Err("training needs two shards or more".into());
    }
    let held_out = sample::read_shard(held_out)?;
    let stream = Stream::open(rest, held_out.len())?;
    let examples = rest.len() * held_out.len();

    let (steps, batch) = (arguments.steps as usize, arguments.batch as usize);
    let schedule =
        Schedule { steps, peak_rate: arguments.rate, weight_decay: arguments.weight_decay, limit: weights::LIMIT };
    let mut adam = Adam::new(first_weights(arguments.from.as_deref())?, schedule);
    let checkpoint = arguments.out.with_added_extension("checkpoint");
    adam.resume(&checkpoint, examples)?;

    let bar = work::progress(steps, "steps").with_position(adam.steps as u64);
    let mut shares: Vec<Gradient> = (0..arguments.threads.max(1)).map(|_| Gradient::default()).collect();
    let mut total = vec![0.0; weights::COUNT];
    let mut bytes =
        Box::<[u8; Network::BYTES]>::try_from(vec![0; Network::BYTES]).map_err(|_| "the network has the wrong size")?;
    let mut recent_losses = Vec::new();
    let goes_on = |adam: &Adam| !adam.is_done() && arguments.pause_at.is_none_or(|step| adam.steps < step);
    while goes_on(&adam) {
        weights::round(&adam.weights, &mut bytes);
        let network = Network::from_bytes(&bytes);
        let mut drawn = stream.read(adam.steps * batch, batch)?;
        drawn.sort_by_cached_key(gradient::locality);
        recent_losses.push(add_gradients(&mut shares, &network, &adam.weights, &drawn) / batch as f64);
        total.fill(0.0);
        shares.iter_mut().for_each(|share| share.drain_into(&mut total));
        adam.step(&total);
        bar.inc(1);
        if adam.steps.is_multiple_of(STEPS_BETWEEN_CHECKPOINTS) || !goes_on(&adam) {
            adam.save(&checkpoint, examples)?;
            let loss = recent_losses.iter().sum::<f64>() / recent_losses.len() as f64;
            let unseen = gradient::loss(&network, &held_out) / held_out.len() as f64;
            bar.suspend(|| println!("step {}: loss {loss:.6}, kept out {unseen:.6}", adam.steps));
            recent_losses.clear();
        }
    }
    bar.finish_and_clear();
    weights::round(&adam.weights, &mut bytes);
    work::write(&arguments.out, &*bytes)
}

fn first_weights(from: Option<&Path>) -> Result<Vec<f32>> {
    let Some(path) = from else { return Ok(weights::random()) };
    let bytes = work::read(path)?;
    let bytes = bytes[..].try_into().map_err(|_| format!("{} is not a network of this shape", path.display()))?;
    Ok(weights::of(&Network::from_bytes(bytes)))
}

/// Returns the summed loss.
fn add_gradients(shares: &mut [Gradient], network: &Network, weights: &[f32], batch: &[Sample]) -> f64 {
    let mut parts = batch.chunks(batch.len().div_ceil(shares.len())).zip(shares);
    thread::scope(|scope| {
        let own = parts.next();
        let others: Vec<_> = parts.map(|(part, share)| scope.spawn(|| share.add(network, weights, part))).collect();
        let loss = own.map_or(0.0, |(part, share)| share.add(network, weights, part));
        loss + others.into_iter().map(|thread| thread.join().unwrap_or(f64::NAN)).sum::<f64>()
    })
}
