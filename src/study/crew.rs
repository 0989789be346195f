//! Sharing a review's work among the processor's cores.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::Reviewer;
use crate::engine::SEARCH_STACK_BYTES;
use crate::job;

/// The most positions that one engine takes in a row.
pub(super) const STRETCH: usize = 8;

impl Reviewer {
    /// Gives a result for each ply of the stretches, in order. Each stretch begins with an engine that knows nothing, so
    /// it comes out the same whichever thread takes it. `progress` hears the share that is done.
    pub(super) fn share_out<T: Send>(
        &mut self,
        stretches: &[&[usize]],
        progress: &mut dyn FnMut(f32),
        work: impl Fn(&mut Reviewer, usize) -> Option<T> + Sync,
    ) -> Option<Vec<T>> {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let total: usize = stretches.iter().map(|plies| plies.len()).sum();
        let take_stretches = |reviewer: &mut Reviewer, progress: &mut dyn FnMut(f32)| {
            let mut results = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(&plies) = stretches.get(index) else { return Some(results) };
                reviewer.forget();
                for &ply in plies {
                    results.push((index, work(reviewer, ply)?));
                    progress((done.fetch_add(1, Relaxed) + 1) as f32 / total as f32);
                }
            }
        };
        let effort = self.effort;
        let mut results = thread::scope(|scope| {
            let help = || {
                job::lower_priority();
                take_stretches(&mut Reviewer::new(effort), &mut |_| {})
            };
            // If the system refuses a thread, the others do its share.
            let spawn = |_| thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (1..self.threads.min(stretches.len())).filter_map(spawn).collect();
            let mut results = take_stretches(self, progress)?;
            for helper in helpers {
                results.extend(helper.join().ok()??);
            }
            Some(results)
        })?;
        results.sort_by_key(|&(index, _)| index);
        Some(results.into_iter().map(|(_, result)| result).collect())
    }
}
