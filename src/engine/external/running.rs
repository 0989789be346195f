//! The conversation with an engine that has been started.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use super::info::Info;
use super::process::{Process, Received};
use super::request;
use crate::engine::{Budget, Stop};
use crate::rules::{History, MAX_MOVES, Move, Variant};
use crate::text::{cause, excerpt, translatable};

/// How often the stop signal is looked at, and how long an engine then has to answer.
const POLL: Duration = Duration::from_millis(5);
const STOP_TIMEOUT: Duration = Duration::from_millis(30);

pub struct Running {
    process: Process,
    pub timeout: Duration,
    pub name: Option<String>,
    /// The options it has, in small letters.
    options: Vec<String>,
    /// The last game it was asked about, and the number of lines asked for.
    last_asked: Option<(History, usize)>,
}

pub enum EngineError {
    /// The stop signal was raised, and the engine did not answer at once.
    Abandoned,
    Failed(String),
}

impl<Text: Into<String>> From<Text> for EngineError {
    fn from(cause: Text) -> EngineError {
        EngineError::Failed(cause.into())
    }
}

pub const HUNG: &str = translatable("it has stopped answering");
const DIED: &str = translatable("its program ended unexpectedly");

impl Running {
    pub fn start(
        path: &Path,
        options: &[(String, String)],
        timeout: Duration,
        stop: &Stop,
    ) -> Result<Running, EngineError> {
        let program = path.display();
        let process = Process::start(path).map_err(|error| cause!("{program} cannot be run: {error}"))?;
        let mut running = Running { process, timeout, name: None, options: Vec::new(), last_asked: None };
        running.process.send("uci");
        running.read_until("uciok", stop).map_err(|error| match error {
            EngineError::Failed(_) => cause!("{program} did not answer as a UCI engine does").into(),
            EngineError::Abandoned => error,
        })?;
        for (name, value) in options {
            if !running.set(name, value) {
                return Err(cause!("{program} has no option {name:?}").into());
            }
        }
        running.process.send("isready");
        running.read_until("readyok", stop)?;
        Ok(running)
    }

    pub fn new_game(&mut self) {
        self.last_asked = None;
    }

    /// False if it has no such option.
    fn set(&self, name: &str, value: &str) -> bool {
        let is_known = self.options.contains(&name.to_lowercase());
        if is_known {
            self.process.send(&format!("setoption name {name} value {value}"));
        }
        is_known
    }

    /// Notes what it says of itself on the way.
    fn read_until(&mut self, wanted: &str, stop: &Stop) -> Result<(), EngineError> {
        let started = Instant::now();
        while started.elapsed() < self.timeout {
            match self.process.receive(POLL) {
                _ if stop.is_raised() => return Err(EngineError::Abandoned),
                Received::Line(line) => match line.split_whitespace().collect::<Vec<_>>()[..] {
                    [word] if word == wanted => return Ok(()),
                    ["id", "name", ref name @ ..] => self.name = Some(name.join(" ")),
                    ["option", "name", ref rest @ ..] => {
                        let name = rest.split(|&word| word == "type").next().unwrap_or_default();
                        self.options.push(name.join(" ").to_lowercase());
                    }
                    _ => {}
                },
                Received::Nothing => {}
                Received::End => return Err(DIED.into()),
            }
        }
        Err(HUNG.into())
    }

    pub fn prepare(&mut self, game: &History, count: usize, stop: &Stop) -> Result<(), EngineError> {
        let variant = game.start().implied_variant();
        let last = self.last_asked.replace((game.clone(), count));
        if last.as_ref().is_none_or(|&(_, last_count)| last_count != count) {
            self.set("MultiPV", &count.to_string());
        }
        if last.is_some_and(|(last, _)| last.start() == game.start() && game.moves().starts_with(last.moves())) {
            return Ok(());
        }
        let is_chess960 = variant == Variant::Chess960;
        if !self.set("UCI_Chess960", &is_chess960.to_string()) && is_chess960 {
            return Err(translatable("it does not play Chess960").into());
        }
        self.process.send("ucinewgame\nisready");
        self.read_until("readyok", stop)
    }

    /// Keeps the latest line of each rank in `lines`.
    pub fn think(
        &self,
        game: &History,
        moves: &[Move],
        budget: &Budget,
        stop: &Stop,
        lines: &mut BTreeMap<usize, Info>,
    ) -> Result<Move, EngineError> {
        let variant = game.start().implied_variant();
        self.process.send(&format!(
            "{}\n{}",
            request::position(game, variant),
            request::go(budget, game.position().side_to_move(), moves, variant)
        ));
        let allowed = budget.move_time.into_iter().chain(budget.time_left).min().unwrap_or(Duration::MAX);
        let started = Instant::now();
        // Each is set when the matching word is sent.
        let (mut out_of_time, mut interrupted, mut pinged) = (None, None, None);
        let mut last_received = started;
        loop {
            match self.process.receive(POLL) {
                Received::Line(line) => {
                    (last_received, pinged) = (Instant::now(), None);
                    if let Some(rest) = line.strip_prefix("bestmove") {
                        let text = rest.split_whitespace().next().unwrap_or_default();
                        let illegal = |_| cause!("it played {:?}, which is not a legal move", excerpt(text)).into();
                        return game.position().parse_move(text).map_err(illegal);
                    }
                    let info = Info::read(&line, game.position()).filter(|info| info.rank <= MAX_MOVES);
                    lines.extend(info.map(|info| (info.rank, info)));
                }
                Received::Nothing => {}
                Received::End => return Err(DIED.into()),
            }
            let waited = |since: &mut Option<Instant>, word: &str| {
                if since.is_none() {
                    self.process.send(word);
                }
                since.get_or_insert_with(Instant::now).elapsed()
            };
            if stop.is_raised() && waited(&mut interrupted, "stop") > STOP_TIMEOUT {
                return Err(EngineError::Abandoned);
            }
            if (started.elapsed() >= allowed && waited(&mut out_of_time, "stop") > self.timeout)
                || (!budget.is_timed()
                    && last_received.elapsed() > self.timeout
                    && waited(&mut pinged, "isready") > self.timeout)
            {
                return Err(HUNG.into());
            }
        }
    }
}
