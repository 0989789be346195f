//! Adding the puzzles of CSV streams. Only one pack's rows are in memory at a time, beside a key for each
//! puzzle there is.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, ErrorKind, Read};

use super::pack;
use crate::archive;
use crate::engine::Stop;
use crate::puzzles::csv::{BadRow, Reader, Row};
use crate::puzzles::{IndexEntry, PuzzleKey};
use crate::store::games::timely_name;
use crate::store::{Store, file};
use crate::text::translatable;

/// A file is given up after this many bad rows and no good one.
const HOPELESS_ROWS: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PuzzleReport {
    /// Those that are on the disk.
    pub added: usize,
    /// Those that were built in or imported already.
    pub known: usize,
    pub bad: usize,
}

/// While it lives, other imports into the folder wait.
pub struct PuzzleImporter<'a> {
    store: &'a Store,
    _turn: File,
    known: HashSet<PuzzleKey>,
    /// What the names of its packs start with, and how many there are.
    name: String,
    packs: usize,
    /// The pack that is being filled.
    text: String,
    entries: Vec<IndexEntry>,
    pub report: PuzzleReport,
}

impl Store {
    pub fn puzzle_importer(&self) -> io::Result<PuzzleImporter<'_>> {
        let turn = self.turn_to_import()?;
        let (known, name) = (self.collection(&mut Vec::new()).keys().collect(), timely_name(chrono::Utc::now()));
        let (text, entries, report) = (file::header(pack::VERSION), Vec::new(), PuzzleReport::default());
        Ok(PuzzleImporter { store: self, _turn: turn, known, name, packs: 0, text, entries, report })
    }
}

impl PuzzleImporter<'_> {
    /// Adds the puzzles of one stream or archive, until `stop`. `report` is told of each row, with the fault of a bad
    /// one. The rows read before an error are kept.
    pub fn read(&mut self, source: impl Read, stop: &Stop, report: &mut dyn FnMut(Option<BadRow>)) -> io::Result<()> {
        let read = archive::each_file(source, &[".csv", ".tsv", ".txt"], self.store.root(), &mut |_, file| {
            self.read_file(file, stop, report)
        });
        self.write_pack()?;
        read
    }

    fn read_file(
        &mut self,
        file: &mut dyn Read,
        stop: &Stop,
        report: &mut dyn FnMut(Option<BadRow>),
    ) -> io::Result<()> {
        let not_puzzles = |why| io::Error::new(ErrorKind::InvalidData, why);
        let (mut good, mut bad) = (0, 0);
        let read = Reader::new(file).take_while(|_| !stop.is_raised()).try_for_each(|row| {
            match row? {
                Ok(row) => {
                    good += 1;
                    self.add(&row)?;
                    report(None);
                }
                Err(_) if good == 0 && bad == HOPELESS_ROWS => {
                    return Err(not_puzzles(translatable(
                        "it does not look like Lichess's puzzle CSV, so the rest was not read",
                    )));
                }
                Err(row) => {
                    (bad, self.report.bad) = (bad + 1, self.report.bad + 1);
                    report(Some(row));
                }
            }
            Ok(())
        });
        read.and_then(|()| {
            if good + bad > 0 || stop.is_raised() {
                Ok(())
            } else {
                Err(not_puzzles(translatable("it has no puzzles")))
            }
        })
    }

    fn add(&mut self, row: &Row) -> io::Result<()> {
        let entry = IndexEntry::of(&row.puzzle, self.text.len());
        if !self.known.insert(entry.key) {
            self.report.known += 1;
            return Ok(());
        }
        self.entries.push(entry);
        self.text += &row.line();
        if self.text.len() >= pack::FULL_BYTES { self.write_pack() } else { Ok(()) }
    }

    /// After a failure the rows are still held, for the next try.
    fn write_pack(&mut self) -> io::Result<()> {
        if !self.entries.is_empty() {
            let name = format!("{}-{:06}.pack", self.name, self.packs + 1);
            let written = self.store.write_puzzle_pack(&name, &self.text, &mut self.entries);
            written.map_err(|error| self.store.cannot_save(&error))?;
            (self.packs, self.text) = (self.packs + 1, file::header(pack::VERSION));
            self.report.added += std::mem::take(&mut self.entries).len();
        }
        Ok(())
    }
}
