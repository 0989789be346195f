//! Puzzles from the player's own games.

use serde::{Deserialize, Serialize};

use super::{Composer, Puzzle, Standard};
use crate::engine::{Budget, Candidate, Engine, OpponentError, Stop};
use crate::rules::pgn::{NodeId, Tree};
use crate::rules::{Color, History, Move, Position, Variant};
use crate::study::{Effort, Eval, Judgement, Review, line_text};

/// A lead of this many centipawns is a win that can be missed.
const WINNING: i32 = 200;
/// Even in a decided game, a mate this near is worth learning to see.
const NEAR_MATE: u32 = 3;
/// Two lines are searched, and more deeply than the review searched one.
const EFFORT_MULTIPLE: u64 = 4;
/// With more good moves than this, it teaches more to punish the bad one.
const FEW: usize = 5;
/// In win%. Below it, not even the best move gives any hope.
const HOPELESS: f32 = 12.0;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MistakePuzzle {
    pub puzzle: Puzzle,
    pub lesson: Lesson,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lesson {
    /// The player's move in the game, in SAN.
    pub played: String,
    /// Many moves would have done, so the puzzle is to punish this one from the other side of the board.
    pub is_punished: bool,
    /// The moves that solve it besides the puzzle's own, in UCI.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also_good: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    /// A puzzle begins with the opponent's move.
    FirstMove,
    /// A longer search finds the move good enough.
    Overruled,
    LostAnyway,
}

/// A blunder that did not become a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeftOut {
    /// With its number.
    pub played: String,
    pub obstacle: Obstacle,
}

/// For `side`'s blunders and missed wins, in the order of the game. After a `stop` the result is of no use.
pub fn mistakes_in(
    tree: &Tree,
    review: &Review,
    side: Color,
    effort: Effort,
    stop: &Stop,
) -> Result<(Vec<MistakePuzzle>, Vec<LeftOut>), OpponentError> {
    let budget = Budget::new().nodes(EFFORT_MULTIPLE * effort.review).depth(20);
    let engine = &mut Engine::wary();
    let mut composer = Composer { engine, budget, standard: Standard::ClearlyBest, stop };
    let line: Vec<NodeId> = tree.mainline().collect();
    let (mut found, mut left_out) = (Vec::new(), Vec::new());
    for ply in (0..review.steps().len()).filter(|&ply| review.mover(ply) == Some(side) && is_grave(review, ply, side)) {
        let (position, Some(played)) = (tree.position(line[ply]), review.steps()[ply].as_move()) else { continue };
        let lead_in = tree.last_move(line[ply]).map(|mv| (tree.before(line[ply]), mv));
        match pose(&mut composer, lead_in, position, played, effort)? {
            Ok(MistakePuzzle { puzzle, lesson }) => {
                found.push(MistakePuzzle { puzzle, lesson: Lesson { played: tree.san(line[ply + 1]), ..lesson } });
            }
            Err(obstacle) if review.judgement(ply) == Some(Judgement::Blunder) => {
                left_out.push(LeftOut { played: line_text(position, &[played]), obstacle });
            }
            Err(_) => {}
        }
    }
    Ok((found, left_out))
}

/// The one best move if there is one, else any of a few good ones, else the punishment, else any of many.
fn pose(
    composer: &mut Composer,
    lead_in: Option<(&Position, Move)>,
    position: &Position,
    played: Move,
    effort: Effort,
) -> Result<Result<MistakePuzzle, Obstacle>, OpponentError> {
    let posed = |puzzle, lesson| Ok(Ok(MistakePuzzle { puzzle, lesson }));
    match lead_in.map_or(Ok(None), |(start, mv)| composer.compose(start, mv))? {
        Some(puzzle) if puzzle.solution()[0] == played => return Ok(Err(Obstacle::Overruled)),
        Some(puzzle) => return posed(puzzle, Lesson::default()),
        None => {}
    }
    let (us, budget) = (position.side_to_move(), Budget::new().nodes(4 * EFFORT_MULTIPLE * effort.review).depth(20));
    let ranked =
        composer.engine.choose(&History::new(*position), &budget, position.count_legal_moves(), composer.stop)?;
    let best = ranked.first().map_or(Eval::EVEN, |best| Eval::of(best.score, us));
    let is_good = |it: &&Candidate| Judgement::of(best, Eval::of(it.score, us), us).is_none();
    let good: Vec<Move> = ranked.iter().filter(is_good).map(|it| it.mv).collect();
    let own_side = match (lead_in, good.split_first()) {
        _ if best.win_percent(us) < HOPELESS => Err(Obstacle::LostAnyway),
        (Some((start, mv)), Some((&first, others))) if !good.contains(&played) => {
            let also_good = others.iter().map(|mv| mv.uci(Variant::Chess960)).collect();
            let puzzle = Puzzle::new(*start, vec![mv, first]).map_err(|error| OpponentError::new(error.to_string()))?;
            Ok(MistakePuzzle { puzzle, lesson: Lesson { also_good, ..Lesson::default() } })
        }
        (Some(_), _) => Err(Obstacle::Overruled),
        (None, _) => Err(Obstacle::FirstMove),
    };
    if own_side.is_ok() && good.len() <= FEW {
        return Ok(own_side);
    }
    match composer.compose(position, played)? {
        Some(puzzle) => posed(puzzle, Lesson { is_punished: true, ..Lesson::default() }),
        None => Ok(own_side),
    }
}

fn is_grave(review: &Review, ply: usize, side: Color) -> bool {
    let (Some(judgement), Some(before)) = (review.judgement(ply), review.appraisal(ply)) else { return false };
    let was_winning = before.eval.mate_by(side).is_some() || before.eval.centipawns(side) >= Some(WINNING);
    judgement == Judgement::Blunder
        || (judgement == Judgement::Mistake && was_winning)
        || before.eval.mate_by(side).is_some_and(|moves| moves <= NEAR_MATE)
}
