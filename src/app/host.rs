//! What the app needs from the platform it runs on.

use std::path::PathBuf;
use std::time::Instant;

use super::inbox::Inbox;
use super::sounds::Sound;
use super::ui::{AppWindow, TextKind};
use crate::language::Language;
use crate::online::Site;
use crate::play::Waker;
use crate::transcript::Format;

pub enum Shared {
    /// The system is asking the player where it should go.
    Offered,
    Saved(PathBuf),
}

/// A nicety that fails, such as a sound with no audio device, fails silently.
pub trait Host {
    /// The time for clocks and pauses. It keeps step with the time that Slint's timers use.
    fn now(&self) -> Instant {
        Instant::now()
    }

    /// The time for the journal, and for when a mistake comes back.
    fn wall_time(&self) -> chrono::DateTime<chrono::Utc> {
        chrono::Utc::now()
    }

    /// Makes the interface's thread invoke the window's `woken` callback.
    fn waker(&self, window: slint::Weak<AppWindow>) -> Waker {
        std::sync::Arc::new(move || drop(window.upgrade_in_event_loop(|window| window.invoke_woken())))
    }

    /// Where the games of a site are asked for. The variable is for trying the app against a stand-in.
    fn site_address(&self, site: Site) -> String {
        std::env::var("TOUCHMOVE_SITES").unwrap_or_else(|_| site.address().into())
    }

    /// The system's languages as BCP 47 tags, the most wanted first.
    fn languages(&self) -> Vec<String> {
        Vec::new()
    }

    /// The app is now in this language, and the host's own dialogs and its voice should be too.
    fn follow_language(&self, _language: Language) {}

    /// Says it aloud, after whatever is being said, and returns at once. If it cannot, [`super::Arrival::NoVoice`] goes
    /// to `inbox`.
    fn speak(&self, text: &str, inbox: Inbox);

    /// Returns at once.
    fn play(&self, sound: Sound);

    /// A short tick under the finger.
    fn vibrate(&self);

    /// Called when it changes. At first the screen may sleep.
    fn keep_awake(&self, is_wanted: bool);

    /// The error says why the clipboard refused.
    fn copy(&self, text: &str) -> Result<(), String>;

    /// Empty when the clipboard holds no text.
    fn paste(&self) -> Result<String, String>;

    /// The game is PGN or PDN. `name` suits a file, and has no extension.
    fn share(&self, name: &str, pgn: &str) -> Result<Shared, String>;

    /// A failure that comes later goes to `inbox`.
    fn share_picture(&self, name: &str, png: &[u8], inbox: Inbox) -> Result<Shared, String>;

    fn open_in_browser(&self, link: &str) -> Result<(), String>;

    /// Asks the player for files of games or puzzles, and returns at once. Each goes to `inbox` as [`super::Arrival::Source`].
    fn choose_sources(&self, inbox: Inbox);

    /// Asks the player where to put a new file of games, and returns at once. The open file goes to `inbox`
    /// as [`super::Arrival::Destination`]. `name` is a suggestion, with no extension.
    fn choose_destination(&self, name: &str, format: Format, inbox: Inbox);

    /// Called in place of editing in the window, on a host that sets `Device.has-text-editor`. It
    /// answers later through `TextEditor.finish`.
    fn edit_text(&self, _title: &str, _text: &str, _kind: TextKind) {}
}
