//! The thread on which opponents think.

use super::Opponents;
use crate::engine::external::External;
use crate::engine::{Budget, Engine, Level, Opponent, Score, Stop};
use crate::game::Machine;
use crate::job::{Job, JobContext, Waker, Worker};
use crate::profile::Rating;
use crate::rules;
use crate::study::repertoire::{Family, Repertoire};
use crate::text::translatable;
use crate::variants::{self, History, Move};

/// Enough for two players and the adviser to keep what they have learned.
const OPPONENTS_KEPT: usize = 3;

/// A move that is known to be legal.
pub struct Best {
    pub mv: Move,
    pub score: Score,
    /// If it was asked for: the share of the level's players who would not choose the likeliest move.
    pub doubt: Option<f32>,
}

/// What a level does besides finding a move.
#[derive(Default)]
pub struct Manner {
    pub opening: Option<Family>,
    pub weighs_doubt: bool,
}

/// The error says why there is no move.
pub type Answer = Result<Best, String>;

pub enum Thought {
    /// Another engine's program is loaded, and its search begins.
    Begun,
    Done(Answer),
}

impl Job<Thought> {
    /// `None` while there is no news.
    pub(super) fn news(&mut self) -> Option<Thought> {
        self.next_event().or_else(|| self.has_failed().then(|| Thought::Done(Err(translatable("it crashed").into()))))
    }

    /// For the built-in engine, which sends nothing else. `None` while it is thinking.
    pub(super) fn answer(&mut self) -> Option<Answer> {
        if let Thought::Done(answer) = self.news()? { Some(answer) } else { None }
    }
}

struct Roster {
    make: Opponents,
    /// For the other games.
    random: fastrand::Rng,
    /// The last to be asked comes first.
    kept: Vec<(Machine, Box<dyn Opponent>)>,
    repertoire: Option<(Family, Repertoire)>,
    /// For its move-choice network.
    observer: Option<Engine>,
}

impl Roster {
    fn book_move(&mut self, game: &rules::History, family: Family) -> Option<Best> {
        self.repertoire.take_if(|(known, _)| *known != family);
        let (_, repertoire) = self.repertoire.get_or_insert_with(|| (family.clone(), Repertoire::of(&family)));
        let mv = repertoire.choose(game.position(), &mut self.random)?;
        Some(Best { mv: mv.into(), score: Score::Centipawns(0), doubt: None })
    }

    /// Nobody doubts about taking back.
    fn doubt(&mut self, game: &rules::History, level: Level, best: &Best, stop: &Stop) -> Option<f32> {
        if let ([.., before, _], [.., last]) = (game.positions(), game.moves())
            && before.captured(*last).is_some()
            && best.mv.to() == last.to().into()
        {
            return Some(0.0);
        }
        let observer = self.observer.get_or_insert_with(|| Engine::new(Level::WEAKEST));
        let shares = observer.choice_shares(game, Rating::of_level(level), stop).ok()?;
        Some(1.0 - shares.into_iter().map(|(_, share)| share).fold(0.0, f32::max))
    }

    fn consult(
        &mut self,
        machine: Machine,
        game: &rules::History,
        budget: &Budget,
        job: &JobContext<Thought>,
    ) -> Answer {
        // It is taken out of the list, so that one that panics is made afresh the next time.
        let mut opponent = match (self.kept.iter().position(|(known, _)| *known == machine), &machine) {
            (Some(index), _) => self.kept.remove(index).1,
            (None, Machine::BuiltIn(level)) => (self.make)(*level),
            (None, Machine::Other(program)) => Box::new(External::new(&program.path)),
        };
        let answer = consult(opponent.as_mut(), &machine, game, budget, job);
        self.kept.insert(0, (machine, opponent));
        self.kept.truncate(OPPONENTS_KEPT);
        answer
    }
}

pub struct Thinker(Worker<Roster>);

impl Thinker {
    pub fn new(make: Opponents, random: fastrand::Rng, wake: Waker) -> Thinker {
        Thinker(Worker::with_state("thinker", wake, || Roster {
            make,
            random,
            kept: Vec::new(),
            repertoire: None,
            observer: None,
        }))
    }

    /// Dropping the job stops the search, and nothing can receive its answer after.
    pub fn ask(&mut self, machine: Machine, game: &History, budget: Budget, manner: Manner) -> Job<Thought> {
        let game = game.clone();
        self.0.run(move |job, roster| {
            if job.stop().is_raised() {
                return;
            }
            let Some(game) = game.chess() else {
                return job.send(Thought::Done(search(&machine, &game, &budget, roster.random.u64(..), job)));
            };
            let level = if let Machine::BuiltIn(level) = machine { Some(level) } else { None };
            let from_book = level.and(manner.opening).and_then(|family| roster.book_move(&game, family));
            let mut answer = from_book.map_or_else(|| roster.consult(machine, &game, &budget, job), Ok);
            if let (Ok(best), Some(level), true) = (&mut answer, level, manner.weighs_doubt) {
                best.doubt = roster.doubt(&game, level, best, job.stop());
            }
            job.send(Thought::Done(answer));
        })
    }
}

/// In the other games, any machine but one of their levels stands for the strongest.
fn search(machine: &Machine, game: &History, budget: &Budget, seed: u64, job: &JobContext<Thought>) -> Answer {
    let level = if let Machine::BuiltIn(level) = machine { variants::Level::new(level.number()) } else { None };
    let choice = variants::choose(game, level.unwrap_or(variants::Level::TOP), budget, seed, job.stop());
    choice
        .map(|choice| Best { mv: choice.mv, score: choice.score, doubt: None })
        .ok_or(translatable("it gave no move").into())
}

fn consult(
    opponent: &mut dyn Opponent,
    machine: &Machine,
    game: &rules::History,
    budget: &Budget,
    job: &JobContext<Thought>,
) -> Answer {
    let prepared = match machine {
        Machine::BuiltIn(_) => Ok(()),
        Machine::Other(_) => opponent.prepare(game, job.stop()).map(|()| job.send(Thought::Begun)),
    };
    let ranked = prepared.and_then(|()| opponent.choose(game, budget, 1, job.stop()));
    let ranked = ranked.map_err(|error| match machine {
        Machine::BuiltIn(_) => error.to_string(),
        Machine::Other(program) => format!("{}: {error}", program.name.as_str()),
    })?;
    let best = ranked.into_iter().next().ok_or(translatable("it gave no move"))?;
    game.position().play(best.mv).map_err(|error| error.to_string())?;
    Ok(Best { mv: best.mv.into(), score: best.score, doubt: None })
}
