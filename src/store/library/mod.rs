//! Every game in a data folder, played or imported, with what the player added to it.

mod analyses;
mod catalogue;
mod entry;
mod explorer;
mod identity;
mod import;
mod index;
mod notes;
mod own_games;
mod pack;
mod positions;
mod removal;
mod reviews;
mod worker;

use std::io::{self, Write};

use super::{Fault, LatestGames, Problem, Store};
use crate::game::Game;
use crate::rules::pgn::{self, Scoresheet};
use crate::study::{self, Review};
use crate::text::translatable;
use crate::transcript::{Format, Sheet, Transcript};
pub use analyses::UNNAMED_ANALYSIS;
pub use catalogue::{Catalogue, Filter, Listing, Query, Sort};
pub use entry::{Entry, Fingerprint};
pub use explorer::{Explored, ExploredMove, Explorer};
pub use identity::{Identity, is_same_name};
pub use import::{Finding, FindingKind, ImportReport, Importer};
pub use notes::Notes;
pub use own_games::{Insights, SampledGame};
pub use removal::Removed;
pub use worker::{Event, Imported, LibraryWorker, Purpose, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameId {
    /// The name of its file in `games`.
    Played(String),
    Imported {
        pack: String,
        fingerprint: Fingerprint,
    },
}

/// What an export does with games that have no moves. The list never shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blanks {
    Written,
    LeftOut,
}

/// A game from the library.
#[derive(Clone, Debug)]
pub enum Opened {
    Chess(StoredGame),
    /// The other games have no notes. With the game, if it was played here.
    Other(Transcript, Option<Game>),
}

impl Opened {
    fn of(sheet: Sheet, game: Option<Game>) -> Opened {
        match sheet {
            Sheet::Chess(sheet) => Opened::Chess(StoredGame { id: None, sheet, game, notes: None, review: None }),
            Sheet::Other(transcript) => Opened::Other(transcript, game),
        }
    }

    pub fn played(game: Game) -> Opened {
        Opened::of(game.sheet(), Some(game))
    }

    /// If it was played here.
    pub fn game(&self) -> Option<&Game> {
        match self {
            Opened::Chess(StoredGame { game, .. }) | Opened::Other(_, game) => game.as_ref(),
        }
    }

    pub fn text(&self) -> String {
        match self {
            Opened::Chess(stored) => stored.pgn(),
            Opened::Other(transcript, _) => transcript.write(),
        }
    }
}

/// A game of chess with its notes.
#[derive(Clone, Debug)]
pub struct StoredGame {
    /// `None` for a game that could not be saved.
    pub id: Option<GameId>,
    pub sheet: Scoresheet,
    /// For a game played here.
    pub game: Option<Game>,
    /// Of the comments and variations that were stored for it, if any were.
    pub notes: Option<Fingerprint>,
    pub review: Option<Review>,
}

impl StoredGame {
    pub fn pgn(&self) -> String {
        self.game.as_ref().map_or_else(|| self.sheet.write(), |game| game.conclude(self.sheet.clone()).write())
    }
}

impl Store {
    /// A game of chess. Notes that cannot be read go to `problems`, and the game opens without them.
    pub fn open_game(&self, id: &GameId, problems: &mut Vec<Problem>) -> Result<StoredGame, Problem> {
        match self.open_latest(id, LatestGames::default(), problems)? {
            Opened::Chess(stored) => Ok(stored),
            Opened::Other(..) => Err(Problem {
                path: self.root.clone(),
                fault: Fault::Unreadable(translatable("it is not chess").into()),
            }),
        }
    }

    fn open_latest(
        &self,
        id: &GameId,
        mut latest: LatestGames,
        problems: &mut Vec<Problem>,
    ) -> Result<Opened, Problem> {
        let stored = match id {
            GameId::Played(name) => match latest.take_game(name) {
                Some(game) => Opened::played(game),
                None => Opened::played(self.read_played(name)?.0),
            },
            GameId::Imported { pack, fingerprint } => Opened::of(self.read_imported(pack, *fingerprint)?, None),
        };
        Ok(self.with_notes(stored, id, latest, problems))
    }

    fn read_played(&self, name: &str) -> Result<(Game, super::GameFile), Problem> {
        self.read_game(name)?.ok_or_else(|| gone(self.games_folder().join(name)))
    }

    fn with_notes(&self, opened: Opened, id: &GameId, latest: LatestGames, problems: &mut Vec<Problem>) -> Opened {
        let Opened::Chess(mut stored) = opened else { return opened };
        let (written, review) =
            self.read_notes(id, latest.into_notes(id)).map_err(|problem| problems.push(problem)).unwrap_or_default();
        stored.notes = written.as_ref().map(|&(_, fingerprint)| fingerprint);
        match written.map(|(sheet, _)| sheet) {
            Some(notes) if stored.game.is_some() => study::graft(&mut stored.sheet.tree, &notes.tree),
            Some(notes) => stored.sheet = notes,
            None => {}
        }
        let review = review.and_then(|review| review.of(&stored.sheet.tree));
        Opened::Chess(StoredGame { id: Some(id.clone()), review, ..stored })
    }

    /// Writes every game that belongs in `format`, oldest first, and gives their number. Nothing on disk is changed.
    pub fn export(
        &self,
        format: Format,
        blanks: Blanks,
        out: &mut dyn Write,
        left_out: &mut Vec<Problem>,
    ) -> io::Result<usize> {
        let mut listed =
            |names: Result<Vec<String>, Problem>| names.map_err(|problem| left_out.push(problem)).unwrap_or_default();
        let mut files: Vec<(String, bool)> = listed(self.game_names()).into_iter().map(|name| (name, false)).collect();
        files.extend(listed(self.pack_names()).into_iter().map(|name| (name, true)));
        files.sort();
        let (noted, mut count) = (self.noted_games(), 0);
        for (name, is_pack) in files {
            let games: Vec<(GameId, String)> = if is_pack {
                let identified =
                    |line: pack::Line| (GameId::Imported { pack: name.clone(), fingerprint: line.id }, line.pgn);
                self.read_pack(&name, left_out).into_iter().map(identified).collect()
            } else {
                let game = self.read_game(&name).map_err(|problem| left_out.push(problem)).ok().flatten();
                let game = game.filter(|(game, _)| blanks == Blanks::Written || !game.is_blank());
                game.map(|(game, _)| (GameId::Played(name), game.text())).into_iter().collect()
            };
            for (id, plain) in games.into_iter().filter(|(_, text)| Format::of_written(text) == format) {
                let with_notes = noted.contains(&id.notes_name()).then(|| self.open_game(&id, left_out).ok()).flatten();
                // Packs from earlier releases have long lines.
                out.write_all(pgn::wrap_comments(&with_notes.map_or(plain, |stored| stored.pgn())).as_bytes())?;
                count += 1;
            }
        }
        out.flush()?;
        Ok(count)
    }
}

fn gone(path: std::path::PathBuf) -> Problem {
    Problem { path, fault: Fault::Unreadable(translatable("the game is no longer there").into()) }
}
