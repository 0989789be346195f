//! Choosing moves as people do.
//!
//! A small network, fitted to rated games, says how natural each move looks to a player of some
//! rating. The search then weighs that liking against what it can calculate at the level's depth.

pub(crate) mod cues;
pub(crate) mod model;
mod tactics;

use std::cmp::Reverse;

use super::level::Character;
use super::search::{Impression, RootMove};
use super::value::PER_CENTIPAWN;
use crate::rules::{History, Move};
use cues::{Cues, Pace};

/// A move less likely than the likeliest by this power of e is not noticed, and so never played.
const UNNOTICED: f32 = 6.5;
/// The most that chance adds to a liking, in the same units. It keeps out the rare absurd move.
const LUCKIEST: f32 = 4.5;
/// A move liked by this much more than any other is obvious, and chance has no say.
const OBVIOUS: f32 = 3.5;
/// Until this move nobody has more than this focus, so that openings vary.
const OPENING_MOVES: u32 = 3;
const OPENING_FOCUS: f32 = 0.8;

/// Gumbel noise: adding it to each liking and taking the best samples the moves by their likings.
pub(super) fn whim(random: &mut fastrand::Rng) -> f32 {
    // The system's own logarithm may round differently from one device to another.
    (-libm::logf(-libm::logf(random.f32().max(f32::MIN_POSITIVE)))).min(LUCKIEST)
}

/// Those of `allowed` that the player notices, at least `count` of them, with the favourite first.
pub(super) fn noticed_moves(
    game: &History,
    impressions: &[Impression],
    allowed: &[Move],
    count: usize,
    character: &Character,
    random: &mut fastrand::Rng,
) -> Vec<RootMove> {
    let position = game.position();
    let likings = model::EMBEDDED.likings(&Cues::of(game, impressions, Pace::Thoughtful), character.rating);
    let focus =
        if position.move_number() <= OPENING_MOVES { character.focus.min(OPENING_FOCUS) } else { character.focus };
    let legal = position.legal_moves();
    let mut moves: Vec<(Move, f32)> =
        legal.iter().copied().zip(likings).filter(|(mv, _)| allowed.contains(mv)).collect();
    moves.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let top = moves.first().map_or(0.0, |&(_, liking)| liking);
    let chance = if moves.get(1).is_some_and(|&(_, liking)| top - liking < OBVIOUS) { 1.0 } else { 0.0 };
    let reach = UNNOTICED / character.focus.min(1.0);
    moves.truncate(moves.partition_point(|&(_, liking)| top - liking < reach).max(count));

    let per_liking = (character.impulse * PER_CENTIPAWN) as f32;
    let mut bias = |liking: f32| (per_liking * (focus * (liking - top).max(-reach) + chance * whim(random))) as i32;
    let mut biased: Vec<(Move, i32)> = moves.into_iter().map(|(mv, liking)| (mv, bias(liking))).collect();
    biased.sort_by_key(|&(_, bias)| Reverse(bias));
    if character.depth == 0 {
        biased.truncate(count);
    }
    biased.into_iter().map(|(mv, bias)| RootMove::new(mv, bias)).collect()
}
