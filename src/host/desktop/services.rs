//! The desktop's [`Host`].

use std::cell::{Cell, RefCell};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use super::speaker::Speaker;
use super::voice::Voice;
use crate::app::{Host, Inbox, Shared, Sound};
use crate::language::Language;
use crate::text::translatable;
use crate::transcript::Format;

pub struct Desktop {
    speaker: Speaker,
    voice: Voice,
    language: Cell<Language>,
    /// Kept, because on X11 copied text lasts only as long as its owner.
    clipboard: RefCell<Option<arboard::Clipboard>>,
    /// The screen stays on until this is dropped.
    awake: RefCell<Option<mpsc::Sender<()>>>,
}

impl Desktop {
    pub fn new() -> Desktop {
        Desktop {
            speaker: Speaker::new(super::audio::output),
            voice: Voice::default(),
            language: Cell::default(),
            clipboard: RefCell::default(),
            awake: RefCell::default(),
        }
    }

    fn with_clipboard<T>(
        &self,
        work: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Result<T, String> {
        let mut kept = self.clipboard.borrow_mut();
        let clipboard = kept.take().map_or_else(arboard::Clipboard::new, Ok);
        clipboard.and_then(|clipboard| work(kept.insert(clipboard))).map_err(|error| error.to_string())
    }
}

impl Host for Desktop {
    fn languages(&self) -> Vec<String> {
        sys_locale::get_locales().collect()
    }

    fn follow_language(&self, language: Language) {
        self.language.set(language);
    }

    fn speak(&self, text: &str, inbox: Inbox) {
        self.voice.speak(text, self.language.get(), inbox);
    }

    fn play(&self, sound: Sound) {
        self.speaker.play(sound);
    }

    fn vibrate(&self) {}

    /// On a thread, since asking the desktop can block.
    fn keep_awake(&self, is_wanted: bool) {
        let (hold, released) = mpsc::channel();
        self.awake.replace(is_wanted.then_some(hold));
        if is_wanted {
            drop(std::thread::Builder::new().name("awake".into()).spawn(move || {
                let _request =
                    keepawake::Builder::default().display(true).app_name("Touchmove").reason("A game is on").create();
                let _ = released.recv();
            }));
        }
    }

    fn copy(&self, text: &str) -> Result<(), String> {
        self.with_clipboard(|clipboard| clipboard.set_text(text))
    }

    fn paste(&self) -> Result<String, String> {
        self.with_clipboard(|clipboard| match clipboard.get_text() {
            Err(arboard::Error::ContentNotAvailable) => Ok(String::new()),
            text => text,
        })
    }

    fn open_in_browser(&self, link: &str) -> Result<(), String> {
        open::that_detached(link).map_err(|error| error.to_string())
    }

    fn choose_sources(&self, inbox: Inbox) {
        super::files::choose_sources(self.language.get(), inbox);
    }

    fn choose_destination(&self, name: &str, format: Format, inbox: Inbox) {
        super::files::choose_destination(self.language.get(), name, format, inbox);
    }

    /// A desktop has no share sheet, so the game goes to a file in the Downloads folder.
    fn share(&self, name: &str, pgn: &str) -> Result<Shared, String> {
        download(name, Format::of_written(pgn).extension(), pgn.as_bytes())
    }

    fn share_picture(&self, name: &str, png: &[u8], _: Inbox) -> Result<Shared, String> {
        download(name, "png", png)
    }
}

fn download(name: &str, extension: &str, bytes: &[u8]) -> Result<Shared, String> {
    let folders = directories::UserDirs::new().ok_or(translatable("there is no home folder"))?;
    let folder = folders.download_dir().filter(|folder| folder.is_dir()).unwrap_or(folders.home_dir());
    save_new(folder, name, extension, bytes)
        .map(Shared::Saved)
        .map_err(|error| format!("{}: {error}", folder.display()))
}

/// Never replaces a file: a name that is taken gets a number.
fn save_new(folder: &Path, name: &str, extension: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let numbered = (2..).map(|number| format!("{name}-{number}.{extension}"));
    let mut paths = [format!("{name}.{extension}")].into_iter().chain(numbered).map(|file| folder.join(file));
    let path = paths.find(|path| path.symlink_metadata().is_err()).ok_or(io::ErrorKind::AlreadyExists)?;
    crate::store::write_once(&path, bytes).map(|()| path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saving_a_game_twice_keeps_both_files() {
        let folder = tempfile::TempDir::new().unwrap();
        let paths = ["first", "second"].map(|text| save_new(folder.path(), "game", "pgn", text.as_bytes()).unwrap());
        assert_eq!(paths, ["game.pgn", "game-2.pgn"].map(|name| folder.path().join(name)));
        assert_eq!(paths.map(|path| std::fs::read_to_string(path).unwrap()), ["first", "second"]);
    }
}
