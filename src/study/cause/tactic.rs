//! How a line wins its material.

use super::Play;
use crate::engine::exchange::{gains_at_least, worth};
use crate::rules::{Role, attacks};
use crate::study::line::{Line, target};
use crate::study::motif::{self, Motif, Target};
use crate::study::phrase::{Phrase, Sentence};
use crate::study::terms;

/// The hero's first three moves may hold the idea.
const KEY_PLIES: [usize; 3] = [0, 2, 4];

/// Whether the phrase says that its first piece is won.
pub fn takes_outright(phrase: Phrase) -> bool {
    use Phrase::*;
    matches!(phrase, Hanging | Underdefended | IgnoredThreat | Unguarded | Uncovered | Combination)
}

/// An engine also lets material go when it has nothing better, or gets something for it. That is not a gain by force.
pub(super) fn is_forced(line: &Line, end: usize, gain: i32) -> bool {
    let hero = line.start().side_to_move();
    let last = (0..end)
        .step_by(2)
        .rfind(|&ply| line.taken(ply).is_some() || line.moves[ply].promotion().is_some())
        .unwrap_or(0);
    let is_quiet = |&ply: &usize| {
        let after = &line.positions[ply + 1];
        let threatens = !terms::threatened(after, hero).is_empty() || terms::mate_threat(after, hero).is_some();
        line.taken(ply).is_none()
            && !line.checks(ply)
            && !threatens
            && line.mover(ply).is_none_or(|it| it.role != Role::Pawn || !terms::is_ending(after))
    };
    let quiet_moves = (0..last).step_by(2).filter(is_quiet).count();
    // A threat leaves the defender more choice than a check or a capture does.
    let threats = (0..last).step_by(2).filter(|&ply| line.taken(ply).is_none() && !line.checks(ply)).count();
    if gain >= 2 * worth(Role::Pawn) {
        return quiet_moves <= 1 && (last <= 4 || threats <= 1 || line.moves[last].promotion().is_some());
    }
    let is_offered = |ply: usize| {
        ply > 0 && !line.retakes(ply) && line.taken(ply).is_some_and(|it| it.square == line.moves[ply - 1].to())
    };
    let declines =
        |ply: usize| line.taken(ply).is_none() && ply > 2 && line.taken(ply - 1).is_some() && !line.checks(ply - 1);
    quiet_moves == 0
        && (last <= 2 || (last <= 4 && threats == 0))
        && !(0..end).step_by(2).any(is_offered)
        && !(1..last).step_by(2).any(declines)
}

/// As [`of_line`], and with what the mistake itself did to allow it.
pub(super) fn of_mistake(play: &Play, end: usize, gain: i32) -> Option<(Sentence, usize)> {
    let (sentence, ply) = of_line(&play.line, end, gain)?;
    let is_capture = matches!(sentence.phrase, Phrase::Hanging | Phrase::Underdefended);
    if let Some(sentence) =
        in_between(play).filter(|_| is_capture || matches!(sentence.phrase, Phrase::Combination | Phrase::Sequence))
    {
        return Some((sentence, 0));
    }
    if !is_capture || play.is_missed {
        return Some((sentence, ply));
    }
    let (before, played, reply, lost) =
        (play.whole.start(), play.whole.moves[0], play.line.moves[0], sentence.pieces[0]);
    let phrase = if lost.square == played.destination() {
        if play.whole.taken(0).is_some() { Phrase::BadCapture } else { sentence.phrase }
    } else if terms::threatened(before, play.hero).contains(&lost) {
        Phrase::IgnoredThreat
    } else if attacks::between(reply.from(), reply.to()).contains(played.from()) {
        Phrase::Uncovered
    } else if terms::reach(before, played.from()).contains(lost.square)
        && !terms::reach(play.line.start(), played.destination()).contains(lost.square)
    {
        Phrase::Unguarded
    } else {
        sentence.phrase
    };
    Some((Sentence { phrase, ..sentence }, ply))
}

/// The idea by which the side to move wins `gain` centipawns in `end` half-moves, and the half-move that shows it.
pub fn of_line(line: &Line, end: usize, gain: i32) -> Option<(Sentence, usize)> {
    let at = |ply: usize| Some((idea(line, ply, end, gain)?, ply));
    let first = at(0).filter(|(it, _)| takes_outright(it.phrase));
    let later = || KEY_PLIES.into_iter().filter(|&ply| ply < end).find_map(at);
    first.or_else(|| promotion(line, end)).or_else(later).or_else(|| combination(line, end))
}

/// Whether winning the piece is a good part of `gain`.
fn matters(piece: Target, gain: i32) -> bool {
    2 * worth(piece.role) >= gain
}

fn idea(line: &Line, ply: usize, end: usize, gain: i32) -> Option<Sentence> {
    let (before, after, mv) = (&line.positions[ply], &line.positions[ply + 1], line.moves[ply]);
    let is_lost =
        |piece: Target| matters(piece, gain) && line.capture_of(piece.square, ply + 1).is_some_and(|at| at < end);
    let wins_enough = ply == 0 && gains_at_least(before, mv, (gain - worth(Role::Pawn)).max(gain * 2 / 3));
    let of_motif = |motif| match motif {
        Motif::Hanging(piece) => wins_enough.then(|| Phrase::Hanging.of([piece])),
        Motif::Underdefended(piece) => wins_enough.then(|| Phrase::Underdefended.of([piece])),
        Motif::Fork(pieces) => pieces.into_iter().any(is_lost).then(|| Phrase::Fork.of(pieces)),
        Motif::Pin { front, behind } => is_lost(front).then(|| Phrase::Pin.of([front, behind])),
        Motif::PinExploited { front, behind } => Some(Phrase::PinExploited.of([front, behind])),
        Motif::Skewer { front, behind } => is_lost(behind).then(|| Phrase::Skewer.of([front, behind])),
        Motif::Discovery { on, .. } => Some(Phrase::Discovery.of([on])),
    };
    let hero = before.side_to_move();
    let double_attack = || {
        let (old, new) = (terms::threatened(before, hero), terms::threatened(after, hero));
        let [one, other] = *new.into_iter().filter(|it| !old.contains(it)).collect::<Vec<_>>().first_chunk()?;
        let is_cashed = line.taken(ply + 2).is_some_and(|it| (it == one || it == other) && is_lost(it));
        is_cashed.then(|| Phrase::DoubleAttack.of([one, other]))
    };
    // A long line may go on to win more, but a piece that is simply taken is still its point.
    let free_piece = || {
        let piece = line.taken(0).filter(|_| ply == 0 && gains_at_least(before, mv, worth(Role::Knight)))?;
        let is_free = after.legal_moves().iter().all(|reply| reply.to() != mv.to());
        Some(if is_free { Phrase::Hanging } else { Phrase::Underdefended }.of([piece]))
    };
    // A threat is idle if the piece that makes it is simply taken.
    let stays = line.taken(ply + 1).is_none_or(|it| it.square != mv.destination());
    (motif::all(before, &line.moves[ply..]).into_iter().find_map(of_motif))
        .or_else(free_piece)
        .or_else(|| defender(line, ply).filter(|it| is_lost(it.pieces[1])))
        .or_else(|| trapped(line, ply).filter(|&piece| is_lost(piece)).map(|piece| Phrase::Trapped.of([piece])))
        .or_else(|| terms::mate_threat(after, hero).filter(|_| stays).map(|square| Phrase::MateThreat.on(square)))
        .or_else(double_attack)
}

/// What the first move threatens, if that is more than one move can meet. It says nothing of what is won.
pub(super) fn threat(line: &Line) -> Option<Sentence> {
    let ([before, after], first) = (line.positions.first_chunk()?, line.moves[0]);
    let [old, new] = [before, after].map(|it| terms::threatened(it, before.side_to_move()));
    let fresh: Vec<Target> = new.into_iter().filter(|it| !old.contains(it)).collect();
    let caught = trapped(line, 0).filter(|it| fresh.contains(it)).map(|piece| Phrase::Trapped.of([piece]));
    let both = || fresh.first_chunk::<2>().map(|&pieces| Phrase::DoubleAttack.of(pieces));
    caught.or_else(both).filter(|_| gains_at_least(before, first, 0))
}

/// A piece that the move threatens, and that has no safe move.
pub fn trapped(line: &Line, ply: usize) -> Option<Target> {
    let after = &line.positions[ply + 1];
    let legal = after.legal_moves();
    let is_caught = |piece: &Target| {
        let mut escapes = legal.iter().filter(|mv| mv.from() == piece.square);
        piece.role != Role::Pawn
            && !after.pinned().contains(piece.square)
            && escapes.all(|&mv| !gains_at_least(after, mv, -50))
    };
    terms::threatened(after, !after.side_to_move()).into_iter().find(is_caught)
}

/// The move gets rid of a defender, and the next takes what it defended.
fn defender(line: &Line, ply: usize) -> Option<Sentence> {
    let (before, [first, reply]) = (&line.positions[ply], *line.moves[ply..].first_chunk()?);
    let won = line.taken(ply + 2).filter(|won| target(before, won.square) == Some(*won) && won.square != reply.to())?;
    let guards = |piece: &Target| terms::reach(before, piece.square).contains(won.square);
    if line.retakes(ply + 3) && worth(won.role) <= worth(line.mover(ply + 2)?.role) && !line.retakes(ply + 4) {
        return None;
    }
    if let Some(guard) = line.taken(ply).filter(guards) {
        return Some(Phrase::DefenderTaken.of([guard, won]));
    }
    let guard = line.mover(ply + 1).filter(guards)?;
    if terms::reach(&line.positions[ply + 2], reply.destination()).contains(won.square) {
        None
    } else if line.retakes(ply + 1) {
        Some(Phrase::Overloaded.of([guard, won]))
    } else {
        let is_chased = terms::reach(&line.positions[ply + 1], first.destination()).contains(guard.square);
        is_chased.then(|| Phrase::DefenderChased.of([guard, won]))
    }
}

/// The expected capture can wait for a more forcing move.
fn in_between(play: &Play) -> Option<Sentence> {
    let (line, game) = (&play.line, if play.is_missed { play.rival } else { play.whole });
    let square = game.taken(0).map(|_| game.moves[0].to())?;
    let is_forcing = line.checks(0) || line.taken(0).is_some();
    let waiting = line.taken(2).filter(|it| it.square == square && line.moves[1].to() != square)?;
    (is_forcing && line.moves[0].to() != square).then(|| Phrase::InBetween.of([waiting]))
}

fn promotion(line: &Line, end: usize) -> Option<(Sentence, usize)> {
    let ply = (0..end).step_by(2).find(|&ply| line.moves[ply].promotion().is_some())?;
    Some((Phrase::Queens.of([line.origin(line.moves[ply].from(), ply)?]), 0))
}

/// With no plainer idea, the moves themselves, up to the capture that decides.
fn combination(line: &Line, end: usize) -> Option<(Sentence, usize)> {
    let value = |ply: usize| line.taken(ply).map_or(0, |it| worth(it.role));
    let profit = |ply: usize| {
        let back = if line.retakes(ply + 1) { value(ply + 1) } else { 0 };
        value(ply) - back - if line.retakes(ply) && !line.retakes(ply - 1) { value(ply - 1) } else { 0 }
    };
    let ply = (0..end).step_by(2).filter(|&ply| value(ply) > 0).max_by_key(|&ply| profit(ply))?;
    let won = line.taken(ply)?;
    let has_stayed = line.origin(won.square, ply) == Some(won);
    Some((if has_stayed { Phrase::Combination.of([won]) } else { Phrase::Sequence.on(won.square) }, ply))
}
