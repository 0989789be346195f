//! Making a puzzle of a position, by following an engine for as long as one move stands out.

use super::Puzzle;
use crate::engine::{Budget, Candidate, Opponent, OpponentError, Score, Stop};
use crate::rules::{Color, History, Move, Position};
use crate::study::{Eval, motif};

/// The solver's moves. A mate that takes more makes no puzzle.
const LONGEST_SOLUTION: usize = 6;
/// In centipawns, the least that counts as winning and the most that counts as not.
const WINNING: i32 = 200;
const NOT_WINNING: i32 = 100;
/// The points of win% between the two best moves that make one of them the only way to win, or clearly best.
const WINNING_GAP: f32 = 20.0;
const CLEAR_GAP: f32 = 12.0;
/// Below this, in centipawns, even the best move loses.
const LOST: i32 = -300;

/// What each of the solver's moves has to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    /// It wins and no other does. If it mates, any other mate is as good.
    OnlyWin,
    /// It is far better than any other, or is the one quickest mate. It may only save the game.
    ClearlyBest,
}

impl Standard {
    /// `rival` is the best of the other moves that do not mate at once.
    pub fn accepts(self, best: Score, rival: Option<Score>) -> bool {
        let chances = |score| Eval::of(score, Color::White).win_percent(Color::White);
        let at = |centipawns| chances(Score::Centipawns(centipawns));
        let (first, second) = (chances(best), rival.map_or(0.0, chances));
        match (self, best, rival) {
            (Standard::OnlyWin, ..) => {
                first >= at(WINNING) && second <= at(NOT_WINNING) && first - second >= WINNING_GAP
            }
            (_, Score::Mate(quickest @ 1..=3), Some(Score::Mate(other @ 1..))) => other > quickest,
            (_, Score::Mate(1..=3), _) => true,
            _ => first >= at(LOST) && first - second >= CLEAR_GAP,
        }
    }
}

pub struct Composer<'a> {
    pub engine: &'a mut dyn Opponent,
    /// For each of the solver's moves.
    pub budget: Budget,
    pub standard: Standard,
    pub stop: &'a Stop,
}

impl Composer<'_> {
    /// The puzzle that arises when `lead_in` is played in `start`, if one does.
    pub fn compose(&mut self, start: &Position, lead_in: Move) -> Result<Option<Puzzle>, OpponentError> {
        let mut game = History::new(*start);
        let is_forced = |position: &Position| position.count_legal_moves() < 2;
        if game.play(lead_in).is_err() || is_forced(game.position()) {
            return Ok(None);
        }
        let mut promises_mate = false;
        while game.moves().len() < 2 * LONGEST_SOLUTION && game.position().outcome().is_none() {
            let (best, rival) = self.two_best(&game)?;
            // A move that saves the game ends the lesson; only a win is followed up.
            let follows_mate = promises_mate && self.standard == Standard::ClearlyBest;
            let standard = if game.moves().len() == 1 || follows_mate { self.standard } else { Standard::OnlyWin };
            if !standard.accepts(best.score, rival) {
                break;
            }
            promises_mate |= matches!(best.score, Score::Mate(1..));
            game.play_unchecked(best.mv);
            let Some(reply) = self.reply(&game, &best)? else { break };
            game.play_unchecked(reply);
            if game.repetitions() > 1 {
                return Ok(None);
            }
        }
        let is_mate = motif::is_mate(game.position());
        // It ends on a move of the solver's, and one that there was a choice about.
        while !is_mate && (game.moves().len() % 2 == 1 || game.positions().iter().rev().nth(1).is_some_and(is_forced)) {
            game.undo();
        }
        let breaks_promise = promises_mate && !is_mate && self.standard == Standard::OnlyWin;
        let is_sound = !breaks_promise && !self.stop.is_raised();
        Ok(Puzzle::new(*start, game.moves().to_vec()).ok().filter(|_| is_sound).map(Puzzle::labelled))
    }

    /// The best move, and the score of the best other one that does not mate at once.
    pub fn two_best(&mut self, game: &History) -> Result<(Candidate, Option<Score>), OpponentError> {
        let position = game.position();
        let mates = |mv: Move| motif::is_mate(&position.play_unchecked(mv));
        let count = position.legal_moves().iter().filter(|&&mv| mates(mv)).count().max(1) + 1;
        let mut ranked = self.engine.choose(game, &self.budget, count, self.stop)?.into_iter();
        let best = ranked.next().ok_or_else(|| OpponentError::new("the engine gave no move"))?;
        // An engine that leaves out the rival has not shown it to be worse.
        let unknown = (position.count_legal_moves() >= count).then_some(best.score);
        let rival = ranked.find(|other| !mates(other.mv)).map(|other| other.score).or(unknown);
        Ok((best, rival))
    }

    fn reply(&mut self, game: &History, to: &Candidate) -> Result<Option<Move>, OpponentError> {
        match to.continuation.first() {
            _ if game.position().outcome().is_some() => Ok(None),
            Some(&expected) => Ok(Some(expected)),
            None => Ok(self.engine.choose(game, &self.budget, 1, self.stop)?.first().map(|reply| reply.mv)),
        }
    }
}
