//! The AdamW optimiser, with a checkpoint to go on from after an interruption.

use std::path::Path;

use super::{Result, work};
use crate::cpu;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;

/// The learning rate rises briefly to its peak, and then falls evenly to nothing.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub steps: usize,
    pub peak_rate: f32,
    pub weight_decay: f32,
    /// No weight grows past this.
    pub limit: f32,
}

pub struct Adam {
    pub weights: Vec<f32>,
    means: Vec<f32>,
    variances: Vec<f32>,
    /// How many have been taken.
    pub steps: usize,
    schedule: Schedule,
}

impl Adam {
    pub fn new(weights: Vec<f32>, schedule: Schedule) -> Adam {
        let zeros = vec![0.0; weights.len()];
        Adam { weights, means: zeros.clone(), variances: zeros, steps: 0, schedule }
    }

    pub fn is_done(&self) -> bool {
        self.steps >= self.schedule.steps
    }

    /// `gradient` is that of the loss summed over a batch.
    pub fn step(&mut self, gradient: &[f32]) {
        let Schedule { steps, peak_rate, weight_decay, limit } = self.schedule;
        let done = self.steps as f32 / steps as f32;
        self.steps += 1;
        let rate = peak_rate * (1.0 - done) * (self.steps as f32 / (1.0 + 0.01 * steps as f32)).min(1.0);
        let start_up = |memory: f32| 1.0 - memory.powf(self.steps as f32);
        let stride = rate * start_up(VARIANCE_MEMORY).sqrt() / start_up(MOMENTUM);
        let state = self.weights.iter_mut().zip(&mut self.means).zip(&mut self.variances).zip(gradient);
        cpu::at_best(
            #[inline(always)]
            move || {
                for (((weight, mean), variance), &slope) in state {
                    // The tiny terms keep an unused weight's averages from turning subnormal, which is slow.
                    *mean += (1.0 - MOMENTUM) * (slope + 1e-20 - *mean);
                    *variance += (1.0 - VARIANCE_MEMORY) * (slope * slope + 1e-20 - *variance);
                    let moved = *weight * (1.0 - rate * weight_decay) - stride * *mean / (variance.sqrt() + 1e-6);
                    *weight = moved.clamp(-limit, limit);
                }
            },
        );
    }

    /// A checkpoint is one line that describes the run, and then every number.
    fn header(&self, examples: usize) -> String {
        format!("{examples} examples, {} weights, {:?}\n", self.weights.len(), self.schedule)
    }

    pub fn save(&self, path: &Path, examples: usize) -> Result<()> {
        let mut bytes = self.header(examples).into_bytes();
        bytes.extend((self.steps as u32).to_le_bytes());
        bytes.extend([&self.weights, &self.means, &self.variances].into_iter().flatten().flat_map(|x| x.to_le_bytes()));
        work::write(path, &bytes)
    }

    /// Takes up the checkpoint at `path`, if there is one.
    pub fn resume(&mut self, path: &Path, examples: usize) -> Result<()> {
        if !path.exists() {
            return Ok(());
        }
        let bytes = work::read(path)?;
        match bytes.strip_prefix(self.header(examples).as_bytes()).map(<[u8]>::as_chunks) {
            Some(([steps, numbers @ ..], [])) if numbers.len() == 3 * self.weights.len() => {
                self.steps = u32::from_le_bytes(*steps) as usize;
                let state = [&mut self.weights, &mut self.means, &mut self.variances].into_iter().flatten();
                state.zip(numbers).for_each(|(number, &bytes)| *number = f32::from_le_bytes(bytes));
                Ok(())
            }
            _ => Err(format!("{} is damaged, or from a run with other data or settings", path.display()).into()),
        }
    }
}
