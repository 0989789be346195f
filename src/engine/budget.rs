//! How much thought a move may take.

use std::time::Duration;

/// Limits on one search. The first one reached ends it.
///
/// With no limit, a search at full strength goes on until it is [stopped](super::Stop). The lower levels have small
/// limits of their own, which a budget can only lower.
///
/// ```
/// use std::time::Duration;
///
/// use touchmove::engine::Budget;
///
/// let budget = Budget::new().depth(12).move_time(Duration::from_millis(500));
/// assert_eq!((budget.depth, budget.nodes), (Some(12), None));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// The deepest iteration, in half-moves. The built-in engine takes 0 as 1.
    pub depth: Option<u32>,
    /// The most positions to visit. The built-in engine checks it every 256 nodes, and may use up to 20,000 to finish
    /// its first iteration.
    pub nodes: Option<u64>,
    /// The longest that the search may take. It may end sooner, as when it has found a mate.
    pub move_time: Option<Duration>,
    /// What is left on the mover's clock. The opponent decides how much of it to spend.
    pub time_left: Option<Duration>,
    /// What is left on the other side's clock. The built-in engine ignores it.
    pub other_time_left: Option<Duration>,
    /// What the mover's clock gains after each move. It is ignored without `time_left`.
    pub increment: Duration,
    /// The mover's moves until that clock is next refilled, or `None` if it never is. It is ignored without
    /// `time_left`.
    pub moves_to_go: Option<u32>,
}

/// Kept back on the clock for the answer to reach whoever keeps the time.
pub(super) const OVERHEAD: Duration = Duration::from_millis(30);
/// The moves that the remaining time is spread over when the clock is never refilled.
const HORIZON: u32 = 22;

/// The time for one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeLimits {
    /// No new iteration starts after about this long. Only a clock sets it.
    pub soft: Option<Duration>,
    /// The search is abandoned after this long.
    pub hard: Option<Duration>,
}

impl Budget {
    /// A budget with no limit.
    pub fn new() -> Budget {
        Budget::default()
    }

    /// Sets the [depth](#structfield.depth) limit.
    pub fn depth(self, half_moves: u32) -> Budget {
        Budget { depth: Some(half_moves), ..self }
    }

    /// Sets the [node](#structfield.nodes) limit. Unlike a time, it gives the same search on every machine.
    pub fn nodes(self, nodes: u64) -> Budget {
        Budget { nodes: Some(nodes), ..self }
    }

    /// Sets the [longest time](#structfield.move_time) for this move.
    pub fn move_time(self, time: Duration) -> Budget {
        Budget { move_time: Some(time), ..self }
    }

    /// Gives the mover's own clock, and leaves it to the opponent how much of it to spend on this move.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use touchmove::engine::Budget;
    ///
    /// let mut budget = Budget::new().clock(Duration::from_secs(300), Duration::from_secs(3));
    /// budget.moves_to_go = Some(40);
    /// assert_eq!((budget.time_left, budget.move_time), (Some(Duration::from_secs(300)), None));
    /// ```
    pub fn clock(self, time_left: Duration, increment: Duration) -> Budget {
        Budget { time_left: Some(time_left), increment, ..self }
    }

    pub(super) fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.time_left.is_some()
    }

    pub(crate) fn time_limits(&self) -> TimeLimits {
        let Some(left) = self.time_left else { return TimeLimits { soft: None, hard: self.move_time } };
        let usable = left.saturating_sub(OVERHEAD).max(left / 4);
        let moves = self.moves_to_go.unwrap_or(HORIZON).clamp(1, HORIZON);
        let share = (usable / moves).saturating_add(self.increment / 4 * 3);
        let limit = share.saturating_mul(4).min(usable / 5 * 3).min(self.move_time.unwrap_or(Duration::MAX));
        TimeLimits { soft: Some((share / 3 * 2).min(limit)), hard: Some(limit) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_gets_the_whole_clock() {
        for left in [1, 10, 50, 2_000, 600_000, u64::MAX].map(Duration::from_millis) {
            for increment in [Duration::ZERO, Duration::from_secs(60), Duration::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                    let time_limits = Budget { moves_to_go, ..Budget::new().clock(left, increment) }.time_limits();
                    assert!(time_limits.hard.unwrap() < left);
                    assert!(time_limits.soft <= time_limits.hard);
                }
            }
        }
    }
}
