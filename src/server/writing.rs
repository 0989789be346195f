//! What people write in the forum and the blog, and its limits.

use serde::Deserialize;

use super::Result;
use super::accounts::{Player, PlayerId};
use super::state::AppState;
use crate::online::Invitation;
use crate::online::protocol::{Fault, GameId, Refusal};
use crate::rules::pgn::ReadError;
use crate::text::{cause, counted, translatable};
use crate::transcript::{Reader, Sheet};

pub const MOST_TITLE_CHARS: usize = 200;
pub const MOST_BODY_CHARS: usize = 20_000;
const MOST_PGN_CHARS: usize = 50_000;
const MOST_HALF_MOVES: usize = 1000;
/// The same post again within this time is taken for a double tap.
pub const REPEAT_WINDOW: super::Millis = 60_000;

/// A form's fields, as they were typed.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Draft {
    pub title: String,
    pub body: String,
    /// A link to a game on this server, or PGN.
    pub game: String,
    pub category: String,
    /// Whether the button pressed was the blog's Publish.
    pub publish: bool,
}

/// A draft that is within the limits.
pub struct Text {
    pub title: String,
    pub body: String,
    pub game: Attachment,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Attachment {
    None,
    Played(GameId),
    Pgn(String),
}

/// `name` is `None` once the account is deleted.
pub struct Author {
    pub id: PlayerId,
    pub name: Option<String>,
}

const PLAYED: &str = "game:";

impl Attachment {
    pub fn stored(&self) -> String {
        match self {
            Attachment::None => String::new(),
            Attachment::Played(id) => format!("{PLAYED}{}", id.as_str()),
            Attachment::Pgn(text) => text.clone(),
        }
    }

    /// The players and event of a game given as text, which a search finds it by.
    pub fn heading(&self) -> String {
        let Attachment::Pgn(text) = self else { return String::new() };
        let known =
            |sheet: Sheet| ["White", "Black", "Event"].map(|tag| sheet.tags().known(tag).unwrap_or("")).join(" ");
        Sheet::parse(text).map(known).unwrap_or_default()
    }

    pub fn from_stored(text: String) -> Attachment {
        match text.strip_prefix(PLAYED).and_then(|id| id.to_owned().try_into().ok()) {
            Some(id) => Attachment::Played(id),
            None if text.is_empty() => Attachment::None,
            None => Attachment::Pgn(text),
        }
    }
}

fn refuse(message: impl Into<String>) -> Refusal {
    Fault::BadMessage.because(message)
}

/// With plain line ends, and no characters that a database or XML cannot hold.
fn cleaned(text: &str) -> String {
    let is_held = |letter: &char| {
        matches!(letter, '\n' | '\t') || !(letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'))
    };
    text.chars().filter(is_held).collect::<String>().trim_end().trim_start_matches('\n').into()
}

fn within(text: String, most: usize, what: &str) -> Result<String> {
    match text.chars().count() {
        count if count <= most => Ok(text),
        count => {
            let (most, over) = (counted(most, "character"), indicatif::HumanCount((count - most) as u64));
            Err(refuse(format!("{what} can have at most {most}. This one has {over} too many.")))
        }
    }
}

fn checked_pgn(text: String) -> Result<String> {
    let text = within(text, MOST_PGN_CHARS, "A game’s PGN")?;
    let sheet = Sheet::parse(&text).map_err(|error| match error {
        ReadError::NoGames => {
            refuse(translatable("That is not a game. Paste its PGN, which other sites give under Share or Export."))
        }
        error => refuse(cause!("The game cannot be read: {error}.")),
    })?;
    let half_moves = match &sheet {
        Sheet::Chess(sheet) => sheet.tree.half_moves(),
        Sheet::Other(transcript) => transcript.history().moves().len(),
    };
    if half_moves > MOST_HALF_MOVES {
        Err(refuse(format!("A game in a post can have at most {}.", counted(MOST_HALF_MOVES, "half-move"))))
    } else if Reader::new(text.as_bytes()).nth(1).is_some() {
        Err(refuse(translatable("A post can hold one game, and this PGN has more.")))
    } else {
        Ok(text)
    }
}

impl AppState {
    /// It counts towards the author's rate only if it passes.
    pub async fn check_draft(&self, author: &Player, draft: &Draft, has_title: bool) -> Result<Text> {
        let title = cleaned(if has_title { &draft.title } else { "" }).split_whitespace().collect::<Vec<_>>().join(" ");
        let title = within(title, MOST_TITLE_CHARS, "A title")?;
        let body = within(cleaned(&draft.body), MOST_BODY_CHARS, "A post")?;
        let game = match cleaned(draft.game.trim()) {
            text if text.is_empty() => Attachment::None,
            text if text.contains(char::is_whitespace) || !text.contains("/game/") => {
                Attachment::Pgn(checked_pgn(text)?)
            }
            link => match Invitation::read(&link) {
                Some((Invitation::Game(id), _)) if self.database.game(&id).await?.is_some() => Attachment::Played(id),
                _ => {
                    return Err(refuse(translatable(
                        "That link is not to a game on this site. Paste the game’s PGN instead.",
                    )));
                }
            },
        };
        if has_title && title.is_empty() {
            return Err(refuse(translatable("Give it a title.")));
        } else if body.is_empty() && game == Attachment::None {
            return Err(refuse(translatable("Write something, or add a game.")));
        }
        self.limits.check_post(&author.id)?;
        Ok(Text { title, body, game })
    }
}
