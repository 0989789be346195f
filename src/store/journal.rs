//! `progress/journal.jsonl`: a line with the format's version, and then one for each [`JournalEvent`]. Lines are
//! only ever added, so two running copies cannot overwrite each other's.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use encoding_rs::{Encoding, UTF_8};
use serde::de::IgnoredAny;

use super::Store;
use super::file::{self, Fault, Problem};
use crate::profile::{JournalEvent, Progress};
use crate::text::cause;

const VERSION: u64 = 1;
/// About two million puzzles.
const MAX_BYTES: u64 = 256 << 20;

fn lines(events: &[JournalEvent]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for event in events {
        serde_json::to_writer(&mut bytes, event)?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}

/// The events that can be read, and what is wrong with the first line that cannot.
fn parse(bytes: &[u8]) -> Result<(Vec<JournalEvent>, Option<String>), Fault> {
    let (text, ..) = UTF_8.decode(bytes);
    let (mut events, mut damage) = (Vec::new(), None);
    for (index, line) in text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).enumerate() {
        match serde_json::from_str(line) {
            Ok(event) => events.push(event),
            Err(error) => match file::decode::<IgnoredAny>(line.as_bytes(), VERSION) {
                Ok(_) => {}
                Err(newer @ Fault::Newer(_)) => return Err(newer),
                Err(_) => {
                    _ = damage.get_or_insert(cause!("entry {index}: {}", crate::text::excerpt(&error.to_string())))
                }
            },
        }
    }
    Ok((events, damage))
}

impl Store {
    pub(super) fn progress_folder(&self) -> PathBuf {
        self.root.join("progress")
    }

    fn journal_path(&self) -> PathBuf {
        self.progress_folder().join("journal.jsonl")
    }

    fn parse_journal(&self) -> Result<(Vec<JournalEvent>, Option<String>), Problem> {
        let read = || parse(&file::read_at_most(&self.journal_path(), MAX_BYTES)?.unwrap_or_default());
        read().map_err(|fault| Problem { path: self.journal_path(), fault })
    }

    /// Nothing on disk is changed. A damaged line costs no other.
    pub fn progress(&self, problems: &mut Vec<Problem>) -> Progress {
        let (events, damage) = self.parse_journal().map_err(|problem| problems.push(problem)).unwrap_or_default();
        problems.extend(damage.map(|why| Problem { path: self.journal_path(), fault: Fault::Damaged(why) }));
        let mut progress = Progress::default();
        events.iter().for_each(|event| progress.add(event));
        progress
    }

    /// Sets a copy of a damaged journal aside, and leaves its good lines. Gives the problem with the copy's
    /// path, or `None` if the damage was only a line that another copy was writing.
    pub(crate) fn mend_journal(&self, problem: Problem) -> Option<Problem> {
        let (Fault::Damaged(_), Ok(_lock)) = (&problem.fault, self.lock()) else { return Some(problem) };
        let (events, _) = self.parse_journal().ok().filter(|(_, damage)| damage.is_some())?;
        let copy = file::unused_name_for_damaged(&problem.path)?;
        let mend = || {
            file::replace(&copy, &fs::read(&problem.path)?)?;
            file::replace(&problem.path, &[file::header(VERSION).into_bytes(), lines(&events)?].concat())
        };
        Some(if mend().is_ok() { Problem { path: copy, ..problem } } else { problem })
    }

    /// A journal from a newer version is left as it is; the events then last until the app closes.
    pub(super) fn add_to_journal(&self, events: &[JournalEvent]) -> io::Result<()> {
        let _lock = self.lock()?;
        fs::create_dir_all(self.progress_folder())?;
        let mut journal = File::options().create(true).append(true).read(true).open(self.journal_path())?;
        let (length, mut first, mut last) = (journal.metadata()?.len(), Vec::new(), [b'\n']);
        BufReader::new((&journal).take(4096)).read_until(b'\n', &mut first)?;
        if matches!(file::decode::<IgnoredAny>(&first, VERSION), Err(Fault::Newer(_))) {
            return Ok(());
        }
        if length > 0 {
            journal.seek(SeekFrom::End(-1))?;
            journal.read_exact(&mut last)?;
        }
        // An editor has saved it as UTF-16, and bytes of UTF-8 cannot follow those.
        if Encoding::for_bom(&first).is_some_and(|(encoding, _)| encoding != UTF_8) {
            let text = UTF_8.decode(&fs::read(self.journal_path())?).0.into_owned();
            return file::replace(&self.journal_path(), &[text.as_bytes(), b"\n", &lines(events)?].concat());
        }
        // A line that a crash cut short must not take the next one along.
        let start = if length == 0 { file::header(VERSION) } else { "\n".repeat((last != [b'\n']).into()) };
        let written =
            journal.write_all(&[start.into_bytes(), lines(events)?].concat()).and_then(|()| journal.sync_all());
        match written {
            Err(_) => drop(journal.set_len(length)),
            Ok(()) if length == 0 => file::sync_folder_of(&self.journal_path()),
            Ok(()) => {}
        }
        written
    }
}
