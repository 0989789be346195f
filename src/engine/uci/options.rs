//! The options a UCI front end can set.

use std::time::Duration;

use super::command::number;
use super::output;
use crate::engine::budget::OVERHEAD;
use crate::engine::built_in::DEFAULT_HASH_MEGABYTES;
use crate::engine::{Budget, Engine, Level};
use crate::rules::Variant;
use crate::text::excerpt;

struct Spin {
    name: &'static str,
    default: usize,
    min: usize,
    max: usize,
}

const HASH: Spin = Spin { name: "Hash", default: DEFAULT_HASH_MEGABYTES, min: 1, max: 65_536 };
const THREADS: Spin = Spin { name: "Threads", default: 1, min: 1, max: 256 };
const MULTI_PV: Spin = Spin { name: "MultiPV", default: 1, min: 1, max: 256 };
const LEVEL: Spin = Spin { name: "Level", default: 12, min: 1, max: 12 };
const SEED: Spin = Spin { name: "Seed", default: 0, min: 0, max: i32::MAX as usize };
const MOVE_OVERHEAD: Spin = Spin { name: "Move Overhead", default: OVERHEAD.as_millis() as usize, min: 0, max: 10_000 };

impl Spin {
    fn read(&self, value: Option<&str>) -> Result<usize, String> {
        let Spin { name, min, max, .. } = *self;
        match number(name, value)? {
            value if (min..=max).contains(&value) => Ok(value),
            value => Err(format!("{name} should be from {min} to {max}, not {value}")),
        }
    }
}

pub fn describe() -> Vec<String> {
    let spin = |Spin { name, default, min, max }| {
        format!("option name {name} type spin default {default} min {min} max {max}")
    };
    let mut lines = Vec::from([HASH, THREADS, MULTI_PV, LEVEL, SEED, MOVE_OVERHEAD].map(spin));
    lines.extend(
        ["UCI_Chess960", "Ponder", "UCI_ShowWDL"].map(|name| format!("option name {name} type check default false")),
    );
    lines.push("option name SyzygyPath type string default <empty>".into());
    #[cfg(feature = "lab")]
    for (name, _, value) in crate::engine::search::Margins::TUNED.clone().each() {
        lines.push(format!("option name {name} type spin default {value} min 0 max {}", u16::MAX));
    }
    lines
}

fn check(name: &str, value: Option<&str>) -> Result<bool, String> {
    value
        .and_then(|text| text.to_ascii_lowercase().parse().ok())
        .ok_or_else(|| format!("{name} should be true or false"))
}

/// The options that the engine does not hold itself.
#[derive(Clone, Copy)]
pub struct Options {
    pub lines: usize,
    pub variant: Variant,
    /// A best move comes with the reply to ponder on.
    pub ponders: bool,
    pub shows_wdl: bool,
    overhead: Duration,
    /// 0 for different play each time.
    seed: u64,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            lines: MULTI_PV.default,
            variant: Variant::Standard,
            ponders: false,
            shows_wdl: false,
            overhead: OVERHEAD,
            seed: 0,
        }
    }
}

impl Options {
    /// Applies what follows `setoption`.
    pub fn set(&mut self, words: &[&str], engine: &mut Engine) -> Result<(), String> {
        let ["name", words @ ..] = words else { return Err("setoption needs a name".into()) };
        let mut parts = words.splitn(2, |&word| word == "value").map(|part| part.join(" "));
        let (name, value) = (parts.next().unwrap_or_default(), parts.next());
        let value = value.as_deref();
        match name.to_ascii_lowercase().as_str() {
            "hash" => engine.set_hash(HASH.read(value)?).map_err(|error| error.to_string())?,
            "threads" => engine.set_threads(THREADS.read(value)?),
            "multipv" => self.lines = MULTI_PV.read(value)?,
            "level" => engine.set_level(Level::new(LEVEL.read(value)? as u8).map_err(|error| error.to_string())?),
            "seed" => {
                self.seed = SEED.read(value)? as u64;
                self.reseed(engine);
            }
            "move overhead" => self.overhead = Duration::from_millis(MOVE_OVERHEAD.read(value)? as u64),
            "uci_chess960" => self.variant = if check(&name, value)? { Variant::Chess960 } else { Variant::Standard },
            "ponder" => self.ponders = check(&name, value)?,
            "uci_showwdl" => self.shows_wdl = check(&name, value)?,
            // A bot's stock settings name a folder, and its library refuses an engine without the option.
            "syzygypath" => output::send("info string Touchmove reads no tablebases, so SyzygyPath is not used"),
            #[cfg(feature = "lab")]
            name if let Some((.., margin)) = engine.margins.each().find(|margin| margin.0 == name) => {
                *margin = number::<u16>(name, value)?.into();
            }
            _ => return Err(format!("there is no option {:?}", excerpt(&name))),
        }
        Ok(())
    }

    /// The engine keeps its own overhead back, so only the difference comes off the clock here.
    pub fn allow_for_overhead(&self, budget: &mut Budget) {
        budget.time_left =
            budget.time_left.map(|left| left.saturating_add(OVERHEAD).saturating_sub(self.overhead).max(left / 8));
    }

    pub fn reseed(&self, engine: &mut Engine) {
        engine.set_seed(if self.seed == 0 { fastrand::u64(..) } else { self.seed });
    }
}
