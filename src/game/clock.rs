//! Time controls and the two clocks. The caller supplies the time, so nothing here waits or reads one.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::rules::{ByColor, Color};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Seconds")]
pub struct TimeControl {
    base_seconds: u32,
    increment_seconds: u32,
}

#[derive(Deserialize)]
struct Seconds {
    base_seconds: u32,
    increment_seconds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a clock starts with 1 second to 3 hours, and gains at most 3 minutes a move")]
pub struct TimeControlError;

impl TimeControl {
    pub fn new(base_seconds: u32, increment_seconds: u32) -> Result<TimeControl, TimeControlError> {
        let in_range = (1..=3 * 3600).contains(&base_seconds) && increment_seconds <= 180;
        in_range.then_some(TimeControl { base_seconds, increment_seconds }).ok_or(TimeControlError)
    }

    pub fn base(self) -> Duration {
        Duration::from_secs(self.base_seconds.into())
    }

    pub fn increment(self) -> Duration {
        Duration::from_secs(self.increment_seconds.into())
    }

    /// What each side has for a game of 40 moves.
    pub fn expected(self) -> Duration {
        self.base() + 40 * self.increment()
    }

    /// Below this a clock warns.
    pub fn low_time(self) -> Duration {
        (self.base() / 8).clamp(Duration::from_secs(10), Duration::from_secs(60))
    }
}

impl TryFrom<Seconds> for TimeControl {
    type Error = TimeControlError;

    fn try_from(seconds: Seconds) -> Result<TimeControl, TimeControlError> {
        TimeControl::new(seconds.base_seconds, seconds.increment_seconds)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    pub control: TimeControl,
    /// As they stood when last stopped.
    banked: ByColor<Duration>,
    running: Option<(Color, Instant)>,
}

impl Clock {
    pub fn stopped_at(control: TimeControl, times: ByColor<Duration>) -> Clock {
        Clock { control, banked: times, running: None }
    }

    pub fn left(&self, color: Color, now: Instant) -> Duration {
        match self.running {
            Some((running, since)) if running == color => {
                self.banked[color].saturating_sub(now.saturating_duration_since(since))
            }
            _ => self.banked[color],
        }
    }

    pub fn running(&self) -> Option<Color> {
        self.running.map(|(color, _)| color)
    }

    /// When the running clock starts, if it has been set to start later than `now`.
    pub fn start_after(&self, now: Instant) -> Option<Instant> {
        self.running.map(|(_, since)| since).filter(|&since| since > now)
    }

    /// Runs one side's clock, or neither.
    pub(crate) fn run(&mut self, color: Option<Color>, now: Instant) {
        if color != self.running() {
            self.banked = ByColor::from_fn(|color| self.left(color, now));
            self.running = color.map(|color| (color, now));
        }
    }

    pub(super) fn add_increment(&mut self, color: Color) {
        self.banked[color] = self.banked[color].saturating_add(self.control.increment());
    }
}
