//! The desktop's file dialogs, and files named on the command line or dropped on the window.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use rfd::AsyncFileDialog;

use crate::app::{Arrival, Inbox};
use crate::language::Language;
use crate::store::AtomicFile;
use crate::text::translatable;
use crate::transcript::Format;

/// A dialog that cannot be shown looks like one that was cancelled, but nobody cancels this quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

pub fn source(path: &Path) -> Arrival {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    match File::open(path) {
        Ok(file) => Arrival::Source { name, content: Box::new(file) },
        Err(error) => Arrival::Failure(format!("{}: {error}", path.display())),
    }
}

fn destination(path: &Path) -> Arrival {
    match AtomicFile::create_once(path) {
        Ok(file) => Arrival::Destination { name: path.display().to_string(), content: Box::new(file) },
        Err(error) => Arrival::Failure(format!("{}: {error}", path.display())),
    }
}

fn dialog(language: Language, kind: &str, extensions: &[&str]) -> AsyncFileDialog {
    // macOS merges the filters into one list, where `*` would be taken literally and hide every other file.
    if cfg!(target_os = "macos") {
        return AsyncFileDialog::new();
    }
    AsyncFileDialog::new()
        .add_filter(kind, extensions)
        .add_filter(language.text(Some("file dialog"), "All files"), &["*"])
}

pub fn choose_sources(language: Language, inbox: Inbox) {
    let dialog = dialog(
        language,
        &language.text(Some("file dialog"), "Games (PGN, PDN) and puzzles (CSV)"),
        &["pgn", "PGN", "pdn", "PDN", "csv", "CSV", "zip", "ZIP", "gz", "zst"],
    );
    ask(inbox, async { Some(dialog.pick_files().await?.iter().map(|file| source(file.path())).collect()) });
}

pub fn choose_destination(language: Language, name: &str, format: Format, inbox: Inbox) {
    let (extension, capitals) = (format.extension(), format.extension().to_uppercase());
    let dialog = dialog(language, &capitals, &[extension, &capitals]).set_file_name(format!("{name}.{extension}"));
    ask(inbox, async { Some(vec![destination(dialog.save_file().await?.path())]) });
}

fn ask(inbox: Inbox, answer: impl Future<Output = Option<Vec<Arrival>>> + 'static) {
    let asked = Instant::now();
    // It fails only once the event loop has ended.
    let _ = slint::spawn_local(async move {
        match answer.await {
            Some(arrivals) => arrivals.into_iter().for_each(|arrival| inbox.deliver(arrival)),
            None if asked.elapsed() < QUICKEST_CANCEL => {
                let cause =
                    translatable("This desktop showed no file dialog. On Linux it needs xdg-desktop-portal or zenity.");
                inbox.deliver(Arrival::Failure(cause.into()));
            }
            None => {}
        }
    });
}
