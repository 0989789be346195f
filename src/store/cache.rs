//! The `index` folder. It is only a cache: whatever is missing or out of date is made again from the games
//! and the puzzles, and failing to write it is no error.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use super::Store;

const VERSION: u32 = 1;

/// Changes whenever the file does.
pub fn stamp(path: &Path) -> Option<String> {
    let metadata = fs::metadata(path).ok()?;
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    Some(format!("{:x}-{:x}", metadata.len(), modified.as_nanos()))
}

/// It comes last, so a file that was cut short has none.
fn seal(stamp: &str, length: usize) -> String {
    format!("version {VERSION} of {stamp} in {length}")
}

impl Store {
    fn cache_path(&self, name: &str) -> PathBuf {
        self.root.join("index").join(name)
    }

    /// What was cached with this `stamp`.
    pub(super) fn cached(&self, name: &str, stamp: &str) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.cache_path(name)).ok()?;
        let length = memchr::memrchr(b'\n', &bytes).map_or(0, |end| end + 1);
        (bytes.split_off(length) == seal(stamp, length).as_bytes()).then_some(bytes)
    }

    /// `bytes` end with a line's end, unless there are none.
    pub(super) fn cache(&self, name: &str, stamp: &str, bytes: &[u8]) {
        let path = self.cache_path(name);
        let temporary = path.with_extension(format!("{:08x}.tmp", fastrand::u32(..)));
        let written = fs::create_dir(self.root.join("index"))
            .or_else(|error| if error.kind() == std::io::ErrorKind::AlreadyExists { Ok(()) } else { Err(error) })
            .and_then(|()| fs::write(&temporary, [bytes, seal(stamp, bytes.len()).as_bytes()].concat()))
            .and_then(|()| fs::rename(&temporary, path));
        if written.is_err() {
            let _ = fs::remove_file(temporary);
        }
    }

    pub(super) fn forget_cached(&self, name: &str) {
        let _ = fs::remove_file(self.cache_path(name));
    }
}
