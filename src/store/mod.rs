//! Saved games, the library, puzzles, progress and settings. `docs/architecture.md` describes the folder and its formats.

mod atomic;
mod cache;
mod file;
mod games;
mod journal;
mod learning;
pub mod library;
mod online;
pub mod puzzles;
mod queue;
mod record;
mod repertoire;
mod saver;
mod settings;
mod unfinished;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::text::{cause, translatable};

pub use atomic::{AtomicFile, replace, write_once};
pub use file::{Fault, Problem};
pub use games::GameFile;
pub use queue::{Report, StoreQueue};
pub use repertoire::RepertoireChange;
pub use saver::{LatestGames, SaveState, Saver, WriteBarrier};
pub use settings::{
    BoardColors, Experience, Notation, Pace, PieceSet, SavedSettings, SavedSetup, Settings, ThemeChoice, WindowSize,
};

/// A data folder. It is created by the first write.
#[derive(Clone, Debug)]
pub struct Store {
    root: PathBuf,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("there is no home folder to keep games in; name a folder with --data-dir")]
pub struct NoDataFolder;

impl Store {
    pub fn new(root: impl Into<PathBuf>) -> Store {
        Store { root: root.into() }
    }

    /// The given folder, or else the desktop's usual place for an app's data.
    pub fn at_or_default(root: Option<PathBuf>) -> Result<Store, NoDataFolder> {
        let usual = || Some(directories::ProjectDirs::from("", "", "Touchmove")?.data_dir().to_owned());
        root.or_else(usual).map(Store::new).ok_or(NoDataFolder)
    }

    pub fn root(&self) -> &std::path::Path {
        &self.root
    }

    fn cannot_save(&self, error: &io::Error) -> io::Error {
        io::Error::other(cause!("cannot save in {}: {error}", self.root.display()))
    }

    /// Waits for other imports, and keeps later ones waiting until the returned file is dropped.
    fn turn_to_import(&self) -> io::Result<File> {
        let open = |()| File::options().create(true).append(true).read(true).open(self.root.join("import.lock"));
        let turn = fs::create_dir_all(&self.root).and_then(open).map_err(|error| self.cannot_save(&error))?;
        // On a file system with no locks, two imports at once may add something twice, and lose nothing.
        let _ = turn.lock();
        // An import that was killed may have left one.
        for folder in ["imported", "puzzles"].map(|name| self.root.join(name)) {
            let Ok(_lock) = self.lock() else { break };
            let names = file::names_ending(&folder, ".tmp").unwrap_or_default();
            names.into_iter().for_each(|name| drop(fs::remove_file(folder.join(name))));
        }
        Ok(turn)
    }

    /// Keeps other running copies from writing until the returned file is dropped.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.root)?;
        let file = File::options().create(true).append(true).read(true).open(self.root.join("lock"))?;
        for _ in 0..500 {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
                // On a file system with no locks, saving unguarded is better than not saving.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
            }
        }
        Err(io::Error::other(translatable("another copy of Touchmove is holding the folder")))
    }
}
