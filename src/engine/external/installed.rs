//! Finding the engines that are installed.

use std::env;
use std::path::{Path, PathBuf};

/// Programs known to speak UCI with no argument. Nothing else is ever run to find out.
const NAMES: [&str; 9] =
    ["stockfish", "fairy-stockfish", "lc0", "ethereal-chess", "ethereal", "berserk", "toga2", "fruit", "glaurung"];
/// Where packages put them, which a desktop's search path often leaves out.
const FOLDERS: [&str; 3] = ["/usr/games", "/usr/local/bin", "/opt/homebrew/bin"];

/// The program that `name` means: itself if it is a path, and otherwise the first one so named.
pub fn find(name: &Path) -> Option<PathBuf> {
    if name.components().count() != 1 {
        return std::path::absolute(name).ok().filter(|path| path.is_file());
    }
    let search_path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&search_path).filter(|folder| folder.is_absolute()).chain(FOLDERS.map(Into::into));
    let with_suffix = name.with_added_extension(env::consts::EXE_EXTENSION);
    folders.flat_map(|folder| [folder.join(name), folder.join(&with_suffix)]).find(|path| path.is_file())
}

pub fn well_known() -> Vec<PathBuf> {
    NAMES.into_iter().filter_map(|name| find(name.as_ref())).collect()
}
