//! Hands out a node's moves likeliest first, generating each kind only when it is reached.

use arrayvec::ArrayVec;

use super::history::{Context, MoveHistory, Quiet};
use super::margins::{Margins, weighted};
use crate::cpu;
use crate::engine::exchange::{gains_at_least, worth};
use crate::rules::movegen::{Kinds, Sink};
use crate::rules::{Bitboard, MAX_MOVES, Move, Position, Role};

const KILLER_SCORE: i32 = i16::MAX as i32;

/// A move's bits under a score of 16 bits, so that the best is simply the largest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scored(i32);

impl Scored {
    #[inline(always)]
    fn new(mv: Move, score: i32) -> Scored {
        Scored(score << 16 | i32::from(mv.to_bits()))
    }

    #[inline(always)]
    fn mv(self) -> Option<Move> {
        Move::from_bits(self.0 as u16)
    }
}

/// Scores moves as they are generated.
struct Scorer<'a, F> {
    moves: &'a mut ArrayVec<Scored, MAX_MOVES>,
    left_out: Option<Move>,
    score: F,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    killer: Option<Move>,
    /// `None` when no quiet move is wanted, or no more.
    context: Option<Context>,
    /// What a capture must win to count as sound, if that does not depend on its history.
    least_gain: Option<i32>,
    /// Captures that lose material are put back at the front, below `losing`.
    moves: ArrayVec<Scored, MAX_MOVES>,
    losing: usize,
    next: usize,
}

#[inline(always)]
pub fn is_quiet(position: &Position, mv: Move) -> bool {
    position.captured(mv).is_none() && mv.promotion().is_none()
}

impl<F: Fn(Move) -> i32> Sink for Scorer<'_, F> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        if Some(mv) != self.left_out {
            self.moves.push(Scored::new(mv, (self.score)(mv)));
        }
    }
}

impl MovePicker {
    /// `tt_move` is the transposition table's move, already checked to be legal.
    #[inline(always)]
    pub fn new(tt_move: Option<Move>, killer: Option<Move>, context: Option<Context>) -> MovePicker {
        let moves = ArrayVec::new();
        MovePicker { stage: Stage::TtMove, tt_move, killer, context, least_gain: None, moves, losing: 0, next: 0 }
    }

    pub fn demand_gain(&mut self, material: i32) {
        self.least_gain = Some(material);
    }

    pub fn skip_quiets(&mut self) {
        self.context = None;
    }

    /// Drops the quiet moves that are waiting, apart from checks.
    pub fn keep_only_checks(&mut self, position: &Position) {
        let Some(Context { checks, .. }) = self.context else { return };
        let mut kept = self.next;
        for index in self.next..self.moves.len() {
            let scored = self.moves[index];
            self.moves[kept] = scored;
            kept += usize::from(scored.mv().is_some_and(|mv| checks.include(position, mv)));
        }
        self.moves.truncate(kept);
    }

    pub fn is_past_sound_captures(&self) -> bool {
        matches!(self.stage, Stage::Quiet | Stage::BadNoisy)
    }

    pub fn next(&mut self, position: &Position, history: &MoveHistory, margins: &Margins) -> Option<Move> {
        cpu::at_best(
            #[inline(always)]
            move || self.advance(position, history, margins),
        )
    }

    #[inline(always)]
    fn advance(&mut self, position: &Position, history: &MoveHistory, margins: &Margins) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.add_noisy(position, history);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some((mv, score)) = self.take_best() {
                let least_gain = -weighted(score, margins.sound_capture_per_score);
                if mv.promotion().is_none_or(|role| role == Role::Queen)
                    && gains_at_least(position, mv, self.least_gain.unwrap_or(least_gain))
                {
                    return Some(mv);
                }
                self.moves[self.losing] = Scored::new(mv, 0);
                self.losing += 1;
            }
            self.stage = Stage::Quiet;
            if let Some(context) = self.context {
                self.add_quiets(position, history, context, margins);
            }
        }
        if self.stage == Stage::Quiet {
            if self.context.is_some()
                && let Some((mv, _)) = self.take_best()
            {
                return Some(mv);
            }
            self.stage = Stage::BadNoisy;
            self.next = 0;
        }
        self.next += 1;
        self.moves[..self.losing].get(self.next - 1)?.mv()
    }

    #[inline(always)]
    fn add(&mut self, position: &Position, kinds: Kinds, score: impl Fn(Move) -> i32) {
        position.generate(kinds, Bitboard::FULL, &mut Scorer { moves: &mut self.moves, left_out: self.tt_move, score });
    }

    #[inline(always)]
    fn add_noisy(&mut self, position: &Position, history: &MoveHistory) {
        self.add(
            position,
            Kinds::Noisy,
            #[inline(always)]
            |mv| {
                let gain = position.captured(mv).map_or(0, worth) + mv.promotion().map_or(0, worth);
                8 * gain + history.noisy_score(position, mv) / 8
            },
        );
    }

    #[inline(always)]
    fn add_quiets(&mut self, position: &Position, history: &MoveHistory, context: Context, margins: &Margins) {
        let killer = self.killer;
        self.add(
            position,
            Kinds::Quiet,
            #[inline(always)]
            |mv| {
                let is_safe_check = context.checks.include(position, mv) & !context.threats.contains(mv.to());
                let score = history.quiet_score(Quiet::new(position, mv, &context), margins)
                    + margins.safe_check * i32::from(is_safe_check);
                if Some(mv) == killer { KILLER_SCORE } else { score >> 3 }
            },
        );
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        let rest = &mut self.moves[self.next..];
        let (first, best) = (*rest.first()?, Scored(rest.iter().fold(i32::MIN, |best, scored| best.max(scored.0))));
        // With no branch, this is quicker than finding the place to swap.
        for scored in rest {
            *scored = if *scored == best { first } else { *scored };
        }
        self.next += 1;
        Some((best.mv()?, best.0 >> 16))
    }
}
