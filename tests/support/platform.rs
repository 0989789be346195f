//! A Slint platform and a host with no display, whose time moves only when told to.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use slint::platform::software_renderer::{MinimalSoftwareWindow, RepaintBufferType};
use slint::platform::{Platform, WindowAdapter};
use touchmove::app::{Arrival, Host, Inbox, Shared, Sound, ui};
use touchmove::play::Waker;
use touchmove::transcript::Format;

thread_local! {
    static EPOCH: Instant = Instant::now();
    static ELAPSED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static NEWEST_WINDOW: RefCell<Option<Rc<MinimalSoftwareWindow>>> = const { RefCell::new(None) };
}

struct Headless;

impl Platform for Headless {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, slint::PlatformError> {
        let window = MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer);
        NEWEST_WINDOW.set(Some(window.clone()));
        Ok(window)
    }

    fn duration_since_start(&self) -> Duration {
        ELAPSED.get()
    }
}

/// Each thread has a platform of its own, so tests run side by side.
pub fn install() {
    let _ = slint::platform::set_platform(Box::new(Headless));
}

pub fn newest_window() -> Rc<MinimalSoftwareWindow> {
    NEWEST_WINDOW.take().expect("no window has been made")
}

pub fn advance(time: Duration) {
    ELAPSED.set(ELAPSED.get() + time);
    slint::platform::update_timers_and_animations();
}

pub struct RecordingHost {
    pub languages: RefCell<Vec<String>>,
    pub spoken: RefCell<Vec<String>>,
    pub wakes: mpsc::Sender<()>,
    pub sounds: RefCell<Vec<Sound>>,
    pub vibrations: Cell<usize>,
    pub clipboard: RefCell<String>,
    pub is_awake: Cell<bool>,
    /// What was last shared or given to the editor, with its name or title.
    pub handed: RefCell<(String, String)>,
    pub picture: RefCell<Vec<u8>>,
    /// What the player picks in a file dialog. With none, they cancel it.
    pub chosen: RefCell<Option<PathBuf>>,
    /// Stands in for Lichess and Chess.com. While it is empty, nothing can be asked of them.
    pub site_address: RefCell<String>,
}

impl Host for RecordingHost {
    fn languages(&self) -> Vec<String> {
        self.languages.borrow().clone()
    }

    fn speak(&self, text: &str, _: Inbox) {
        self.spoken.borrow_mut().push(text.into());
    }

    fn now(&self) -> Instant {
        EPOCH.with(|epoch| *epoch + ELAPSED.get())
    }

    fn wall_time(&self) -> chrono::DateTime<chrono::Utc> {
        chrono::DateTime::from_timestamp(1_798_200_000, 0).unwrap() + ELAPSED.get()
    }

    fn waker(&self, _: slint::Weak<ui::AppWindow>) -> Waker {
        let wakes = self.wakes.clone();
        Arc::new(move || wakes.send(()).unwrap_or_default())
    }

    fn play(&self, sound: Sound) {
        self.sounds.borrow_mut().push(sound);
    }

    fn site_address(&self, _: touchmove::online::Site) -> String {
        self.site_address.borrow().clone()
    }

    fn vibrate(&self) {
        self.vibrations.set(self.vibrations.get() + 1);
    }

    fn keep_awake(&self, is_wanted: bool) {
        self.is_awake.set(is_wanted);
    }

    fn paste(&self) -> Result<String, String> {
        Ok(self.clipboard.borrow().clone())
    }

    fn share(&self, name: &str, pgn: &str) -> Result<Shared, String> {
        self.handed.replace((name.into(), pgn.into()));
        Ok(Shared::Saved(format!("Downloads/{name}.pgn").into()))
    }

    fn share_picture(&self, name: &str, png: &[u8], _: Inbox) -> Result<Shared, String> {
        self.picture.replace(png.into());
        Ok(Shared::Saved(format!("Downloads/{name}.png").into()))
    }

    fn open_in_browser(&self, link: &str) -> Result<(), String> {
        self.handed.replace(("browser".into(), link.into()));
        Ok(())
    }

    fn choose_sources(&self, inbox: Inbox) {
        if let Some(path) = self.chosen.take() {
            let name = path.file_name().unwrap().to_string_lossy().into();
            inbox.deliver(Arrival::Source { name, content: Box::new(File::open(path).unwrap()) });
        }
    }

    fn choose_destination(&self, _: &str, _: Format, inbox: Inbox) {
        if let Some(path) = self.chosen.take() {
            let name = path.file_name().unwrap().to_string_lossy().into();
            inbox.deliver(Arrival::Destination { name, content: Box::new(File::create(path).unwrap()) });
        }
    }

    fn edit_text(&self, title: &str, text: &str, _: ui::TextKind) {
        self.handed.replace((title.into(), text.into()));
    }

    fn copy(&self, text: &str) -> Result<(), String> {
        self.clipboard.replace(text.into());
        Ok(())
    }
}
