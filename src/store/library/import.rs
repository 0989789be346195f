//! Adding the games of PGN and PDN streams. Only one pack's games are in memory at a time, beside a
//! fingerprint for each game in the library.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::fs::File;
use std::io::{self, Read};

use super::identity::NameCount;
use super::pack::{self, Line};
use super::{Entry, Fingerprint, GameId, entry};
use crate::archive;
use crate::engine::Stop;
use crate::game::Name;
use crate::rules::pgn::{BadGame, Cause, ReadError, Remedy, Repair};
use crate::store::Store;
use crate::text::cause;
use crate::transcript::{Reader, Sheet};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportReport {
    /// Those that are on the disk.
    pub added: usize,
    /// Those that the library already had.
    pub known: usize,
    pub bad: usize,
    /// Those of the added and the known that had a fault which did not cost the game.
    pub repaired: usize,
    /// The last game read, new or not.
    pub last: Option<Fingerprint>,
}

/// Something that an import has to tell about one stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The file in the archive, if it is in one that names its files.
    pub member: String,
    pub kind: FindingKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FindingKind {
    LeftOut(BadGame),
    Repaired(Repair),
    /// The encoding that it was taken to be in.
    Guessed(&'static str),
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.member.is_empty() {
            write!(f, "{}: ", self.member)?;
        }
        match &self.kind {
            FindingKind::LeftOut(bad) => bad.fmt(f),
            FindingKind::Repaired(repair) => repair.fmt(f),
            FindingKind::Guessed(encoding) => f.write_str(&cause!("read as {encoding}")),
        }
    }
}

/// While it lives, other imports into the folder wait.
pub struct Importer<'a> {
    store: &'a Store,
    _turn: File,
    known: HashSet<Fingerprint>,
    /// What the names of its packs start with, and how many there are.
    name: String,
    packs: usize,
    unwritten: Unwritten,
    names: NameCount,
    pub report: ImportReport,
}

#[derive(Default)]
struct Unwritten {
    lines: Vec<Vec<u8>>,
    bytes: usize,
    index: String,
}

impl Store {
    pub fn importer(&self) -> io::Result<Importer<'_>> {
        let turn = self.turn_to_import()?;
        let name = crate::store::games::timely_name(chrono::Utc::now());
        let (unwritten, names, report) = Default::default();
        Ok(Importer { store: self, _turn: turn, known: self.fingerprints(), name, packs: 0, unwritten, names, report })
    }

    /// Of each game as it came, and as it would be exported with its notes.
    fn fingerprints(&self) -> HashSet<Fingerprint> {
        let (mut known, noted, ignored) = (HashSet::new(), self.noted_games(), &mut Vec::new());
        let packs = self.pack_names().unwrap_or_default().into_iter().map(Some);
        for pack in [None].into_iter().chain(packs) {
            let lines =
                pack.as_ref().map_or_else(|| self.played_index(&mut Vec::new()), |name| self.pack_index(name, ignored));
            for Entry { file, fingerprint, .. } in lines.lines().filter_map(Entry::parse) {
                known.insert(fingerprint);
                let id = match pack.clone() {
                    Some(pack) => GameId::Imported { pack, fingerprint },
                    None => GameId::Played(file.unwrap_or_default().into()),
                };
                if !noted.is_empty() && noted.contains(&id.notes_name()) {
                    known.extend(self.open_game(&id, ignored).map(|kept| Fingerprint::of(&kept.pgn())));
                }
            }
        }
        // Those with no moves are in no index, and all unfinished.
        let unfinished = self.marked_games().into_iter().filter_map(|name| self.read_game(&name).ok()?);
        known.extend(unfinished.map(|(game, _)| Fingerprint::of(&game.text())));
        known
    }
}

impl Importer<'_> {
    /// Adds the games of one stream or archive, until `stop`. `tell` is called with `None` after each game, good or
    /// bad, and with each finding. The games read before an error are kept.
    pub fn read(
        &mut self,
        source: impl Read,
        stop: &Stop,
        tell: &mut dyn FnMut(&ImportReport, Option<Finding>),
    ) -> Result<(), ReadError> {
        let outcome = archive::each_file(source, &[".pgn", ".pdn", ".txt"], self.store.root(), &mut |member, file| {
            let finding = |kind| Finding { member: member.into(), kind };
            self.read_file(file, stop, &mut |report, kind| tell(report, kind.map(finding)))
        });
        self.write_pack()?;
        outcome
    }

    /// The name that is in most of the games read, if there is one.
    pub fn commonest_name(&self) -> Option<Name> {
        self.names.commonest()
    }

    fn read_file(
        &mut self,
        file: &mut dyn Read,
        stop: &Stop,
        tell: &mut dyn FnMut(&ImportReport, Option<FindingKind>),
    ) -> Result<(), ReadError> {
        let (mut reader, mut seen) = (Reader::new(file), HashMap::new());
        while let Some(read) = reader.next().filter(|_| !stop.is_raised()) {
            let written = |sheet: Sheet| Ok((sheet.write_within_limits().map_err(|cause| reader.blame(cause))?, sheet));
            match read.and_then(written) {
                Ok((pgn, sheet)) => {
                    let marked = || Repair { fault: reader.blame(Cause::Undecodable), remedy: Remedy::Marked };
                    let mut repairs = reader.repairs().to_vec();
                    repairs.extend(pgn.contains(char::REPLACEMENT_CHARACTER).then(marked));
                    let plain = Fingerprint::of(&pgn);
                    let earlier: &mut u32 = seen.entry(plain).or_default();
                    self.add(&sheet, Line { id: plain.of_repeat(*earlier), pgn })?;
                    *earlier += 1;
                    self.report.repaired += usize::from(!repairs.is_empty());
                    repairs.into_iter().for_each(|repair| tell(&self.report, Some(FindingKind::Repaired(repair))));
                }
                Err(ReadError::Game(bad)) => {
                    self.report.bad += 1;
                    tell(&self.report, Some(FindingKind::LeftOut(bad)));
                }
                Err(error) => return Err(error),
            }
            tell(&self.report, None);
        }
        if let Some(encoding) = reader.guessed_encoding() {
            tell(&self.report, Some(FindingKind::Guessed(encoding)));
        }
        Ok(())
    }

    fn add(&mut self, sheet: &Sheet, line: Line) -> io::Result<()> {
        self.report.last = Some(line.id);
        self.names.add(sheet.tags());
        if !self.known.insert(line.id) {
            self.report.known += 1;
            return Ok(());
        }
        let encoded = line.encode()?;
        self.unwritten.index += &entry::imported_line(sheet, line.id);
        self.unwritten.bytes += encoded.len();
        self.unwritten.lines.push(encoded);
        if self.unwritten.bytes >= pack::FULL_BYTES { self.write_pack() } else { Ok(()) }
    }

    /// After a failure the games are still held, for the next try.
    fn write_pack(&mut self) -> io::Result<()> {
        if !self.unwritten.lines.is_empty() {
            let name = format!("{}-{:06}.jsonl", self.name, self.packs + 1);
            self.store.write_pack(&name, &self.unwritten.lines).map_err(|error| self.store.cannot_save(&error))?;
            self.store.index_pack(&name, &self.unwritten.index);
            self.packs += 1;
            self.report.added += std::mem::take(&mut self.unwritten).lines.len();
        }
        Ok(())
    }
}
