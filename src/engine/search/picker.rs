//! Hands out a node's moves likeliest first, generating each kind only when it is reached.

use arrayvec::ArrayVec;

use super::history::{Context, MoveHistory, Quiet};
use crate::engine::exchange::{gains_at_least, worth};
use crate::rules::movegen::{Kinds, Sink};
use crate::rules::{Bitboard, MAX_MOVES, Move, Position, Role};

const KILLER_SCORE: i32 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Stored,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub struct Picker {
    stage: Stage,
    stored: Option<Move>,
    killer: Option<Move>,
    /// `None` when no quiet move is wanted, or no more.
    context: Option<Context>,
    /// Captures that lose material are put back at the front, below `losing`.
    moves: ArrayVec<(Move, i32), MAX_MOVES>,
    losing: usize,
    next: usize,
}

pub fn is_quiet(position: &Position, mv: Move) -> bool {
    position.captured(mv).is_none() && mv.promotion().is_none()
}

impl Sink for Picker {
    #[inline]
    fn one(&mut self, mv: Move) {
        if Some(mv) != self.stored {
            self.moves.push((mv, 0));
        }
    }
}

impl Picker {
    /// `stored` is the table's move, already checked to be legal.
    #[inline(always)]
    pub fn new(stored: Option<Move>, killer: Option<Move>, context: Option<Context>) -> Picker {
        let moves = ArrayVec::new();
        Picker { stage: Stage::Stored, stored, killer, context, moves, losing: 0, next: 0 }
    }

    pub fn skip_quiets(&mut self) {
        self.context = None;
    }

    pub fn is_past_sound_captures(&self) -> bool {
        matches!(self.stage, Stage::Quiet | Stage::BadNoisy)
    }

    pub fn next(&mut self, position: &Position, history: &MoveHistory) -> Option<Move> {
        if self.stage == Stage::Stored {
            self.stage = Stage::GenerateNoisy;
            if self.stored.is_some() {
                return self.stored;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.add_noisy(position, history);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(mv) = self.take_best() {
                if mv.promotion().is_none_or(|role| role == Role::Queen) && gains_at_least(position, mv, 0) {
                    return Some(mv);
                }
                self.moves[self.losing].0 = mv;
                self.losing += 1;
            }
            self.stage = Stage::Quiet;
            if let Some(context) = self.context {
                self.add_quiets(position, history, context);
            }
        }
        if self.stage == Stage::Quiet {
            if self.context.is_some()
                && let Some(mv) = self.take_best()
            {
                return Some(mv);
            }
            self.stage = Stage::BadNoisy;
            self.next = 0;
        }
        self.next += 1;
        self.moves[..self.losing].get(self.next - 1).map(|&(mv, _)| mv)
    }

    fn add_noisy(&mut self, position: &Position, history: &MoveHistory) {
        position.generate(Kinds::Noisy, Bitboard::FULL, self);
        for (mv, score) in &mut self.moves {
            let gain = position.captured(*mv).map_or(0, worth) + mv.promotion().map_or(0, worth);
            *score = 16 * gain + history.noisy_score(position, *mv) / 4;
        }
    }

    fn add_quiets(&mut self, position: &Position, history: &MoveHistory, context: Context) {
        position.generate(Kinds::Quiet, Bitboard::FULL, self);
        for (mv, score) in &mut self.moves[self.next..] {
            *score = if Some(*mv) == self.killer {
                KILLER_SCORE
            } else {
                history.quiet_score(Quiet::new(position, *mv, context))
            };
        }
    }

    fn take_best(&mut self) -> Option<Move> {
        let rest = &mut self.moves[self.next..];
        let best = rest.iter().enumerate().map(|(index, &(_, score))| i64::from(score) << 16 | index as i64).max()?;
        rest.swap(0, (best & 0xffff) as usize);
        self.next += 1;
        Some(rest[0].0)
    }
}
