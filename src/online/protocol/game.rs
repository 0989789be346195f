//! A game as the server shows it. Each view is whole, so one that is missed costs nothing.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{Points, Speed, Start};
use crate::game::{self, TimeControl};
use crate::rules::pgn::{GameResult, Scoresheet};
use crate::rules::{ByColor, Color, DrawReason, History, MoveError, Outcome, WinReason};

/// A game is drawn at this length, which keeps its view within one message.
pub const MAX_HALF_MOVES: usize = 600;

/// Letters and digits, so that it is safe in a link and as a file's name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct GameId(String);

impl GameId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for GameId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<GameId, Self::Error> {
        let is_sound = (1..=32).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_sound.then_some(GameId(text)).ok_or("a game's id is up to 32 letters and digits")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub clock: Option<TimeControl>,
    #[serde(default)]
    pub rated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// `None` once the account is deleted.
    pub name: Option<String>,
    /// What `change` is added to. A guest has none, and nor has a deleted account.
    pub rating: Option<Points>,
    pub change: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Offer {
    Draw,
    Takeback,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Color>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Checkmate,
    Resignation,
    Timeout,
    Stalemate,
    InsufficientMaterial,
    Repetition,
    FiftyMoves,
    Agreement,
    TimeoutWithoutMaterial,
    MoveLimit,
    /// It has no result.
    Aborted,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Ending {
        let reason = match outcome {
            Outcome::Win(_, WinReason::Checkmate) => Reason::Checkmate,
            Outcome::Win(_, WinReason::Resignation) => Reason::Resignation,
            Outcome::Win(_, WinReason::Timeout) => Reason::Timeout,
            Outcome::Draw(DrawReason::Stalemate) => Reason::Stalemate,
            // Version 1 of the protocol has no word for a dead position, and this is the nearest.
            Outcome::Draw(DrawReason::InsufficientMaterial | DrawReason::DeadPosition) => Reason::InsufficientMaterial,
            Outcome::Draw(DrawReason::ThreefoldRepetition | DrawReason::FivefoldRepetition) => Reason::Repetition,
            Outcome::Draw(DrawReason::FiftyMoves | DrawReason::SeventyFiveMoves) => Reason::FiftyMoves,
            Outcome::Draw(DrawReason::Agreement) => Reason::Agreement,
            Outcome::Draw(DrawReason::TimeoutVsInsufficientMaterial) => Reason::TimeoutWithoutMaterial,
            // Only chess is played online, so these are no more than the nearest words.
            Outcome::Win(_, WinReason::NoMen | WinReason::NoMoves | WinReason::Promotion) => Reason::Checkmate,
            Outcome::Draw(DrawReason::OnlyKingMoves | DrawReason::LoneKing) => Reason::MoveLimit,
        };
        Ending { winner: outcome.winner(), reason }
    }
}

impl Ending {
    pub fn result(self) -> GameResult {
        let undecided = if self.reason == Reason::Aborted { GameResult::Open } else { GameResult::Drawn };
        self.winner.map_or(undecided, GameResult::Won)
    }

    fn termination(self) -> &'static str {
        match self.reason {
            Reason::Timeout | Reason::TimeoutWithoutMaterial => "time forfeit",
            Reason::MoveLimit => "adjudication",
            Reason::Aborted => "abandoned",
            _ => "normal",
        }
    }
}

/// As they stood when the view was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clocks {
    pub left_ms: ByColor<u32>,
    /// When the mover's clock runs: 0 is now, and more is a wait for a player whose server stopped.
    pub runs_in_ms: Option<u32>,
}

/// What a list shows of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub id: GameId,
    pub players: ByColor<Seat>,
    #[serde(flatten)]
    pub terms: Terms,
    pub started: DateTime<Utc>,
    /// The half-moves played.
    pub ply: usize,
    /// The pieces, as in FEN.
    pub placement: String,
    pub ending: Option<Ending>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Box<Start>>,
    /// It ended because a player had left. Its reason is then that of a flag.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub abandoned: bool,
}

impl Summary {
    pub fn mover(&self) -> Color {
        Start::mover(self.start.as_deref(), self.ply)
    }

    pub fn side_of(&self, name: &str) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| self.players[side].name.as_deref() == Some(name))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameView {
    #[serde(flatten)]
    pub summary: Summary,
    /// It rises with each change.
    pub version: i64,
    /// In UCI and in SAN, with spaces between.
    pub moves: String,
    pub san: String,
    pub clocks: Option<Clocks>,
    /// The mover's time after each move, once a timed game is over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub times_ms: Vec<u32>,
    pub offers: ByColor<Vec<Offer>>,
    pub rematch: Option<GameId>,
    /// How long the offer of a rematch still stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lapses_in_ms: Option<u32>,
    /// For a side that has left a timed game, how long it is until the other may claim it.
    #[serde(default, skip_serializing_if = "is_nobody")]
    pub away_ms: ByColor<Option<u32>>,
}

fn is_nobody(away: &ByColor<Option<u32>>) -> bool {
    *away == ByColor::default()
}

/// From the usual start.
pub fn replay(moves: &str) -> Result<History, MoveError> {
    replay_from(None, moves)
}

pub fn replay_from(start: Option<&Start>, moves: &str) -> Result<History, MoveError> {
    let mut history = start.map_or_else(History::default, |start| History::new(start.position));
    for text in moves.split_whitespace() {
        history.play_unchecked(history.position().parse_move(text)?);
    }
    Ok(history)
}

impl GameView {
    pub fn history(&self) -> Result<History, MoveError> {
        replay_from(self.summary.start.as_deref(), &self.moves)
    }

    /// `link` is the game's own.
    pub fn pgn(&self, link: &str) -> Result<String, MoveError> {
        let Summary { players, terms, started, ending, start, abandoned, .. } = &self.summary;
        let mut sheet = Scoresheet::of(&self.history()?);
        sheet.variant = start.as_ref().map_or(sheet.variant, |start| start.variant);
        let rating = if terms.rated { "Rated" } else { "Casual" };
        let speed = Speed::of(terms.clock).word();
        sheet.tags.set("Event", crate::text::given_name!("{rating} {speed} game"));
        sheet.tags.set("Site", link);
        sheet.tags.set("Date", started.format("%Y.%m.%d").to_string());
        sheet.tags.set("Round", "-");
        for (side, tag) in Color::ALL.into_iter().zip(["White", "Black"]) {
            let Seat { name, rating, change } = &players[side];
            sheet.tags.set(tag, name.as_deref().unwrap_or("?"));
            rating.inspect(|rating| sheet.tags.set(&format!("{tag}Elo"), rating.points.to_string()));
            change.inspect(|change| sheet.tags.set(&format!("{tag}RatingDiff"), format!("{change:+}")));
        }
        sheet.tags.set("UTCTime", started.format("%H:%M:%S").to_string());
        sheet.tags.set("TimeControl", game::time_control_tag(terms.clock));
        let termination = if *abandoned { "abandoned" } else { ending.map_or("unterminated", Ending::termination) };
        sheet.tags.set("Termination", termination);
        sheet.result = ending.map_or(GameResult::Open, Ending::result);
        game::note_clocks(&mut sheet, self.times_ms.iter().map(|&ms| std::time::Duration::from_millis(ms.into())));
        Ok(sheet.write())
    }
}
