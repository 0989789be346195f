//! The player's preferences, and `settings.json`.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::library::is_same_name;
use super::{Problem, Saver, Store};
use crate::engine::Level;
use crate::game::{Choice, Name, Odds, Program};
use crate::online::SiteAccount;
use crate::rules::{ByColor, DrawRules, Variant};
use crate::variants::Rules;

const VERSION: u64 = 1;
const TEXT_SIZES: [u8; 6] = [100, 115, 130, 150, 175, 200];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: ThemeChoice,
    pub board_colors: BoardColors,
    pub piece_set: PieceSet,
    pub coordinates: bool,
    /// In draughts.
    pub square_numbers: bool,
    pub legal_move_dots: bool,
    pub enlarge_dragged_piece: bool,
    pub animation: bool,
    pub sound: bool,
    pub haptics: bool,
    pub premoves: bool,
    pub auto_queen: bool,
    /// Warns of a blunder against the computer.
    pub coach: bool,
    /// Says why a move is not allowed.
    pub explain_refusals: bool,
    /// The levels answer at once in a timed game too.
    pub quick_replies: bool,
    /// What the player said on their first visit.
    pub experience: Option<Experience>,
    /// The analysis board's engine, and its marks on attacked and undefended pieces.
    pub analysis_engine: bool,
    pub analysis_threats: bool,
    pub draw_rules: DrawRules,
    pub watch_pace: Pace,
    pub new_game: Choice,
    /// For every game but chess, once one has been played.
    pub other_game: Option<Choice>,
    pub odds: Option<Odds>,
    pub setups: Vec<SavedSetup>,
    /// The only programs that are ever run, whatever a saved game names.
    pub engines: Vec<Program>,
    pub window: Option<WindowSize>,
    /// What the player is called in imported games.
    pub own_names: Vec<Name>,
    /// The name in most games of the last import, until the player has said whether it is theirs.
    pub offered_name: Name,
    pub site_accounts: Vec<SiteAccount>,
    /// The player's rating in the latest of their games that gives one.
    pub imported_rating: Option<u16>,
    /// "Review all" has been started, and has neither ended nor been stopped.
    pub reviews_all: bool,
    /// A BCP 47 tag, or empty for the system's.
    pub language: String,
    pub notation: Notation,
    /// In percent.
    pub text_size: u8,
    pub speak_moves: bool,
    /// Marks of different colours differ in shape too.
    pub distinct_marks: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            theme: ThemeChoice::System,
            board_colors: BoardColors::Walnut,
            piece_set: PieceSet::Staunton,
            coordinates: true,
            square_numbers: true,
            legal_move_dots: true,
            enlarge_dragged_piece: true,
            animation: true,
            sound: true,
            haptics: true,
            premoves: true,
            auto_queen: false,
            coach: false,
            explain_refusals: true,
            quick_replies: false,
            experience: None,
            analysis_engine: true,
            analysis_threats: false,
            draw_rules: DrawRules::Automatic,
            watch_pace: Pace::Normal,
            new_game: Choice::default(),
            other_game: None,
            odds: None,
            setups: Vec::new(),
            engines: Vec::new(),
            window: None,
            own_names: Vec::new(),
            offered_name: Name::default(),
            site_accounts: Vec::new(),
            imported_rating: None,
            reviews_all: false,
            language: String::new(),
            notation: Notation::Letters,
            text_size: TEXT_SIZES[0],
            speak_moves: false,
            distinct_marks: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ThemeChoice {
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BoardColors {
    Walnut,
    Meadow,
    Ocean,
    Slate,
    Plum,
    Contrast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PieceSet {
    Staunton,
    Pixel,
    Contrast,
}

/// What stands for the pieces in moves on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notation {
    /// Those of the player's language.
    Letters,
    Figurines,
    English,
}

/// How much a player knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Experience {
    Nothing,
    Moves,
    Game,
}

impl Experience {
    /// The first opponent.
    pub fn level(self) -> Level {
        Level::new([1, 3, 6][self as usize]).unwrap_or(Level::FIRST_GAME)
    }

    pub fn puzzle_rating(self) -> u16 {
        [450, 800, 1400][self as usize]
    }

    pub fn is_beginner(self) -> bool {
        self != Experience::Game
    }
}

/// How quickly two computers play each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pace {
    Slow,
    Normal,
    Fast,
}

impl Pace {
    pub fn per_move(self) -> Duration {
        Duration::from_millis(match self {
            Pace::Slow => 2500,
            Pace::Normal => 1000,
            Pace::Fast => 250,
        })
    }
}

/// A position from the editor, which the player has named.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedSetup {
    pub name: Name,
    pub rules: Rules,
    pub fen: String,
}

impl SavedSetup {
    /// So many of the largest still leave the file within its limit.
    pub const MOST: usize = 100;
}

/// In logical pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowSize {
    pub width: u16,
    pub height: u16,
    pub maximized: bool,
}

/// Only what differs is written, so that what another window has changed meanwhile stays.
pub struct SettingsChange {
    pub before: Settings,
    pub after: Settings,
}

impl SettingsChange {
    fn applied_to(&self, stored: &Settings) -> serde_json::Result<Settings> {
        let (before, mut merged) = (serde_json::to_value(&self.before)?, serde_json::to_value(stored)?);
        let after: serde_json::Map<_, _> = serde_json::from_value(serde_json::to_value(&self.after)?)?;
        after.into_iter().filter(|(name, value)| before[name] != *value).for_each(|(name, value)| merged[name] = value);
        serde_json::from_value(merged)
    }
}

/// The settings of a running app. Every change to them is saved.
pub struct SavedSettings {
    settings: Settings,
    saver: Saver,
}

impl SavedSettings {
    pub fn new(settings: Settings, saver: Saver) -> SavedSettings {
        SavedSettings { settings, saver }
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings != before {
            self.saver.save_settings(SettingsChange { before, after: self.settings.clone() });
        }
    }
}

impl std::ops::Deref for SavedSettings {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.settings
    }
}

impl Settings {
    /// What was last chosen for a game of these rules. The other games begin at a low level, under the same names.
    pub fn last_choice(&self, rules: Rules) -> Choice {
        let level = Level::new(2).unwrap_or(Level::FIRST_GAME);
        match &self.other_game {
            _ if rules == Rules::Chess => self.new_game.clone(),
            Some(choice) => choice.clone(),
            None => Choice {
                level,
                matches_rating: false,
                engine: None,
                watched_levels: ByColor::from_fn(|_| level),
                watched_engines: ByColor::default(),
                variant: Variant::Standard,
                ..self.new_game.for_playing()
            },
        }
    }

    /// Sets the first opponent, and the help that suits.
    pub fn suit(&mut self, experience: Experience) {
        (self.experience, self.new_game.level) = (Some(experience), experience.level());
        (self.coach, self.explain_refusals) = (experience.is_beginner(), experience.is_beginner());
    }

    pub fn step_text_size(&mut self, is_up: bool) {
        let mut sizes = TEXT_SIZES.into_iter();
        let next = if is_up { sizes.find(|&it| it > self.text_size) } else { sizes.rfind(|&it| it < self.text_size) };
        self.text_size = next.unwrap_or(self.text_size);
    }

    pub fn remember_choice(&mut self, rules: Rules, choice: Choice) {
        if rules == Rules::Chess { self.new_game = choice } else { self.other_game = Some(choice) }
    }

    pub fn add_own_name(&mut self, name: Name) {
        if is_same_name(name.as_str(), self.offered_name.as_str()) {
            self.offered_name = Name::default();
        }
        if !name.as_str().is_empty() && !self.own_names.iter().any(|own| is_same_name(own.as_str(), name.as_str())) {
            self.own_names.push(name);
        }
    }

    pub fn remove_engine(&mut self, path: &str) {
        self.engines.retain(|engine| engine.path != path);
        let choice = &mut self.new_game;
        for chosen in [&mut choice.engine, &mut choice.watched_engines.white, &mut choice.watched_engines.black] {
            chosen.take_if(|engine| engine.path == path);
        }
    }
}

impl Store {
    fn settings_path(&self) -> PathBuf {
        self.root.join("settings.json")
    }

    /// The stored settings, or the defaults. A damaged file is set aside.
    pub fn settings(&self, problems: &mut Vec<Problem>) -> Settings {
        self.read_or_default(&self.settings_path(), VERSION, problems)
    }

    pub(super) fn write_settings(&self, change: &SettingsChange) -> io::Result<()> {
        self.update_unless_newer(&self.settings_path(), VERSION, |stored: Option<Settings>| {
            Ok(stored.map_or(Ok(change.after.clone()), |stored| change.applied_to(&stored))?)
        })
    }
}
