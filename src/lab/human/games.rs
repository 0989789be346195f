//! Rated games between people, from Lichess's PGN exports.

use std::path::Path;

use crate::engine::human::cues::Pace;
use crate::lab::{Result, work};
use crate::rules::{ByColor, History};

/// What a game is used for. Whole games go to one part, by their place in the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// Fitting the move-choice network
    Fit,
    /// Choosing its settings and the levels'
    Tuning,
    /// Nothing but the published figures
    Test,
}

pub struct RatedGame {
    pub history: History,
    pub ratings: ByColor<u16>,
    pub pace: Pace,
    pub part: Part,
}

impl RatedGame {
    /// The game as it stood after `ply` half-moves.
    pub fn until(&self, ply: usize) -> History {
        let mut history = self.history.clone();
        while history.moves().len() > ply {
            history.undo();
        }
        history
    }

    pub fn movers_rating(&self, ply: usize) -> u16 {
        self.ratings[self.history.positions()[ply].side_to_move()]
    }
}

/// From every PGN file in `folder`, in order of name.
pub fn read(folder: &Path) -> Result<Vec<RatedGame>> {
    let mut games = Vec::new();
    for path in work::files(folder, "pgn")? {
        for (index, text) in work::read_text(&path)?.split("[Event ").skip(1).enumerate() {
            let part = match games.len() % 8 {
                0 => Part::Test,
                1 => Part::Tuning,
                _ => Part::Fit,
            };
            let in_file = |cause| format!("{}, game {}: {cause}", path.display(), index + 1);
            games.push(parse(text, part).map_err(in_file)?);
        }
    }
    if games.is_empty() { Err(format!("there are no PGN games in {}", folder.display()).into()) } else { Ok(games) }
}

/// `text` begins with the event's name.
fn parse(text: &str, part: Part) -> Result<RatedGame> {
    let rating = |tag: &str| {
        let value = text.split_once(&format!("[{tag} \"")).and_then(|(_, rest)| rest.split('"').next());
        value.and_then(|value| value.parse().ok()).ok_or_else(|| format!("its {tag} is not a number"))
    };
    let ratings = ByColor { white: rating("WhiteElo")?, black: rating("BlackElo")? };
    let mut lines = text.split(['\n', '\r']);
    let pace = if lines.next().is_some_and(|event| event.contains("Bullet")) { Pace::Bullet } else { Pace::Thoughtful };

    let moves = lines.filter(|line| !line.trim_start().starts_with('[')).collect::<Vec<_>>().join(" ");
    let uncommented = moves.split('}').filter_map(|piece| piece.split('{').next());
    let words =
        uncommented.flat_map(str::split_whitespace).take_while(|&w| !["1-0", "0-1", "1/2-1/2", "*"].contains(&w));
    let mut history = History::default();
    for word in words.filter_map(|word| word.rsplit('.').next()).filter(|word| !word.is_empty()) {
        history.play(history.position().parse_move(word)?)?;
    }
    Ok(RatedGame { history, ratings, pace, part })
}
