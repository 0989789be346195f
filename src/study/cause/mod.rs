//! Why a move was bad. The refutation and the better line are followed and compared, each finding is weighed in
//! centipawns, and the heaviest is the cause.

mod finish;
mod own_move;
mod plan;
pub(crate) mod tactic;

use super::line::Line;
use super::marks::{Mark, Pen};
use super::motif::Target;
use super::phrase::{Phrase, Sentence};
use super::{Appraisal, Eval, terms};
use crate::engine::exchange::worth;
use crate::rules::{Color, Move, Position, Role, Square};

/// Half-moves of a line that are shown, unless it pays off at another time.
pub const SHOWN_LINE: usize = 6;
/// A finding has to account for one part in so many of the loss, within these two bounds.
const LEAST_SHARE: i32 = 6;
const LEAST_WEIGHT: i32 = 45;
const ENOUGH_WEIGHT: i32 = 70;
/// In centipawns: a lead that wins an ending, and one that leaves it level.
const WON: i32 = 200;
const LEVEL: i32 = 60;
/// With such a lead, the evaluation says little about what a move costs.
const DECIDED: i32 = 600;
/// After more half-moves than this, the defender has too many choices for the exact price to be sure.
const SURE_PRICE: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    /// What happens, with its pieces and squares.
    pub detail: Sentence,
    /// What it comes to, if the detail does not say.
    pub price: Option<Sentence>,
    /// The material that changes hands by the end of `line`, in centipawns.
    pub material: i32,
    /// From the position before the move if the cause is a missed one, and else from the one after it.
    pub line: Vec<Move>,
}

impl Cause {
    /// `None` if nothing in the two lines accounts for the loss.
    pub fn of(position: &Position, played: Move, before: &Appraisal, after: &Appraisal) -> Option<Cause> {
        Cause::checked(position, played, before, after, &mut |_| true)
    }

    /// As [`Cause::of`], but a gain of material counts only if `is_forced` says that no defence avoids it.
    pub fn checked(
        position: &Position,
        played: Move,
        before: &Appraisal,
        after: &Appraisal,
        is_forced: &mut dyn FnMut(&Cause) -> bool,
    ) -> Option<Cause> {
        let (us, [best, game]) = (position.side_to_move(), lines(position, played, before, after)?);
        let [was, is] = [before, after].map(|it| lead(it.eval, us));
        let [allowed, missed] = Play::both(&best, &game);
        if let Some(cause) = finish::mate_or_draw(&allowed, &missed, before.eval, after.eval) {
            return Some(cause);
        }

        let loss = was - is;
        let mut findings = own_move::findings(&game, &best, was >= WON / 2 && is <= LEVEL);
        for play in [&allowed, &missed].into_iter().filter(|play| !play.line.moves.is_empty()) {
            let is_decided = was.abs().max(is.abs()) >= DECIDED;
            findings.extend(material(play, loss, is_decided).or_else(|| early_material(play, loss, is_decided)));
            findings.extend(plan::findings(play));
            findings.extend(tactic::threat(&play.line).map(|it| play.finding(ENOUGH_WEIGHT, it, 0)));
        }
        let result = match (was, is) {
            _ if !terms::is_ending(&game.positions[game.settled(2)]) => None,
            (WON.., _) if is.abs() <= LEVEL => Some((Phrase::WinSlips, Phrase::WinGone)),
            _ if was.abs() <= LEVEL && is <= -WON => Some((Phrase::DrawSlips, Phrase::DrawGone)),
            _ => None,
        };
        // In an ending, a small thing can decide the game.
        let least = if terms::is_ending(position) {
            LEAST_WEIGHT
        } else {
            (loss / LEAST_SHARE).clamp(LEAST_WEIGHT, ENOUGH_WEIGHT)
        };
        // A pawn does not explain a collapse.
        findings.retain(|it| it.cause.material == 0 || terms::is_ending(position) || it.weight >= loss / LEAST_SHARE);
        findings.sort_by_key(|it| std::cmp::Reverse(it.weight));
        match findings.into_iter().find(|it| it.weight >= least && (it.cause.material == 0 || is_forced(&it.cause))) {
            Some(Finding { cause, .. }) => Some(Cause { price: cause.price.or(result.map(|it| it.1.into())), ..cause }),
            None => Some(allowed.cause(result?.0.on(played.destination()), 0)),
        }
    }

    /// The mate, stalemate or loss of material that the move allows, whatever else it misses.
    pub fn punishment(position: &Position, played: Move, before: &Appraisal, after: &Appraisal) -> Option<Cause> {
        let [best, game] = lines(position, played, before, after)?;
        let [allowed, missed] = Play::both(&best, &game);
        let finish = finish::mate_or_draw(&allowed, &missed, before.eval, after.eval).filter(|it| !it.is_missed());
        finish.or_else(|| Some(material(&allowed, 0, true)?.cause))
    }

    /// For the position that its line starts from: the first move, and the pieces that this move is about.
    pub fn marks(&self, pen: Pen) -> Vec<Mark> {
        let Some(&first) = self.line.first() else { return Vec::new() };
        let is_at_once = !self.detail.moves.contains(' ');
        let squares = self
            .detail
            .pieces
            .iter()
            .map(|it| it.square)
            .filter(|&it| is_at_once && it != first.to() && it != first.from());
        [Mark::arrow(pen, first)]
            .into_iter()
            .chain(squares.map(|square| Mark { pen, from: square, to: square }))
            .collect()
    }

    pub fn is_missed(&self) -> bool {
        self.detail.is_missed
    }

    pub fn kind(&self) -> &'static str {
        self.detail.phrase.kind()
    }

    pub fn squares(&self) -> Vec<Square> {
        self.detail.pieces.iter().map(|piece| piece.square).chain(self.detail.square).collect()
    }

    pub fn sentences(&self) -> impl Iterator<Item = &Sentence> {
        [&self.detail].into_iter().chain(&self.price)
    }
}

/// The better line and the game's, both from `position`.
fn lines(position: &Position, played: Move, before: &Appraisal, after: &Appraisal) -> Option<[Line; 2]> {
    let (best, game) = (Line::new(position, &before.line), Line::new(position, &[&[played], &after.line[..]].concat()));
    (!before.line.is_empty() && best.moves.first() == before.line.first() && game.moves.first() == Some(&played))
        .then_some([best, game])
}

/// In centipawns, within the range that still changes a side's chances.
fn lead(eval: Eval, color: Color) -> i32 {
    eval.centipawns(color).unwrap_or(if eval.mate_by(color).is_some() { 1000 } else { -1000 }).clamp(-1000, 1000)
}

struct Finding {
    weight: i32,
    cause: Cause,
}

/// One of the two lines, as the side that gains by it sees it.
struct Play<'a> {
    hero: Color,
    /// From the hero's first move.
    line: Line,
    /// This line and the other one, both from the position before the mistake.
    whole: &'a Line,
    rival: &'a Line,
    is_missed: bool,
}

impl<'a> Play<'a> {
    /// What was allowed, and what was missed.
    fn both(best: &'a Line, game: &'a Line) -> [Play<'a>; 2] {
        let us = best.start().side_to_move();
        [
            Play { hero: !us, line: game.from(1), whole: game, rival: best, is_missed: false },
            Play { hero: us, line: best.clone(), whole: best, rival: game, is_missed: true },
        ]
    }

    /// The half-moves of `whole` that come before `line`.
    fn lead_in(&self) -> usize {
        usize::from(!self.is_missed)
    }

    /// The sentence names the moves up to the one at `ply`.
    fn cause(&self, sentence: Sentence, ply: usize) -> Cause {
        let until = |count: usize| &self.line.moves[..count.min(self.line.moves.len())];
        let detail = sentence.with_moves(self.line.start(), until(ply + 1)).missed(self.is_missed);
        Cause { detail, price: None, material: 0, line: until(self.line.settled(SHOWN_LINE.max(ply + 1))).to_vec() }
    }

    fn finding(&self, weight: i32, sentence: Sentence, ply: usize) -> Finding {
        Finding { weight, cause: self.cause(sentence, ply) }
    }
}

/// Material that the hero wins in this line, and not in the other.
fn material(play: &Play, loss: i32, is_decided: bool) -> Option<Finding> {
    let (pawn, lead_in) = (worth(Role::Pawn), play.lead_in());
    let payoff = play.whole.payoff(play.hero)?;
    // A piece that the game's move took for good has not been missed, though the better line takes it later.
    let is_had = |piece: &Target| {
        let is_won_later = play.whole.capture_of(piece.square, 0).is_some_and(|ply| (1..payoff.ply).contains(&ply));
        play.is_missed && !play.rival.retakes(1) && is_won_later
    };
    let had = play.rival.taken(0).filter(is_had).map_or(0, |piece| worth(piece.role));
    let cost = (payoff.gain - had).min(play.whole.gain(play.hero).max(payoff.gain) - play.rival.gain(play.hero));
    // Material that the evaluation does not reflect has been paid for.
    if cost < pawn * 3 / 4 || payoff.ply <= lead_in || (!is_decided && cost > 2 * loss + 2 * pawn) {
        return None;
    }
    // What both moves take is not what sets them apart.
    let takes_it_too = play.is_missed && play.rival.taken(0).is_some() && play.rival.taken(0) == play.whole.taken(0);
    if takes_it_too && play.rival.retakes(1) == play.whole.retakes(1) && payoff.ply <= play.whole.settled(1) {
        return None;
    }
    let end = payoff.ply - lead_in;
    let is_plain = tactic::is_forced(&play.line, end, payoff.gain);
    if !is_plain && cost < 2 * pawn {
        return None;
    }
    let (sentence, ply) = tactic::of_mistake(play, end, payoff.gain)?;
    // A queen that is "won" for a rook and a pawn is better left to the price.
    let is_overstated =
        |piece: &&Target| sentence.phrase == Phrase::Combination && worth(piece.role) > payoff.gain + 2 * pawn;
    let sentence =
        sentence.pieces.first().filter(is_overstated).map(|it| Phrase::Sequence.on(it.square)).unwrap_or(sentence);
    let stake = if end <= SURE_PRICE { play.whole.stake(payoff.ply, play.hero) } else { Phrase::Material };
    let named = sentence.pieces.first().map(|piece| worth(piece.role));
    let is_said = sentence.phrase == Phrase::Queens
        || (tactic::takes_outright(sentence.phrase)
            && named.is_some_and(|it| (it..it + 3 * pawn).contains(&payoff.gain)));
    let cause = Cause {
        price: (!is_said).then(|| Sentence::from(stake).missed(play.is_missed)),
        material: payoff.gain,
        line: play.line.moves[..end.max(ply + 1)].to_vec(),
        ..play.cause(sentence, ply)
    };
    // The longer a gain takes, the likelier it is a result of the real cause.
    let percent = [150, 150, 150, 140, 130, 100, 90, 60, 50].get(end).copied().unwrap_or(40);
    Some(Finding {
        weight: if is_plain { cost * percent / 100 } else { ENOUGH_WEIGHT.max(loss / LEAST_SHARE).min(cost) },
        cause,
    })
}

/// A piece that falls at once, in lines whose later trades blur the count.
fn early_material(play: &Play, loss: i32, is_decided: bool) -> Option<Finding> {
    let early = |line: &Line| Line::new(line.start(), &line.moves[..line.settled(3)]);
    let (whole, rival) = (early(play.whole), early(play.rival));
    let line =
        Some(whole.from(play.lead_in())).filter(|it| it.taken(0).is_some_and(|piece| piece.role != Role::Pawn))?;
    let found = material(&Play { line, whole: &whole, rival: &rival, ..*play }, loss, is_decided)?;
    (2 * play.whole.gain(play.hero) >= found.cause.material).then_some(found)
}
