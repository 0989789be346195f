//! Playing strengths.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A strength from 1, nearly random, to 12, full strength. It is displayed and serialised as its number.
///
/// ```
/// use touchmove::engine::Level;
///
/// let level = Level::new(7)?;
/// assert!(Level::WEAKEST < level && level < Level::FULL);
/// assert_eq!((level.number(), level.rating()), (7, Some(1500)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Level(u8);

/// A number outside 1 to 12 was given as a [`Level`].
///
/// ```
/// use touchmove::engine::Level;
///
/// assert_eq!(Level::new(13).unwrap_err().to_string(), "the level should be from 1 to 12, not 13");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level should be from 1 to 12, not {0}")]
pub struct LevelError(u8);

/// The player that a level imitates. Nothing here depends on the speed of the device.
#[derive(Clone, Copy)]
pub(super) struct LevelParams {
    pub rating: u16,
    /// Scales the policy logits. At 1, moves are chosen as often as people play them; at 0, uniformly.
    pub inverse_temperature: f32,
    /// Centipawns per unit of logit: what it will knowingly give up for a move that is e times as likely.
    pub policy_weight: i32,
    /// How far it calculates, in half-moves and in all. At depth 0 it samples the policy with no search.
    pub depth: u32,
    pub nodes: u64,
}

const fn params(rating: u16, inverse_temperature: f32, policy_weight: i32, depth: u32, nodes: u64) -> LevelParams {
    LevelParams { rating, inverse_temperature, policy_weight, depth, nodes }
}

const LEVELS: [LevelParams; 11] = [
    params(100, 0.36, 1000, 0, 1_000),
    params(500, 0.55, 1000, 0, 1_000),
    params(700, 0.7, 1000, 0, 1_000),
    params(900, 0.83, 1000, 0, 1_000),
    params(1100, 0.96, 1000, 0, 1_000),
    params(1300, 0.97, 1000, 2, 2_000),
    params(1500, 1.06, 900, 3, 3_000),
    params(1700, 1.1, 420, 4, 5_000),
    params(1900, 1.1, 240, 5, 10_000),
    params(2100, 1.05, 145, 6, 20_000),
    params(2400, 1.1, 75, 7, 40_000),
];

impl Level {
    /// Level 1, which plays almost at random.
    pub const WEAKEST: Level = Level(1);
    /// Level 12, which searches as far as its [`Budget`](super::Budget) allows and imitates nobody.
    pub const FULL: Level = Level(12);
    pub(crate) const FIRST_GAME: Level = Level(3);

    /// The level with this number.
    ///
    /// # Errors
    ///
    /// [`LevelError`] unless `number` is from 1 to 12.
    pub fn new(number: u8) -> Result<Level, LevelError> {
        if (Level::WEAKEST.0..=Level::FULL.0).contains(&number) { Ok(Level(number)) } else { Err(LevelError(number)) }
    }

    /// The level's number, from 1 to 12.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The rating on Lichess's scale that the level aims at. It is an estimate, not the result of games with people. It
    /// is `None` for the weakest level and for full strength, which are off that scale.
    pub fn rating(self) -> Option<u16> {
        self.params().filter(|_| self != Level::WEAKEST).map(|params| params.rating)
    }

    pub(super) fn params(self) -> Option<LevelParams> {
        LEVELS.get(usize::from(self.0) - 1).copied()
    }
}

impl TryFrom<u8> for Level {
    type Error = LevelError;

    fn try_from(number: u8) -> Result<Level, LevelError> {
        Level::new(number)
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> u8 {
        level.0
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
