//! Touchmove's own engine, at any level.

use std::time::Instant;

use super::search::{self, Job, Margins, Report, RootMove, ThreadData};
use super::transposition::TranspositionTable;
use super::value::PER_CENTIPAWN;
use super::{Budget, Candidate, Level, Opponent, OpponentError, Stop, human};
use crate::rules::{Bitboard, Color, History, Move, Role};

pub(super) const DEFAULT_HASH_MEGABYTES: usize = 16;
/// Full strength errs by about this many centipawns in its first moves, so that games differ.
const OPENING_TEMPERATURE: f32 = 7.0;
const OPENING_MOVES: u32 = 4;
/// From this rating a player has learned to mate a bare king, which takes a search like this.
const TECHNIQUE_RATING: u16 = 1100;
const TECHNIQUE_DEPTH: u32 = 12;
const TECHNIQUE_NODES: u64 = 20_000;
/// From this rating, a player facing a bare king searches a little, and is still drawn to natural moves.
const BARE_KING_LOOKAHEAD_RATING: u16 = 700;
const BARE_KING_DEPTH: u32 = 5;
const BARE_KING_NODES: u64 = 5_000;
const BARE_KING_POLICY_WEIGHT: i32 = 2;

/// The built-in [`Opponent`].
///
/// Below full strength it plays like a person: it is drawn to natural moves and calculates a fixed amount. So the order
/// of its answer is its preference, and may differ from the order of the scores. At full strength that happens only
/// when it picks one move against the clock in the first four moves. Levels 1 to 5 mostly choose without a search, so
/// their scores are rough.
///
/// It searches on the calling thread. The deepest line needs about 2 MB of stack, and more in a debug build. It keeps
/// its transposition table between calls, so use one engine for a whole game. [`choose`](Opponent::choose) fails only
/// if there is no memory for that table.
///
/// ```
/// use touchmove::engine::{Budget, Engine, Level, Opponent, Stop};
/// use touchmove::rules::History;
///
/// let game = History::new("4k3/8/8/3q4/8/8/8/3RK3 w".parse()?);
/// let ranked = Engine::new(Level::FULL).choose(&game, &Budget::new().depth(3), 1, &Stop::new())?;
/// assert_eq!(game.position().san(ranked[0].mv)?, "Rxd5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    level: Level,
    /// For full strength.
    pub(super) margins: Margins,
    random: fastrand::Rng,
    /// Allocated by the first search.
    table: Option<TranspositionTable>,
    default_megabytes: usize,
    /// One for each thread.
    threads: Vec<ThreadData>,
}

impl Engine {
    /// An engine with a random seed, so that its games differ.
    ///
    /// Its first search allocates the transposition table: 16 MB at full strength, and 2 MB below it.
    pub fn new(level: Level) -> Engine {
        // The short searches of the lower levels would never fill more.
        let default_megabytes = if level == Level::FULL { DEFAULT_HASH_MEGABYTES } else { 2 };
        Engine {
            level,
            margins: Margins::TUNED,
            random: fastrand::Rng::new(),
            table: None,
            default_megabytes,
            threads: vec![ThreadData::default()],
        }
    }

    /// An engine whose choices repeat on any machine, given the same sequence of calls and no limit in time.
    ///
    /// ```
    /// use touchmove::engine::{Budget, Engine, Level, Opponent, Stop};
    /// use touchmove::rules::History;
    ///
    /// let (level, game) = (Level::new(3)?, History::default());
    /// let choose = || Engine::with_seed(level, 7).choose(&game, &Budget::new(), 1, &Stop::new());
    /// assert_eq!(choose()?, choose()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_seed(level: Level, seed: u64) -> Engine {
        Engine { random: fastrand::Rng::with_seed(seed), ..Engine::new(level) }
    }

    /// Before its first search.
    pub(crate) fn with_hash(self, megabytes: usize) -> Engine {
        Engine { default_megabytes: megabytes, ..self }
    }

    pub(crate) fn with_margins(self, margins: Margins) -> Engine {
        Engine { margins, ..self }
    }

    /// Full strength for short searches that must not miss a sacrifice.
    pub(crate) fn wary() -> Engine {
        Engine::with_seed(Level::FULL, 0).with_margins(Margins::WARY)
    }

    pub(super) fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    pub(super) fn set_seed(&mut self, seed: u64) {
        self.random.seed(seed);
    }

    pub(super) fn set_threads(&mut self, count: usize) {
        self.threads.resize_with(count.max(1), ThreadData::default);
    }

    /// Keeps the old table if there is no room for the new one.
    pub(super) fn set_hash(&mut self, megabytes: usize) -> Result<(), OpponentError> {
        self.table = Some(allocate(megabytes)?);
        Ok(())
    }

    /// Forgets what earlier searches found.
    pub(crate) fn clear(&mut self) {
        self.threads.fill_with(ThreadData::default);
        if let Some(table) = &mut self.table {
            table.clear();
        }
    }

    /// Each legal move, with the share of players of this rating who would choose it.
    pub(crate) fn choice_shares(
        &mut self,
        game: &History,
        rating: u16,
        stop: &Stop,
    ) -> Result<Vec<(Move, f32)>, OpponentError> {
        let table = match &mut self.table {
            Some(table) => table,
            none => none.insert(allocate(self.default_megabytes)?),
        };
        let shallow_evals = search::evaluate_moves(game, table, &mut self.threads[0], stop);
        Ok(game.position().legal_moves().iter().copied().zip(human::shares(game, &shallow_evals, rating)).collect())
    }

    /// Ranks `count` of `moves`, calling `progress` after each iteration.
    pub(crate) fn search(
        &mut self,
        game: &History,
        moves: &[Move],
        budget: &Budget,
        count: usize,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, OpponentError> {
        let started = Instant::now();
        let count = count.min(moves.len());
        if count == 0 {
            return Ok(Report::default());
        }
        let table = match &mut self.table {
            Some(table) => table,
            none => none.insert(allocate(self.default_megabytes)?),
        };
        table.begin_search();
        let mut job =
            Job { game, moves: Vec::new(), count, budget: budget.clone(), margins: &self.margins, stop, started };
        let Some(mut params) = self.level.params() else {
            let varies = count == 1 && budget.is_timed() && is_opening(game);
            let spread = if varies { OPENING_TEMPERATURE * PER_CENTIPAWN as f32 } else { 0.0 };
            job.moves = moves
                .iter()
                .map(|&mv| RootMove::new(mv, (spread * human::gumbel_noise(&mut self.random)) as i32))
                .collect();
            return Ok(search::run(&job, table, &mut self.threads, progress));
        };

        job.margins = &Margins::WARY;
        let position = game.position();
        let faces_bare_king = !position.board().color(!position.side_to_move()).has_several();
        if faces_bare_king && params.rating >= TECHNIQUE_RATING {
            (params.depth, params.nodes) = (TECHNIQUE_DEPTH, TECHNIQUE_NODES.max(params.nodes));
            job.moves = moves.iter().map(|&mv| RootMove::new(mv, 0)).collect();
        } else {
            if faces_bare_king && params.rating >= BARE_KING_LOOKAHEAD_RATING {
                (params.depth, params.nodes) = (BARE_KING_DEPTH, BARE_KING_NODES);
                params.policy_weight = BARE_KING_POLICY_WEIGHT;
            }
            let shallow_evals = search::evaluate_moves(game, table, &mut self.threads[0], stop);
            job.moves = human::root_moves(game, &shallow_evals, moves, count, &params, &mut self.random);
        }
        job.budget.depth = Some(params.depth.min(budget.depth.unwrap_or(u32::MAX)));
        job.budget.nodes = Some(params.nodes.min(budget.nodes.unwrap_or(u64::MAX)));
        Ok(search::run(&job, table, &mut self.threads[..1], progress))
    }
}

fn is_opening(game: &History) -> bool {
    let (position, board) = (game.position(), game.position().board());
    // A set-up position is numbered from 1 too, but its pieces have left home.
    let at_home = |color: Color| (board.color(color) & Bitboard::rank(color.back_rank())).len();
    position.move_number() <= OPENING_MOVES
        && board.role(Role::Pawn).len() >= 14
        && Color::ALL.into_iter().all(|color| at_home(color) + game.moves().len() >= 8)
}

fn allocate(megabytes: usize) -> Result<TranspositionTable, OpponentError> {
    TranspositionTable::new(megabytes)
        .map_err(|_| OpponentError::new(format!("not enough memory for a {megabytes} MB hash table")))
}

impl Opponent for Engine {
    fn choose(
        &mut self,
        game: &History,
        budget: &Budget,
        count: usize,
        stop: &Stop,
    ) -> Result<Vec<Candidate>, OpponentError> {
        let moves = game.position().legal_moves();
        Ok(self.search(game, &moves, budget, count, stop, &mut |_| {})?.candidates)
    }
}
