//! The list of games, and searching it. A line is parsed only when it is shown or searched.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::reviews::Accuracies;
use super::{Entry, Fingerprint, GameId, Identity};
use crate::online::protocol as online;
use crate::rules::ByColor;
use crate::rules::pgn::{GameResult, Scoresheet};
use crate::store::{Problem, Store};
use crate::transcript::Sheet;

/// The index lines of one pack, or of the played games.
struct Shelf {
    pack: Option<String>,
    lines: String,
}

#[derive(Clone)]
pub(super) struct Row {
    shelf: u32,
    line: Range<u32>,
}

/// Newest first. The games of one import keep the order of their file.
#[derive(Default)]
pub struct Catalogue {
    shelves: Vec<Shelf>,
    rows: Vec<Row>,
    accuracies: Accuracies,
    identity: Identity,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    All,
    Unfinished,
    /// By the player.
    Won,
    Lost,
    Drawn,
    Imported,
}

/// Games that are equal in an order, or lack what it goes by, stay newest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    /// By when they came into the library.
    #[default]
    Newest,
    Oldest,
    /// By the date in the game, latest first.
    Date,
    /// By the higher of the players' ratings.
    Rating,
    /// By the player's accuracy in a game of theirs, and otherwise by the higher of the two.
    Accuracy,
    Length,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// Each word has to be in a name, the event, the date or the opening.
    pub text: String,
    /// Or else the opening is of one of these families, which the text names in the player's language.
    pub families: Vec<&'static str>,
    pub filter: Filter,
    pub sort: Sort,
}

/// The games that a query found.
#[derive(Clone, Default)]
pub struct Listing {
    catalogue: Arc<Catalogue>,
    rows: Arc<[Row]>,
}

impl Store {
    pub fn catalogue(&self, problems: &mut Vec<Problem>) -> Catalogue {
        self.catalogue_with(self.played_index(problems), problems)
    }

    /// The imported game whose link ends in `id`. Only those with the date and last position of `sheet` are read.
    pub(super) fn find_online(&self, id: &online::GameId, sheet: &Scoresheet) -> Option<GameId> {
        let (catalogue, link) = (self.catalogue(&mut Vec::new()), format!("/game/{}", id.as_str()));
        let end = sheet.tree.position(sheet.tree.end()).fen();
        let wanted = (end.split(' ').next(), sheet.tags.get("Date"));
        let ends_alike =
            |row: &&Row| catalogue.entry(row).is_some_and(|it| (Some(it.placement), Some(it.date)) == wanted);
        catalogue.rows.iter().filter(ends_alike).filter_map(|row| catalogue.id(row)).find(|found| {
            let GameId::Imported { pack, fingerprint } = found else { return false };
            self.read_imported(pack, *fingerprint).is_ok_and(|kept| {
                let Sheet::Chess(kept) = kept else { return false };
                kept.result == sheet.result && kept.tags.get("Site").is_some_and(|site| site.ends_with(&link))
            })
        })
    }

    pub(super) fn catalogue_with(&self, played: String, problems: &mut Vec<Problem>) -> Catalogue {
        let mut shelves = vec![Shelf { pack: None, lines: played }];
        for name in self.pack_names().map_err(|problem| problems.push(problem)).unwrap_or_default() {
            shelves.push(Shelf { lines: self.pack_index(&name, problems), pack: Some(name) });
        }

        // Names start with the time, so they order played games and imports alike.
        let mut dated: Vec<(&str, Row)> = Vec::new();
        for (shelf, Shelf { pack, lines }) in (0..).zip(&shelves) {
            let import = pack.as_deref().map(|name| name.rsplit_once('-').map_or(name, |(import, _)| import));
            let mut start = 0;
            for end in memchr::memchr_iter(b'\n', lines.as_bytes()) {
                let name = import.unwrap_or_else(|| lines[start..end].split('\t').next().unwrap_or_default());
                dated.push((name, Row { shelf, line: start as u32..end as u32 }));
                start = end + 1;
            }
        }
        dated.sort_by(|(one, _), (other, _)| other.cmp(one));
        let rows = dated.into_iter().map(|(_, row)| row).collect();
        Catalogue { shelves, rows, ..Catalogue::default() }
    }
}

impl Catalogue {
    /// The games with one of these names then count as the player's.
    pub fn for_player(self, identity: Identity) -> Catalogue {
        Catalogue { identity, ..self }
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(super) fn line(&self, row: &Row) -> &str {
        &self.shelves[row.shelf as usize].lines[row.line.start as usize..row.line.end as usize]
    }

    pub(super) fn pack(&self, row: &Row) -> Option<&str> {
        self.shelves[row.shelf as usize].pack.as_deref()
    }

    pub(super) fn entry(&self, row: &Row) -> Option<Entry<'_>> {
        let entry = Entry::parse(self.line(row))?;
        Some(Entry {
            own_side: entry.own_side.or_else(|| self.identity.side_among(entry.players, entry.link)),
            ..entry
        })
    }

    pub(super) fn listing(self: &Arc<Catalogue>, rows: Vec<Row>) -> Listing {
        Listing { catalogue: Arc::clone(self), rows: rows.into() }
    }

    pub(super) fn id(&self, row: &Row) -> Option<GameId> {
        let Entry { file, fingerprint, .. } = Entry::parse(self.line(row))?;
        let pack = self.shelves[row.shelf as usize].pack.clone();
        pack.map(|pack| GameId::Imported { pack, fingerprint }).or(file.map(|name| GameId::Played(name.into())))
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = GameId> {
        self.rows.iter().filter_map(|row| self.id(row))
    }

    pub(super) fn with_accuracies(self, accuracies: Accuracies) -> Catalogue {
        Catalogue { accuracies, ..self }
    }

    fn accuracy(&self, row: &Row) -> ByColor<Option<u8>> {
        self.id(row).and_then(|id| self.accuracies.get(&id.notes_name()).copied()).unwrap_or_default()
    }

    fn sort(&self, rows: &mut [Row], sort: Sort) {
        fn highest_first<K: Ord>(rows: &mut [Row], key: impl Fn(&Row) -> Option<K>) {
            rows.sort_by_cached_key(|row| Reverse(key(row)));
        }
        match sort {
            Sort::Newest => {}
            Sort::Oldest => rows.reverse(),
            // `1999.??.??` is a year, and `????.??.??` no date.
            Sort::Date => highest_first(rows, |row| self.entry(row)?.date.split('?').next()),
            Sort::Rating => {
                highest_first(rows, |row| self.entry(row).and_then(|it| it.ratings.white.max(it.ratings.black)))
            }
            Sort::Accuracy => highest_first(rows, |row| {
                let accuracy = self.accuracy(row);
                self.entry(row)?.own_side.map_or(accuracy.white.max(accuracy.black), |side| accuracy[side])
            }),
            Sort::Length => highest_first(rows, |row| Some(self.entry(row)?.half_moves)),
        }
    }

    pub fn find(&self, fingerprint: Fingerprint) -> Option<GameId> {
        self.id(self.rows.iter().find(|row| self.entry(row).is_some_and(|entry| entry.fingerprint == fingerprint))?)
    }

    pub fn select(self: &Arc<Catalogue>, query: &Query) -> Listing {
        let mut folded = String::new();
        fold(&query.text, &mut folded);
        let words = search_terms(&folded);
        let mut has_words = |entry: &Entry| {
            fold(entry.words, &mut folded);
            words.iter().all(|word| holds(&folded, word))
                || query.families.iter().any(|it| entry.opening.starts_with(it))
        };
        let is_everything = words.is_empty() && query.filter == Filter::All;
        let is_found = |row: &&Row| {
            is_everything
                || self
                    .entry(row)
                    .is_some_and(|entry| query.filter.admits(&entry) && (words.is_empty() || has_words(&entry)))
        };
        let mut rows: Vec<Row> = self.rows.iter().filter(is_found).cloned().collect();
        self.sort(&mut rows, query.sort);
        self.listing(rows)
    }
}

/// A number of one or two digits goes with the word before it, as in `level 1`.
fn search_terms(text: &str) -> Vec<String> {
    let mut terms: Vec<String> = Vec::new();
    for word in text.split([' ', ',', '\t']).filter(|word| !word.is_empty()) {
        match terms.last_mut() {
            Some(last) if word.len() <= 2 && word.parse::<u8>().is_ok() => *last = format!("{last} {word}"),
            _ => terms.push(word.into()),
        }
    }
    terms
}

/// A term that ends in such a number does not match a longer one.
fn holds(text: &str, term: &str) -> bool {
    if !term.contains(' ') {
        return text.contains(term);
    }
    text.match_indices(term).any(|(at, _)| !text[at + term.len()..].starts_with(|c: char| c.is_ascii_digit()))
}

/// In small Latin letters with no accents, and with dots in dates.
fn fold(text: &str, into: &mut String) {
    into.clear();
    into.push_str(&deunicode::deunicode_with_tofu_cow(text, "?"));
    into.make_ascii_lowercase();
    if into.contains(['-', '/']) {
        *into = into.replace(['-', '/'], ".");
    }
}

impl Filter {
    fn admits(self, entry: &Entry) -> bool {
        match self {
            Filter::All => true,
            Filter::Unfinished => entry.is_unfinished(),
            Filter::Won => entry.own_side.is_some_and(|own| entry.result == GameResult::Won(own)),
            Filter::Lost => entry.own_side.is_some_and(|own| entry.result == GameResult::Won(!own)),
            Filter::Drawn => entry.result == GameResult::Drawn,
            Filter::Imported => entry.file.is_none(),
        }
    }
}

impl Listing {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// How many games there are, found or not.
    pub fn total(&self) -> usize {
        self.catalogue.rows.len()
    }

    /// Whether any game, found or not, is one of draughts.
    pub fn has_draughts(&self) -> bool {
        self.catalogue.rows.iter().any(|row| self.catalogue.entry(row).is_some_and(|entry| entry.rules().is_draughts()))
    }

    pub fn entry(&self, index: usize) -> Option<Entry<'_>> {
        self.catalogue.entry(self.rows.get(index)?)
    }

    /// In percent, if the game has been reviewed.
    pub fn accuracy(&self, index: usize) -> ByColor<Option<u8>> {
        self.rows.get(index).map(|row| self.catalogue.accuracy(row)).unwrap_or_default()
    }

    pub fn id(&self, index: usize) -> Option<GameId> {
        self.catalogue.id(self.rows.get(index)?)
    }
}
