//! One refereed game.

use std::time::{Duration, Instant};

use crate::engine::{Budget, Opponent, Score, Stop};
use crate::rules::{ByColor, Color, DrawRules, History, Position};

/// Time that an engine may overdraw, for the delay of the pipes.
const GRACE: Duration = Duration::from_millis(100);
/// With adjudication, a game ends when both engines' centipawns have been past or within these for so
/// many half-moves.
const WON: (i32, usize) = (500, 6);
const DEAD: (i32, usize) = (10, 16);
const EARLIEST_DRAW: usize = 50;

pub struct Ending {
    pub winner: Option<Color>,
    /// What the loser did wrong, if it was not outplayed.
    pub fault: Option<String>,
}

impl Ending {
    pub fn half_points(&self, color: Color) -> u8 {
        self.winner.map_or(1, |winner| 2 * u8::from(winner == color))
    }
}

pub fn play(start: Position, mut engines: ByColor<&mut impl Opponent>, budget: &Budget, adjudicates: bool) -> Ending {
    let (mut game, mut budgets) = (History::new(start), ByColor::from_fn(|_| budget.clone()));
    let mut for_white = Vec::new();
    loop {
        if let Some(outcome) = game.outcome(DrawRules::Automatic) {
            return Ending { winner: outcome.winner(), fault: None };
        }
        let mover = game.position().side_to_move();
        let score = match take_turn(&mut game, engines[mover], &mut budgets[mover]) {
            Ok(score) => score,
            Err(cause) => {
                return Ending { winner: Some(!mover), fault: Some(format!("{cause} in {:?}", game.position())) };
            }
        };
        for_white.push(match if mover == Color::White { score } else { -score } {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate(moves) => moves.signum() * i32::MAX,
        });
        if let Some(winner) = adjudicate(&for_white).filter(|_| adjudicates) {
            return Ending { winner, fault: None };
        }
    }
}

fn take_turn(game: &mut History, engine: &mut impl Opponent, budget: &mut Budget) -> Result<Score, String> {
    engine.prepare(game, &Stop::new()).map_err(|error| error.to_string())?;
    let started = Instant::now();
    let ranked = engine.choose(game, budget, 1, &Stop::new()).map_err(|error| error.to_string())?;
    if let Some(left) = &mut budget.time_left {
        *left = (*left + GRACE).checked_sub(started.elapsed()).ok_or("it lost on time")?.saturating_sub(GRACE);
        *left += budget.increment;
    }
    let best = ranked.first().ok_or("it gave no move")?;
    game.play(best.mv).map_err(|error| error.to_string())?;
    Ok(best.score)
}

/// The winner or a draw, once the scores agree on one.
fn adjudicate(for_white: &[i32]) -> Option<Option<Color>> {
    let lately = |count: usize, holds: &dyn Fn(i32) -> bool| {
        for_white.iter().rev().take_while(|&&score| holds(score)).count() >= count
    };
    if lately(WON.1, &|score| score >= WON.0) {
        Some(Some(Color::White))
    } else if lately(WON.1, &|score| score <= -WON.0) {
        Some(Some(Color::Black))
    } else {
        (for_white.len() >= EARLIEST_DRAW && lately(DEAD.1, &|score| score.abs() <= DEAD.0)).then_some(None)
    }
}
