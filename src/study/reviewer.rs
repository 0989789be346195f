//! Putting the engine to work on one position, or on one move.

use super::line::Line;
use super::{Appraisal, Cause, Eval, Mistake};
use crate::engine::{Budget, Candidate, Engine, Opponent, Stop};
use crate::rules::{Color, History, Move};

/// A stretch never fills it, and it is cleared for each.
const HASH_MEGABYTES: usize = 2;
const SHORTEST_LINE: usize = 6;
const LONGEST_LINE: usize = 12;
/// A gain of material is tried against so many defences, if they are within so many centipawns of the best.
const DEFENCES: usize = 3;
const AS_GOOD: i32 = 80;

/// How hard the engine works, in nodes, so that every device reaches the same verdicts.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The unit of a review. Most positions get less, and those whose verdict is in doubt get several times as much.
    pub review: u64,
    /// For the position on the analysis board.
    pub analysis: u64,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { review: 20_000, analysis: 8_000_000 }
    }
}

/// What became of one move that was tried.
#[derive(Clone, Debug)]
pub struct Trial {
    pub eval: Eval,
    pub mistake: Option<Mistake>,
    pub punishment: Option<Cause>,
}

pub struct Reviewer {
    engine: Engine,
    pub(super) effort: Effort,
    pub(super) threads: usize,
}

impl Appraisal {
    pub fn of(candidate: &Candidate, mover: Color) -> Appraisal {
        let line = [candidate.mv].into_iter().chain(candidate.continuation.iter().copied()).take(LONGEST_LINE);
        Appraisal { eval: Eval::of(candidate.score, mover), line: line.collect() }
    }

    /// For a position in which the game is over.
    pub fn at_end(game: &History) -> Option<Appraisal> {
        let winner = game.position().outcome()?.winner();
        Some(Appraisal { eval: winner.map_or(Eval::EVEN, |winner| Eval::Mate { winner, moves: 0 }), line: Vec::new() })
    }
}

/// Each method gives `None` if it was stopped, or if the engine could get no memory.
impl Reviewer {
    pub fn new(effort: Effort) -> Reviewer {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Reviewer { engine: Engine::wary().with_hash(HASH_MEGABYTES), effort, threads }
    }

    /// In place of one for each core. The results are the same.
    pub fn with_threads(self, threads: usize) -> Reviewer {
        Reviewer { threads, ..self }
    }

    fn search(&mut self, game: &History, budget: &Budget, stop: &Stop) -> Option<Appraisal> {
        let search = || {
            let ranked = self.engine.choose(game, budget, 1, stop).ok()?;
            Some(Appraisal::of(ranked.first()?, game.position().side_to_move()))
        };
        Appraisal::at_end(game).or_else(search).filter(|_| !stop.is_raised())
    }

    pub(super) fn appraise(&mut self, game: &History, nodes: u64, stop: &Stop) -> Option<Appraisal> {
        // The depth matters only where there is little to search, such as next to a mate.
        let mut appraisal = self.search(game, &Budget::new().nodes(nodes).depth(24), stop)?;
        // A search that runs out of nodes may have a move and no line, and a cause is read from the line.
        if (1..SHORTEST_LINE).contains(&appraisal.line.len()) {
            let mut ahead = game.clone();
            appraisal.line.iter().for_each(|&mv| ahead.play_unchecked(mv));
            let rest = self.search(&ahead, &Budget::new().nodes(nodes / 4).depth(SHORTEST_LINE as u32), stop)?;
            appraisal.line.extend(rest.line);
        }
        Some(appraisal)
    }

    pub(super) fn forget(&mut self) {
        self.engine.clear();
    }

    /// Whether every move but `best` leaves the mover's win% below `floor`. A glance rules most positions out.
    pub(super) fn stands_alone(&mut self, game: &History, best: Move, floor: f32, stop: &Stop) -> Option<bool> {
        let (position, legal) = (game.position(), game.position().legal_moves());
        let others: Vec<Move> = legal.iter().copied().filter(|&mv| mv != best).collect();
        for nodes in [self.effort.review / 8, self.effort.review] {
            let found = self.engine.search(game, &others, &Budget::new().nodes(nodes).depth(24), 1, stop, &mut |_| {});
            let rival = Appraisal::of(found.ok()?.candidates.first()?, position.side_to_move());
            if rival.eval.win_percent(position.side_to_move()) >= floor {
                return Some(false);
            }
        }
        Some(true)
    }

    /// With a cause whose gain of material has been tried against other defences. `None` if the move is no mistake.
    pub(super) fn mistake(
        &mut self,
        game: &History,
        played: Move,
        before: &Appraisal,
        after: &Appraisal,
        stop: &Stop,
    ) -> Option<Mistake> {
        let mut is_forced = |cause: &Cause| self.is_forced(game, played, cause, stop).unwrap_or(false);
        Mistake::checked(game.position(), played, before, after, &mut is_forced)
    }

    /// Whether each good answer to the cause's first move loses half of the material, at least.
    fn is_forced(&mut self, game: &History, played: Move, cause: &Cause, stop: &Stop) -> Option<bool> {
        let lead_in: Vec<Move> =
            (!cause.is_missed()).then_some(played).into_iter().chain([*cause.line.first()?]).collect();
        let mut ahead = game.clone();
        lead_in.iter().for_each(|&mv| ahead.play_unchecked(mv));
        let (defender, hero) = (ahead.position().side_to_move(), !ahead.position().side_to_move());
        let budget = Budget::new().nodes(self.effort.review * 3).depth(24);
        let defences = self.engine.choose(&ahead, &budget, DEFENCES, stop).ok()?;
        let lead = |defence: &Candidate| Eval::of(defence.score, defender).centipawns(defender);
        let Some(best) = defences.first().and_then(lead) else { return Some(true) };
        let mut good = defences.iter().filter(|it| lead(it).is_some_and(|lead| lead >= best - AS_GOOD));
        Some(good.all(|defence| {
            let moves = [&lead_in[..], &[defence.mv], &defence.continuation].concat();
            Line::new(game.position(), &moves).most_kept(hero) * 2 >= cause.material
        }))
    }

    /// For each of `moves`, the share of players of this rating who would choose it.
    pub(super) fn choice_shares(
        &mut self,
        game: &History,
        moves: [Move; 2],
        rating: u16,
        stop: &Stop,
    ) -> Option<[f32; 2]> {
        let shares = self.engine.choice_shares(game, rating, stop).ok()?;
        Some(moves.map(|mv| shares.iter().find(|(known, _)| *known == mv).map_or(0.0, |&(_, share)| share)))
    }

    /// Judges `mv` as the next move of `game`. `known` is that position's appraisal, if there is one.
    pub fn try_move(&mut self, game: &History, mv: Move, known: Option<Appraisal>, stop: &Stop) -> Option<Trial> {
        let (nodes, mut next) = (self.effort.review * 3, game.clone());
        next.play(mv).ok()?;
        let after = self.appraise(&next, nodes, stop)?;
        let before = known.or_else(|| self.appraise(game, nodes, stop))?;
        let mistake = self.mistake(game, mv, &before, &after, stop);
        let punishment = mistake.as_ref().and_then(|_| Cause::punishment(game.position(), mv, &before, &after));
        (!stop.is_raised()).then_some(Trial { eval: after.eval, mistake, punishment })
    }
}
