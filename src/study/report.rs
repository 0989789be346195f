//! What a review has to tell a player about each move. It is worked out from the stored review, and is not stored.

use std::collections::HashMap;

use super::crew::STRETCH;
use super::judgement::loss;
use super::phrase::{Phrase, Sentence};
use super::{Mistake, Praise, Review, Reviewer, motif, openings, praise};
use crate::engine::Stop;
use crate::rules::pgn::{NodeId, Tags, Tree};
use crate::rules::{ByColor, Color, History, Move};

pub const USUAL_RATING: u16 = 1500;
/// Shares of the players at one rating who would choose a move.
const USUAL: f32 = 0.2;
const FINDABLE: f32 = 0.15;
const HARD: f32 = 0.04;
/// In points of win%: what every other move has to lose for one to be the only move, and what a sacrifice may.
const ONLY_GAP: f32 = 15.0;
const SOUND: f32 = 2.0;
/// A chance or a danger that comes up again within so many half-moves is the same one.
const RECURRENCE: usize = 6;
/// In centipawns. One that is worth this much more than it was is explained afresh.
const HIGHER_STAKE: i32 = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Praised(Praise),
    Faulted(Box<Fault>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub mistake: Mistake,
    /// In points of win%.
    pub loss: f32,
    /// The share of players at the mover's rating who would find the better move.
    pub findability: f32,
    /// It lets the same thing pass as one of the mover's last moves did.
    pub is_repeat: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub verdict: Verdict,
    /// What the move does, or why it is bad.
    pub sentences: Vec<Sentence>,
    /// How players of the mover's rating fare here, if that stands out.
    pub peers: Option<Sentence>,
}

/// A note for each half-move but a null move.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub notes: Vec<Option<Note>>,
}

impl Fault {
    pub fn is_findable(&self) -> bool {
        self.findability >= FINDABLE
    }
}

impl Note {
    pub fn fault(&self) -> Option<&Fault> {
        if let Verdict::Faulted(fault) = &self.verdict { Some(fault) } else { None }
    }

    pub fn word(&self) -> &'static str {
        match &self.verdict {
            Verdict::Praised(praise) => praise.word(),
            Verdict::Faulted(fault) => ["inaccuracy", "mistake", "blunder"][fault.mistake.judgement as usize],
        }
    }
}

impl Report {
    pub fn note(&self, ply: usize) -> Option<&Note> {
        self.notes.get(ply)?.as_ref()
    }

    pub fn faults(&self) -> impl DoubleEndedIterator<Item = (usize, &Fault)> {
        (0..self.notes.len()).filter_map(|ply| Some((ply, self.note(ply)?.fault()?)))
    }
}

/// Each player's own, or else the other's, or else `otherwise`.
pub fn ratings(tags: &Tags, otherwise: u16) -> ByColor<u16> {
    let tagged = |color| {
        tags.known(if color == Color::White { "WhiteElo" } else { "BlackElo" })?
            .parse()
            .ok()
            .filter(|it| (100..4000).contains(it))
    };
    ByColor::from_fn(|color| tagged(color).or(tagged(!color)).unwrap_or(otherwise))
}

/// By the side, whether it is a chance or a danger, and the move that takes it.
type Sightings = HashMap<(Color, bool, Move), Sighting>;

#[derive(Clone, Copy)]
struct Sighting {
    /// The number of the move at which it first came up.
    since: u32,
    /// The half-move at which it last did.
    last: usize,
    count: u32,
    /// What was at stake at first, in centipawns.
    material: i32,
}

/// What the engine has to say of one move, whatever came before it.
enum Finding {
    NullMove,
    Praised(Note),
    Faulted {
        fault: Box<Fault>,
        /// The share of such players who would make it.
        slip: f32,
    },
}

impl Reviewer {
    pub fn report(&mut self, tree: &Tree, review: &Review, ratings: ByColor<u16>, stop: &Stop) -> Option<Report> {
        let ids: Vec<NodeId> = tree.mainline().collect();
        let plies: Vec<usize> = (0..review.steps().len()).collect();
        let examine =
            |reviewer: &mut Reviewer, ply: usize| reviewer.examine(&tree.history(ids[ply]), review, ply, ratings, stop);
        let findings = self.share_out(&plies.chunks(STRETCH).collect::<Vec<_>>(), &mut |_| {}, examine)?;

        let mut seen = Sightings::new();
        let note = |(ply, finding)| match finding {
            Finding::NullMove => None,
            Finding::Praised(note) => Some(note),
            Finding::Faulted { mut fault, slip } => {
                let position = tree.position(ids[ply]);
                let us = position.side_to_move();
                let again = recurrence(&mut seen, &fault.mistake, us, ply, position.move_number());
                fault.is_repeat = again.is_some();
                let peers =
                    peers(&fault, slip).map(|phrase| phrase.counting([u32::from(ratings[us] + 50) / 100 * 100, 0]));
                let sentences = again.map_or_else(|| fault.mistake.sentences(position), |again| vec![again]);
                Some(Note { verdict: Verdict::Faulted(fault), sentences, peers })
            }
        };
        (!stop.is_raised()).then(|| Report { notes: findings.into_iter().enumerate().map(note).collect() })
    }

    fn examine(
        &mut self,
        game: &History,
        review: &Review,
        ply: usize,
        ratings: ByColor<u16>,
        stop: &Stop,
    ) -> Option<Finding> {
        let Some(played) = review.steps()[ply].as_move() else { return Some(Finding::NullMove) };
        let (before, after, us) = (review.appraisal(ply)?, review.appraisal(ply + 1)?, game.position().side_to_move());
        let Some(mistake) = self.mistake(game, played, before, after, stop) else {
            return self.praise(game, played, review, ply, stop).map(Finding::Praised);
        };
        let [slip, findability] = self.choice_shares(game, [played, mistake.better], ratings[us], stop)?;
        let fault = Fault { mistake, loss: loss(before.eval, after.eval, us), findability, is_repeat: false };
        Some(Finding::Faulted { fault: Box::new(fault), slip })
    }

    fn praise(&mut self, game: &History, played: Move, review: &Review, ply: usize, stop: &Stop) -> Option<Note> {
        let (position, before, after) = (game.position(), review.appraisal(ply)?, review.appraisal(ply + 1)?);
        let (us, is_best) = (position.side_to_move(), before.line.first() == Some(&played));
        let last = game.moves().last().zip(game.positions().iter().rev().nth(1));
        let retakes = last.is_some_and(|(mv, earlier)| earlier.captured(*mv).is_some() && mv.to() == played.to());
        let purpose = praise::purpose(position, played, retakes, before, after);
        let (next, chances) = (position.play_unchecked(played), after.eval.win_percent(us));
        let is_sound = (is_best || loss(before.eval, after.eval, us) <= SOUND) && chances >= 45.0;
        // Giving a piece away is no feat in a game that anything wins.
        let offered = praise::offered(position, played)
            .filter(|_| is_sound && (chances < 90.0 || after.eval.mate_by(us).is_some()));
        let is_obvious = retakes
            || position.count_legal_moves() <= 2
            || motif::is_mate(&next)
            || purpose.as_ref().is_some_and(|it| it.phrase == Phrase::Wins);

        let (praise, reason) = if openings::is_in_book(&next) {
            (Praise::Book, None)
        } else if let Some(piece) = offered {
            (Praise::Sacrifice, Some(Phrase::Sacrifices.of([piece])))
        } else if is_best
            && !is_obvious
            && chances >= 30.0
            && self.stands_alone(game, played, chances - ONLY_GAP, stop)?
        {
            (Praise::Only, Some(Phrase::OnlyGood.into()))
        } else {
            (if is_best || motif::is_mate(&next) { Praise::Best } else { Praise::Good }, None)
        };
        Some(Note {
            verdict: Verdict::Praised(praise),
            sentences: purpose.into_iter().chain(reason).collect(),
            peers: None,
        })
    }
}

/// What to say of other players at that rating.
fn peers(fault: &Fault, slip: f32) -> Option<Phrase> {
    match (slip, fault.findability) {
        _ if fault.is_repeat => None,
        (USUAL.., find) if slip > find => Some(Phrase::UsualSlip),
        (_, FINDABLE..) => Some(Phrase::Findable),
        // Where the move itself does the harm, any sound move would have done.
        (_, ..HARD) if fault.mistake.cause.as_ref().is_none_or(|cause| cause.is_missed()) => Some(Phrase::HardToFind),
        _ => None,
    }
}

/// What to say in place of a cause that has just been given.
fn recurrence(seen: &mut Sightings, mistake: &Mistake, us: Color, ply: usize, number: u32) -> Option<Sentence> {
    let cause = mistake.cause.as_ref()?;
    let first = Sighting { since: number, last: ply, count: 0, material: cause.material };
    let sighting = seen.entry((us, cause.is_missed(), *cause.line.first()?)).or_insert(first);
    if ply - sighting.last > RECURRENCE || cause.material >= sighting.material + HIGHER_STAKE {
        *sighting = first;
    }
    (sighting.last, sighting.count) = (ply, sighting.count + 1);
    let Sighting { since, count, .. } = *sighting;
    // A new piece that is put in the way of the same capture is a new mistake.
    let is_same = count > 1 && !matches!(cause.detail.phrase, Phrase::BadCapture | Phrase::Stalemates);
    is_same.then(|| Phrase::Again.counting([count, since]).missed(cause.is_missed()))
}
