//! Finding puzzles in games between the levels.
//!
//! A game that is decided gives no more puzzles. So a move that loses is noted and taken back, and the
//! player makes the next of its favourites that keeps the game even.

use std::path::PathBuf;

use crate::engine::exchange::{gains_at_least, worth};
use crate::engine::{Budget, Candidate, Engine, Level, Opponent, Score, Stop};
use crate::lab::{Result, work};
use crate::puzzles::csv::Row;
use crate::puzzles::{Composer, Puzzle, Standard, Theme};
use crate::rules::{DrawRules, History, Move, Role};
use crate::study::motif;

const LEVELS: std::ops::RangeInclusive<u8> = 3..=7;
/// Every game goes through the first positions.
const FIRST_PLY: usize = 12;
const SCREENING_NODES: u64 = 1000;
const COMPOSING_NODES: u64 = 4000;
/// In the screening search's centipawns, for the side that answers a move: what wins, and the range of an even game.
const WINNING: i32 = 220;
const EVEN: std::ops::Range<i32> = -200..100;
/// The material that a winning answer has to lead to.
pub(super) const LEAST_GAIN: i32 = 150;
/// A quiet answer that scores this much may take longer to cash in than the screening search can see.
const CLEARLY_WINNING: i32 = 270;
/// Most losing moves just give a piece away. One in this many of those is looked into.
const GIFTS_PASSED_OVER: u8 = 16;

/// What is looked for.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum MiningMode {
    Any,
    /// Most hard puzzles come late in a game, and start with a quiet move.
    Hard,
    /// Combinations of three forcing moves, in uneven games.
    Long,
}

impl MiningMode {
    /// The half-moves that are mined.
    fn plies(self) -> std::ops::Range<usize> {
        if self == MiningMode::Any { FIRST_PLY..110 } else { 36..120 }
    }

    /// A search has less to find once the forcing moves have been tried.
    fn nodes(self, usual: u64) -> u64 {
        if self == MiningMode::Long { usual / 2 } else { usual }
    }

    /// The moves that a player considers in each position.
    fn favourites(self) -> usize {
        if self == MiningMode::Any { 4 } else { 6 }
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Where the batches go, outside the repository
    folder: PathBuf,
    /// How many batches there should be. Each one's number is its seed
    #[arg(long)]
    batches: u64,
    /// The number of the first batch, for going on after those that have been packed
    #[arg(long, default_value_t = 0)]
    from: u64,
    #[arg(long = "seam", value_name = "SEAM", value_enum, default_value_t = MiningMode::Any)]
    mode: MiningMode,
    /// Games in each batch
    #[arg(long, default_value_t = 50)]
    games: u32,
    #[arg(long, default_value_t = work::cores())]
    threads: usize,
}

fn batch_path(arguments: &Arguments, number: u64) -> PathBuf {
    let prefix = ["", "hard-", "long-"][arguments.mode as usize];
    arguments.folder.join(format!("{prefix}{number:05}.csv"))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let missing: Vec<u64> =
        (arguments.from..arguments.batches).filter(|&seed| !batch_path(arguments, seed).exists()).collect();
    let bar = work::progress(missing.len(), "batches");
    let make = |(): &mut (), &number: &u64| {
        let (mode, seed) = (arguments.mode, number | (arguments.mode as u64) << 32);
        let mut miner = Miner { mode, random: fastrand::Rng::with_seed(seed), engine: Engine::wary() };
        let mut found = Vec::new();
        for _ in 0..arguments.games {
            found.extend(if mode == MiningMode::Long { miner.play_uneven_game()? } else { miner.play_game()? });
        }
        let text: String = found.iter().map(|puzzle| Row::new("tm", puzzle.clone()).line()).collect();
        work::write(&batch_path(arguments, number), text.as_bytes())?;
        bar.inc(1);
        Ok(found.len())
    };
    let found: usize = work::parallel_map(&missing, arguments.threads, || Ok(()), make)?.iter().sum();
    bar.finish_and_clear();
    println!("Found {found} candidates in {} of {} batches", missing.len(), arguments.batches);
    Ok(())
}

/// A single move makes a puzzle only if its point is plain: it mates, or takes a piece for nothing.
pub fn has_a_point(puzzle: &Puzzle) -> bool {
    puzzle.solution().len() > 1 || puzzle.themes.has(Theme::MateIn1) || puzzle.themes.has(Theme::HangingPiece)
}

/// A short search's classification of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveClass {
    Even,
    Ahead,
    Poor,
    RefutedBy(Move),
}

pub(super) struct Miner {
    mode: MiningMode,
    pub random: fastrand::Rng,
    engine: Engine,
}

impl Miner {
    fn play_game(&mut self) -> Result<Vec<Puzzle>> {
        let mut player =
            || Level::new(self.random.u8(LEVELS)).map(|level| Engine::with_seed(level, self.random.u64(..)));
        let mut players = [player()?, player()?];
        let (mut game, mut found) = (History::default(), Vec::<Puzzle>::new());
        while game.moves().len() < self.mode.plies().end && game.outcome(DrawRules::Automatic).is_none() {
            let (is_screened, is_mined) =
                (game.moves().len() >= FIRST_PLY, self.mode.plies().contains(&game.moves().len()));
            let count = if is_screened { self.mode.favourites() } else { 1 };
            let mut tried = Vec::new();
            for favourite in players[game.moves().len() % 2].choose(&game, &Budget::new(), count, &Stop::new())? {
                let class = if is_screened { self.classify(&mut game, favourite.mv)? } else { MoveClass::Even };
                tried.push((favourite.mv, class));
                if !is_mined && class == MoveClass::Even {
                    break;
                }
            }
            // A threat that stays on the board would give the same puzzle move after move.
            let is_new = |answer| found.iter().all(|earlier| earlier.solution()[0] != answer);
            let refuted = |&(mv, class): &(Move, MoveClass)| match class {
                MoveClass::RefutedBy(answer) if is_new(answer) => Some((mv, answer)),
                _ => None,
            };
            let losing: Vec<(Move, Move)> = tried.iter().filter_map(refuted).collect();
            let first = |wanted| tried.iter().find(|&&(_, class)| class == wanted).map(|&(mv, _)| mv);
            let sound = first(MoveClass::Even).or(first(MoveClass::Ahead));
            let Some(next) = sound.map_or_else(|| self.fallback_move(&game), |mv| Ok(Some(mv)))? else { break };
            found.extend(self.longest_puzzle(&game, &losing)?);
            game.play_unchecked(next);
        }
        Ok(found)
    }

    fn search(&mut self, game: &History, nodes: u64) -> Result<Option<Candidate>> {
        Ok(self.engine.choose(game, &Budget::new().nodes(nodes).depth(12), 1, &Stop::new())?.pop())
    }

    pub fn classify(&mut self, game: &mut History, mv: Move) -> Result<MoveClass> {
        game.play_unchecked(mv);
        let (answer, posed) = (self.search(game, self.mode.nodes(SCREENING_NODES))?, *game.position());
        game.undo();
        let Some(answer) = answer else { return Ok(MoveClass::Poor) };
        let (line, solver) = ([&[answer.mv], &answer.continuation[..]].concat(), posed.side_to_move());
        let gain = || motif::material_after(&posed, &line, solver) - motif::material(&posed, solver);
        Ok(match answer.score {
            Score::Mate(1..) => MoveClass::RefutedBy(answer.mv),
            Score::Centipawns(WINNING..) if gain() >= LEAST_GAIN => MoveClass::RefutedBy(answer.mv),
            Score::Centipawns(CLEARLY_WINNING..)
                if self.mode == MiningMode::Hard && posed.captured(answer.mv).is_none() =>
            {
                MoveClass::RefutedBy(answer.mv)
            }
            Score::Centipawns(lead) if lead >= EVEN.end => MoveClass::Poor,
            Score::Centipawns(lead) if EVEN.contains(&lead) => MoveClass::Even,
            _ => MoveClass::Ahead,
        })
    }

    /// A move that does not lose, for a player that has seen none.
    fn fallback_move(&mut self, game: &History) -> Result<Option<Move>> {
        let holds = |score: Score| matches!(-score, Score::Mate(..0) | Score::Centipawns(..WINNING));
        Ok(self.search(game, 2 * SCREENING_NODES)?.filter(|best| holds(best.score)).map(|best| best.mv))
    }

    pub fn longest_puzzle(&mut self, game: &History, losing: &[(Move, Move)]) -> Result<Option<Puzzle>> {
        let (budget, stop) = (Budget::new().nodes(self.mode.nodes(COMPOSING_NODES)).depth(16), Stop::new());
        let mut composer = Composer { engine: &mut self.engine, budget, standard: Standard::OnlyWin, stop: &stop };
        let mut puzzles = Vec::new();
        for &(mv, answer) in losing {
            let posed = game.position().play_unchecked(mv);
            let is_gift =
                gains_at_least(&posed, answer, 2 * worth(Role::Pawn)) && !motif::is_mate(&posed.play_unchecked(answer));
            if !is_gift
                || self.mode == MiningMode::Long
                || (self.mode == MiningMode::Any && self.random.u8(..GIFTS_PASSED_OVER) == 0)
            {
                puzzles.extend(composer.compose(game.position(), mv)?.filter(has_a_point));
            }
        }
        Ok(puzzles.into_iter().max_by_key(|puzzle| puzzle.moves().len()))
    }
}
