//! The library's background jobs.

use std::io::{BufWriter, Cursor, Read, Write};
use std::sync::Arc;

use super::{
    Blanks, Catalogue, FindingKind, GameId, Identity, ImportReport, Importer, Listing, Opened, Query, Removed,
};
use crate::engine::Stop;
use crate::game::{Aid, Game, Name};
use crate::job::{JobContext, Waker};
use crate::online::protocol as online;
use crate::rules::pgn::{BadGame, Cause, Scoresheet};
use crate::store::{GameFile, LatestGames, Report, Saver, Store, StoreQueue};
use crate::text::{cause, translatable};
use crate::transcript::Format;

/// Checking the files behind an index of this size takes long enough to be worth showing it first.
const LARGE_INDEX_BYTES: usize = 400_000;
const FAULTS_KEPT: usize = 50;
const GAMES_BETWEEN_EVENTS: usize = 250;
/// No clipboard should be asked to hold more.
const MOST_COPIED_BYTES: usize = 4 << 20;

/// A stream to import, and a name for its faults, which may be empty.
pub type Source = (String, Box<dyn Read + Send>);

/// Why a game was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// At this many half-moves.
    Replay(usize),
    Review,
    /// The review, at the move that is made after this many half-moves.
    Verdict(usize),
    Copy,
    Share,
    Post,
}

pub enum Event {
    Listed(Listing),
    /// Each with the name of its file. One without is the game on the board, which could not be saved.
    InProgress(Vec<(Option<String>, Game)>),
    Opened(Box<Opened>, Purpose),
    /// There is no earlier analysis to open.
    NoAnalysis,
    Continued(Box<(Game, GameFile)>),
    Removed(Removed),
    Restored,
    /// So many games have been read.
    Importing(usize),
    Imported(Imported),
    Exported {
        games: usize,
    },
    Gathered(String),
}

#[derive(Default)]
pub struct Imported {
    pub report: ImportReport,
    /// The first bad games, and each file that failed.
    pub faults: Vec<String>,
    /// The first repairs, and each encoding that was guessed.
    pub remarks: Vec<String>,
    /// The game, if there was just one.
    pub only: Option<GameId>,
    /// The player in most of the games, if there is one.
    pub name: Option<Name>,
}

type Context = JobContext<Report<Event>>;

fn import(job: &Context, store: &Store, sources: Vec<Source>) -> Imported {
    let (mut faults, mut remarks, mut read) = (Vec::new(), Vec::new(), 0);
    let read_all = |mut importer: Importer| {
        for (name, source) in sources {
            let named = |fault: String| if name.is_empty() { fault } else { format!("{name}: {fault}") };
            // A file of some other game has one cause for all of it.
            let (mut causes, mut repeats) = (Vec::new(), 0);
            let outcome = importer.read(source, job.stop(), &mut |_, finding| {
                if let Some(finding) = finding {
                    if let FindingKind::LeftOut(BadGame {
                        cause: cause @ (Cause::Variant(_) | Cause::OtherGame(_)),
                        ..
                    }) = &finding.kind
                    {
                        if causes.contains(cause) {
                            return repeats += 1;
                        }
                        causes.extend((causes.len() < FAULTS_KEPT).then(|| cause.clone()));
                    }
                    let list = if matches!(finding.kind, FindingKind::LeftOut(_)) { &mut faults } else { &mut remarks };
                    let has_room = list.len() < FAULTS_KEPT || matches!(finding.kind, FindingKind::Guessed(_));
                    return list.extend(has_room.then(|| named(finding.to_string())));
                }
                read += 1;
                if read % GAMES_BETWEEN_EVENTS == 0 {
                    job.report(Event::Importing(read));
                }
            });
            faults.extend(match repeats {
                0 => None,
                1 => Some(named(cause!("1 more game for the same cause"))),
                _ => Some(named(cause!("{} more games for the same cause", indicatif::HumanCount(repeats as u64)))),
            });
            faults.extend(outcome.err().map(|error| named(error.to_string())));
        }
        (importer.commonest_name(), importer.report)
    };
    let (name, report) =
        store.importer().map(read_all).map_err(|error| faults.push(error.to_string())).unwrap_or_default();
    let only = report.last.filter(|_| read == 1).and_then(|last| store.catalogue(&mut Vec::new()).find(last));
    Imported { report, faults, remarks, only, name }
}

/// A job that reads games first waits for all that was saved before it was asked for.
pub struct LibraryWorker {
    saver: Saver,
    /// It keeps what was last listed.
    quick: StoreQueue<Event, Arc<Catalogue>>,
    /// For imports and exports.
    long: StoreQueue<Event>,
}

impl LibraryWorker {
    pub fn new(store: &Store, saver: &Saver, wake: &Waker) -> LibraryWorker {
        LibraryWorker {
            saver: saver.clone(),
            quick: StoreQueue::new("library", store, wake),
            long: StoreQueue::new("import", store, wake),
        }
    }

    pub fn take_reports(&mut self) -> Vec<Report<Event>> {
        self.quick.take_reports().into_iter().chain(self.long.take_reports()).collect()
    }

    pub fn is_busy(&self) -> bool {
        self.quick.is_busy() || self.long.is_busy()
    }

    fn quickly(&mut self, work: impl FnOnce(&Context, &Store, &mut Arc<Catalogue>) + Send + 'static) {
        let barrier = self.saver.barrier();
        self.quick.push(move |job, store, listed| {
            barrier.wait();
            work(job, store, listed);
        });
    }

    /// For work that has to see what the disk has refused, too.
    fn with_latest(&mut self, work: impl FnOnce(&Context, &Store, LatestGames) + Send + 'static) {
        let barrier = self.saver.barrier();
        self.quick.push(move |job, store, _| work(job, store, barrier.wait()));
    }

    fn at_length(&mut self, work: impl FnOnce(&Context, &Store) + Send + 'static) -> Stop {
        let barrier = self.saver.barrier();
        self.long.push(move |job, store, ()| {
            barrier.wait();
            work(job, store);
        })
    }

    /// Reads the folder again.
    pub fn list(&mut self, query: Query, identity: Identity) {
        self.quickly(move |job, store, listed| {
            let mut show = |catalogue: Catalogue| {
                *listed = Arc::new(catalogue.for_player(identity.clone()));
                job.report(Event::Listed(listed.select(&query)));
            };
            let last = store.last_played_index();
            if last.len() > LARGE_INDEX_BYTES {
                show(store.catalogue_with(last, &mut Vec::new()).with_accuracies(store.last_accuracies()));
            }
            let catalogue = job.noting_problems(|problems| store.catalogue(problems));
            let accuracies = store.accuracies(&catalogue);
            show(catalogue.with_accuracies(accuracies));
        });
    }

    /// Searches what was last listed, unless it is stopped before its turn.
    pub fn search(&mut self, query: Query) -> Stop {
        self.quick.push(move |job, _, listed| {
            if !job.stop().is_raised() {
                job.report(Event::Listed(listed.select(&query)));
            }
        })
    }

    /// Frees the memory of the list.
    pub fn close(&mut self) {
        self.quick.push(|_, _, listed| *listed = Arc::default());
    }

    pub fn list_in_progress(&mut self, count: usize) {
        self.with_latest(move |job, store, mut latest| {
            let unsaved = latest.unsaved.take().map(|game| (None, game));
            let outdated = latest.file.clone().filter(|_| unsaved.is_some());
            let stored = store.games_in_progress(count + 1).into_iter().filter(|it| Some(&it.0) != outdated.as_ref());
            let others = stored.map(|(file, game)| (Some(file.clone()), latest.take_game(&file).unwrap_or(game)));
            let games = unsaved.into_iter().chain(others).filter(|(_, game)| game.is_under_way());
            job.report(Event::InProgress(games.take(count).collect()));
        });
    }

    pub fn open(&mut self, id: GameId, purpose: Purpose) {
        self.with_latest(move |job, store, latest| {
            let game = job.noting_problems(|problems| store.open_latest(&id, latest, problems));
            job.report_result(game.map(|game| Event::Opened(Box::new(game), purpose)));
        });
    }

    /// The game on the board, with any notes it has.
    pub fn open_current(&mut self, game: Game, purpose: Purpose) {
        self.with_latest(move |job, store, latest| {
            let mut stored = Opened::played(game);
            if let Some(id) = latest.file.clone().map(GameId::Played) {
                stored = job.noting_problems(|problems| store.with_notes(stored, &id, latest, problems));
            }
            job.report(Event::Opened(Box::new(stored), purpose));
        });
    }

    /// At the end of its main line.
    pub fn open_last_analysis(&mut self) {
        self.with_latest(|job, store, latest| {
            let open = |id| job.noting_problems(|problems| store.open_latest(&id, latest, problems)).ok();
            let opened = |last| Event::Opened(Box::new(last), Purpose::Replay(usize::MAX));
            job.report(store.last_analysis().and_then(open).map_or(Event::NoAnalysis, opened));
        });
    }

    /// For a game that is not on the board.
    pub fn note_aid(&mut self, file: String, aid: Aid) {
        self.quickly(move |job, store, _| {
            if let Err(error) = store.note_aid(&file, aid) {
                job.send(Report::Failed(error.to_string()));
            }
        });
    }

    pub fn continue_game(&mut self, file: String) {
        self.with_latest(move |job, store, mut latest| {
            let unsaved = latest.take_game(&file);
            let found = store.read_played(&file).map(|(game, file)| (unsaved.unwrap_or(game), file));
            job.report_result(found.map(|found| Event::Continued(Box::new(found))));
        });
    }

    pub fn remove(&mut self, id: GameId) {
        self.quickly(move |job, store, _| job.report_result(store.remove(&id).map(Event::Removed)));
    }

    pub fn restore(&mut self, removed: Removed) {
        self.quickly(move |job, store, _| job.report_result(store.restore(&removed).map(|()| Event::Restored)));
    }

    /// Gives the flag that stops it. What has been read by then is kept.
    pub fn import(&mut self, sources: Vec<Source>) -> Stop {
        self.at_length(move |job, store| job.report(Event::Imported(import(job, store, sources))))
    }

    /// Adds a game from a server, unless it is there under the same `id`. Since then an opponent's account may have
    /// gone, or the server's address changed, and either changes its PGN.
    pub fn import_online(&mut self, id: online::GameId, pgn: String) {
        self.at_length(move |job, store| {
            let known = Scoresheet::parse(&pgn).ok().and_then(|sheet| store.find_online(&id, &sheet));
            job.report(Event::Imported(match known {
                None => import(job, store, vec![(String::new(), Box::new(Cursor::new(pgn)))]),
                only => {
                    Imported { report: ImportReport { known: 1, ..Default::default() }, only, ..Default::default() }
                }
            }));
        });
    }

    pub fn export(&mut self, format: Format, name: String, out: Box<dyn Write + Send>) {
        self.at_length(move |job, store| {
            let games = job
                .noting_problems(|problems| store.export(format, Blanks::LeftOut, &mut BufWriter::new(out), problems));
            let failed = |error| cause!("{name} could not be written: {error}");
            job.report_result(games.map_err(failed).map(|games| Event::Exported { games }));
        });
    }

    /// Every game of `format` as one text, for the clipboard.
    pub fn gather(&mut self, format: Format) {
        self.at_length(move |job, store| {
            let mut room = vec![0; MOST_COPIED_BYTES];
            let mut rest = &mut room[..];
            let games = job.noting_problems(|problems| store.export(format, Blanks::LeftOut, &mut rest, problems));
            let length = MOST_COPIED_BYTES - rest.len();
            let gathered = |_| Event::Gathered(String::from_utf8_lossy(&room[..length]).into());
            let too_many = translatable("the games are too many for the clipboard; export them to a file");
            job.report_result(games.map(gathered).map_err(|_| too_many));
        });
    }
}
