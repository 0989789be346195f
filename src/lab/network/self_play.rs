//! The games that training positions come from: shallow, varied, and kept from ending too soon.
//!
//! Positions from one game teach much the same thing, so the games are made as cheaply as they can
//! be: by the embedded network, looking one move and its captures ahead.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use fastrand::Rng;

use crate::engine::eval::Evaluator;
use crate::engine::exchange::{gains_at_least, worth};
use crate::engine::value::PER_CENTIPAWN;
use crate::rules::movegen::Kinds;
use crate::rules::{Bitboard, DrawRules, History, Move, MoveList, Position};
use crate::study::openings;

/// In centipawns, as are the next three. A move this much worse than another is played e times less often.
const TEMPERATURE: f32 = 9.0;
/// A side this far ahead often throws in a random move, which evens the game with uneven material.
const AHEAD: i32 = 250;
/// Past this a game may end at any move: there is little more to learn from it.
const DECIDED: i32 = 600;
/// In every other game captures get this bonus, so that endings come sooner.
const TRADING: i32 = 45;
/// The half-moves without a capture or pawn move that end a game.
const STALLED: u32 = 26;
const LONGEST_EXCHANGE: usize = 8;
const BEYOND_ALL: i32 = 100_000;

/// Endless games. Each turn gives a few quiet positions from around it.
pub struct SelfPlay {
    history: History,
    capture_bonus: i32,
    book: Vec<Vec<Move>>,
    evaluator: Evaluator,
    random: Rng,
}

impl Iterator for SelfPlay {
    type Item = ArrayVec<Position, 2>;

    fn next(&mut self) -> Option<Self::Item> {
        let position = *self.history.position();
        let legal = position.legal_moves();
        let [(score, best), (_, second)] = self.best_two(&position, &legal);
        let centipawns = score / PER_CENTIPAWN;
        let is_random = self.random.u8(..100) < if centipawns > AHEAD { 12 } else { 1 };
        let played = if is_random { *self.random.choice(&legal)? } else { best };

        // A search spends most of its time beside the main line, after a move or two that no one would play.
        let mut beside = position.play_unchecked(second);
        for _ in 0..self.random.u8(..4) {
            beside = self.random.choice(&beside.legal_moves()).map_or(beside, |&mv| beside.play_unchecked(mv));
        }
        let around = [position.play_unchecked(played), beside];
        let positions = around.iter().filter_map(|position| self.settle(position)).collect();

        let is_given_up = centipawns.abs() > DECIDED && self.random.u8(..100) < 12;
        if is_given_up || !self.play(played) {
            self.start_game();
        }
        Some(positions)
    }
}

impl SelfPlay {
    pub fn new(seed: u64) -> SelfPlay {
        let (book, random) = (openings::lines(|_| true), Rng::with_seed(seed));
        let mut games =
            SelfPlay { history: History::default(), capture_bonus: 0, book, evaluator: Evaluator::default(), random };
        games.start_game();
        games
    }

    /// Half of the games begin with a named opening. The rest begin with random moves, and a tenth of those are Chess960.
    fn start_game(&mut self) {
        self.capture_bonus = TRADING * self.random.i32(0..2);
        loop {
            let (start, opening, random_moves) = if self.random.bool() {
                let opening = self.random.choice(&self.book).cloned().unwrap_or_default();
                (None, opening, self.random.usize(0..=1))
            } else {
                let start = Position::chess960(self.random.u16(..960)).filter(|_| self.random.u8(..10) == 0);
                (start, Vec::new(), self.random.usize(2..=8))
            };
            self.history = History::new(start.unwrap_or_default());
            if opening.into_iter().all(|mv| self.play(mv)) && (0..random_moves).all(|_| self.play_any()) {
                return;
            }
        }
    }

    fn best_two(&mut self, position: &Position, legal: &[Move]) -> [(i32, Move); 2] {
        let mut top = [(-BEYOND_ALL, legal[0]); 2];
        self.evaluator.enter(position, 0);
        for &mv in legal {
            let noise = TEMPERATURE * -(-self.random.f32().max(1e-7).ln()).ln();
            let bonus = PER_CENTIPAWN * (noise as i32 + position.captured(mv).map_or(0, |_| self.capture_bonus));
            let next = position.play_unchecked(mv);
            let score = bonus - quiesce(&mut self.evaluator, &next, 1, -BEYOND_ALL, bonus - top[1].0).0;
            if score > top[1].0 {
                top[1] = (score, mv);
                top.sort_by_key(|&(score, _)| Reverse(score));
            }
        }
        top
    }

    /// The position after the captures that are worth making. One that is decided is often left out.
    fn settle(&mut self, position: &Position) -> Option<Position> {
        let mut position = *position;
        let (value, mut capture) = quiesce(&mut self.evaluator, &position, 1, -BEYOND_ALL, BEYOND_ALL);
        let is_wanted = self.random.i32(0..=(value / PER_CENTIPAWN).abs().min(3 * AHEAD)) <= AHEAD;
        while let Some(mv) = capture.filter(|_| is_wanted) {
            position = position.play_unchecked(mv);
            capture = quiesce(&mut self.evaluator, &position, 1, -BEYOND_ALL, BEYOND_ALL).1;
        }
        (is_wanted && !position.is_check() && position.outcome().is_none()).then_some(position)
    }

    /// Says whether the game goes on.
    fn play(&mut self, mv: Move) -> bool {
        self.history.play(mv).is_ok()
            && self.history.position().halfmove_clock() < STALLED
            && self.history.outcome(DrawRules::Automatic).is_none()
    }

    fn play_any(&mut self) -> bool {
        self.random.choice(&self.history.position().legal_moves()).is_some_and(|&mv| self.play(mv))
    }
}

/// The evaluation after the captures that are worth making, and the first of them.
fn quiesce(evaluator: &mut Evaluator, position: &Position, ply: usize, alpha: i32, beta: i32) -> (i32, Option<Move>) {
    let (mut best, mut first) = (evaluator.evaluate(position, ply), None);
    if best >= beta || ply == LONGEST_EXCHANGE {
        return (best, None);
    }
    let mut captures = MoveList::default();
    position.generate(Kinds::Noisy, Bitboard::FULL, &mut captures);
    let mut sound: ArrayVec<Move, 8> =
        captures.iter().copied().filter(|&mv| gains_at_least(position, mv, 0)).take(8).collect();
    sound.sort_by_key(|&mv| Reverse(position.captured(mv).map(worth)));
    for mv in sound {
        let value = -quiesce(evaluator, &position.play_unchecked(mv), ply + 1, -beta, -alpha.max(best)).0;
        if value > best {
            (best, first) = (value, Some(mv));
        }
        if best >= beta {
            break;
        }
    }
    (best, first)
}
