//! The stored form of a game. Positions are not in it: they are replayed from the moves.

use std::time::{Duration, Instant};

use chrono::{DateTime, FixedOffset};
use serde::{Deserialize, Serialize};

use crate::game::{Aid, Game, MAX_HALF_MOVES, Odds, Player, Seating, Setup, TimeControl, Turn};
use crate::rules::{ByColor, Color, DrawReason, DrawRules, Outcome, Variant};
use crate::text::{cause, translatable};
use crate::variants::{History, Move, Position, Rules};

/// Format 2 is format 1 with another engine as a player, and format 3 adds `aid`. Format 4 adds `paused`, and the
/// draws in which a side has the material to mate but no way to.
pub const VERSION: u64 = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// Read by [`super::file::decode`] and written by [`super::file::encode`].
    #[serde(skip_serializing)]
    pub version: u64,
    pub started: DateTime<FixedOffset>,
    players: ByColor<Player>,
    variant: Variant,
    start: String,
    draw_rules: DrawRules,
    seating: Seating,
    bottom: Color,
    /// UCI moves with spaces between. Castling is the king onto its rook.
    moves: String,
    /// How many of the last moves are taken back, and kept for redo.
    undone: usize,
    clock: Option<ClockRecord>,
    pub outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    aid: Option<Aid>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    paused: bool,
    /// Absent for chess.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<Rules>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    odds: Option<Odds>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct ClockRecord {
    control: TimeControl,
    left_ms: ByColor<u32>,
    /// The mover's time after each move.
    after_move_ms: Vec<u32>,
}

/// Rounded up, so that a clock with time left never comes back at zero.
fn to_millis(time: Duration) -> u32 {
    time.as_nanos().div_ceil(1_000_000).try_into().unwrap_or(u32::MAX)
}

fn from_millis(millis: u32) -> Duration {
    Duration::from_millis(millis.into())
}

/// The oldest that will do, so that an older Touchmove can open all that it understands.
fn version_for(game: &Game) -> u64 {
    let Some(position) = game.position().chess().filter(|_| game.setup().odds.is_none()) else { return 5 };
    match game.outcome() {
        _ if game.is_paused => 4,
        Some(Outcome::Draw(DrawReason::DeadPosition)) => 4,
        Some(Outcome::Draw(DrawReason::TimeoutVsInsufficientMaterial))
            if position.has_mating_material(!position.side_to_move()) =>
        {
            4
        }
        _ if game.aid().is_some() => 3,
        _ if Color::ALL.into_iter().any(|color| game.setup().players[color].program().is_some()) => 2,
        _ => 1,
    }
}

/// Those that were taken back too.
fn written_moves(game: &Game) -> Vec<String> {
    let mut undone = game.position().clone();
    let write =
        |(ply, mv): (usize, Move)| match (mv.chess(), game.history().positions().get(ply).filter(|_| ply < game.ply()))
        {
            (Some(mv), _) => mv.uci(Variant::Chess960),
            (None, Some(before)) => before.long_notation(mv),
            (None, None) => {
                let text = undone.long_notation(mv);
                undone = undone.play(mv).unwrap_or_else(|_| undone.clone());
                text
            }
        };
    game.turns().iter().map(|turn| turn.mv).enumerate().map(write).collect()
}

impl Record {
    pub fn of(game: &Game, now: Instant) -> Record {
        let Setup { players, start, variant, draw_rules, seating, bottom, odds, time_control: _ } =
            game.setup().clone();
        let moves = written_moves(game);
        let clock = game.clock().map(|clock| ClockRecord {
            control: clock.control,
            left_ms: ByColor::from_fn(|color| to_millis(clock.left(color, now))),
            after_move_ms: game.turns().iter().map(|turn| to_millis(turn.time_left)).collect(),
        });
        Record {
            version: version_for(game),
            started: game.started(),
            players,
            variant,
            start: start.fen_with_counts(),
            draw_rules,
            seating,
            bottom,
            undone: moves.len() - game.ply(),
            moves: moves.join(" "),
            clock,
            outcome: game.outcome(),
            aid: game.aid(),
            paused: game.is_paused,
            rules: Some(start.rules()).filter(|&rules| rules != Rules::Chess),
            odds,
        }
    }

    /// Replays the record, or says why it cannot be a game.
    pub fn into_game(self) -> Result<Game, String> {
        let start = Position::read(self.rules.unwrap_or_default(), &self.start).map_err(|error| error.to_string())?;
        let count = self.moves.split_whitespace().count();
        if count > MAX_HALF_MOVES {
            return Err(cause!("it has more than {MAX_HALF_MOVES} half-moves"));
        }
        if self.undone > count || self.clock.as_ref().is_some_and(|clock| clock.after_move_ms.len() != count) {
            return Err(translatable("the number of moves does not add up").into());
        }

        let (mut history, mut turns) = (History::new(start.clone()), Vec::new());
        for (index, text) in self.moves.split_whitespace().enumerate() {
            let mv =
                history.position().parse_move(text).map_err(|error| format!("half-move {}: {error}", index + 1))?;
            history.play(mv).map_err(|error| error.to_string())?;
            let time_left = from_millis(self.clock.as_ref().map_or(0, |clock| clock.after_move_ms[index]));
            turns.push(Turn { mv, time_left });
        }
        for _ in 0..self.undone {
            history.undo();
        }

        let Record { players, variant, draw_rules, seating, bottom, odds, .. } = self;
        let time_control = self.clock.as_ref().map(|clock| clock.control);
        let setup = Setup { players, start, variant, time_control, odds, draw_rules, seating, bottom };
        let mut game = Game::replayed(setup, self.started, history, turns);
        game.restore_aid(self.aid);
        game.is_paused = self.paused;
        if let Some(clock) = self.clock {
            game.set_times(ByColor::from_fn(|color| from_millis(clock.left_ms[color])));
        }
        if let Some(outcome) = self.outcome {
            game.restore_outcome(outcome).map_err(|()| translatable("the result does not follow from the moves"))?;
        }
        Ok(game)
    }
}
