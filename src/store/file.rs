//! Versioned JSON files: reading them with suspicion, and replacing them in one step.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Store;
pub use super::atomic::{replace, sync_folder_of, write_once};
use crate::text::cause;

const MAX_BYTES: u64 = 1 << 20;

/// What is wrong with a stored file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("damaged: {0}")]
    Damaged(String),
    #[error("written by a newer Touchmove (format {0})")]
    Newer(u64),
    #[error("cannot be read: {0}")]
    Unreadable(String),
}

/// A file that could not be used, and where it is now.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct Problem {
    pub path: PathBuf,
    pub fault: Fault,
}

impl Problem {
    /// Gives a damaged file a new name, so that nothing reads or overwrites it. Others stay as they are.
    pub(super) fn set_aside(self) -> Problem {
        if !matches!(self.fault, Fault::Damaged(_)) {
            return self;
        }
        match unused_name_for_damaged(&self.path) {
            Some(path) if fs::rename(&self.path, &path).is_ok() => Problem { path, ..self },
            _ => self,
        }
    }
}

pub fn unused_name_for_damaged(path: &Path) -> Option<PathBuf> {
    (1..).map(|number| path.with_added_extension(format!("damaged-{number}"))).find(|path| !path.exists())
}

/// The file's bytes, or `None` if there is no such file.
pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    read_at_most(path, MAX_BYTES)
}

pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 > limit => {
            Err(io::Error::other(cause!("it is larger than the limit of {} MB", limit >> 20)))
        }
        Ok(_) => Ok(Some(bytes)),
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) => Err(error),
    }
}

pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        Fault::Unreadable(error.to_string())
    }
}

/// Reads the version first, since a newer format may differ in everything else.
pub fn decode<T: DeserializeOwned>(bytes: &[u8], current_version: u64) -> Result<T, Fault> {
    #[derive(Deserialize)]
    struct Header {
        version: std::num::NonZeroU64,
    }
    let damaged = |error: serde_json::Error| Fault::Damaged(error.to_string().chars().take(200).collect());
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    match serde_json::from_str::<Header>(&text).map_err(damaged)?.version.get() {
        version if version > current_version => Err(Fault::Newer(version)),
        _ => serde_json::from_str(&text).map_err(damaged),
    }
}

pub fn encode<T: Serialize>(body: &T, version: u64) -> io::Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        version: u64,
        #[serde(flatten)]
        body: &'a T,
    }
    let mut bytes = serde_json::to_vec_pretty(&Versioned { version, body })?;
    bytes.push(b'\n');
    Ok(bytes)
}

/// The first line of a file that is read a line at a time.
pub fn header(version: u64) -> String {
    format!("{{\"version\":{version}}}\n")
}

fn read_value<T: DeserializeOwned>(path: &Path, version: u64) -> Result<Option<T>, Problem> {
    let read = || read(path)?.map(|bytes| decode(&bytes, version)).transpose();
    read().map_err(|fault| Problem { path: path.into(), fault })
}

/// For a file that holds one value, which has a default.
impl Store {
    /// A damaged file is set aside.
    pub(super) fn read_or_default<T>(&self, path: &Path, version: u64, problems: &mut Vec<Problem>) -> T
    where
        T: DeserializeOwned + Default,
    {
        read_value(path, version)
            .map_err(|problem| problems.push(problem.set_aside()))
            .ok()
            .flatten()
            .unwrap_or_default()
    }

    /// Leaves a file that is newer or unreadable as it is; the value then lasts until the app closes.
    pub(super) fn write_unless_newer<T>(&self, path: &Path, version: u64, value: &T) -> io::Result<()>
    where
        T: Serialize + DeserializeOwned + Clone,
    {
        self.update_unless_newer(path, version, |_| Ok(value.clone()))
    }

    /// As [`Store::write_unless_newer`], with a value that depends on the stored one.
    pub(super) fn update_unless_newer<T: Serialize + DeserializeOwned>(
        &self,
        path: &Path,
        version: u64,
        update: impl FnOnce(Option<T>) -> io::Result<T>,
    ) -> io::Result<()> {
        let _lock = self.lock()?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match read_value::<T>(path, version).map_err(Problem::set_aside) {
            Err(Problem { fault: Fault::Newer(_) | Fault::Unreadable(_), .. }) => Ok(()),
            Err(problem) if path.exists() => Err(io::Error::other(problem)),
            stored => replace(path, &encode(&update(stored.ok().flatten())?, version)?),
        }
    }
}

/// The names in a folder, hidden ones aside, or `None` if there is no such folder.
pub fn list(folder: &Path) -> io::Result<Option<Vec<String>>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if is_absent(&error) => return Ok(None),
        entries => entries?,
    };
    let mut names = Vec::new();
    for entry in entries {
        names.extend(entry?.file_name().into_string().ok().filter(|name| !name.starts_with('.')));
    }
    Ok(Some(names))
}

/// The names in a folder that end so, in order. A folder that is not there has none.
pub fn names_ending(folder: &Path, ending: &str) -> Result<Vec<String>, Problem> {
    let mut names =
        list(folder).map_err(|error| Problem { path: folder.into(), fault: error.into() })?.unwrap_or_default();
    names.retain(|name| name.to_ascii_lowercase().ends_with(ending));
    names.sort();
    Ok(names)
}
