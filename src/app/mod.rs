//! The app: a shell and its screens, bound to the Slint window on whatever [`Host`] it is given.

mod art;
mod board;
mod canvas;
mod convert;
mod creatures;
mod focus;
mod fonts;
mod host;
mod inbox;
mod locale;
mod screens;
mod shell;
mod sounds;
mod speech;
mod thumbnail;
mod turned_text;
mod typeset;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::rc::Rc;

use slint::ComponentHandle;
pub use touchmove_ui as ui;

use crate::client::Client;
use crate::play::{Launch, Session};
use crate::store::{SaveState, WindowSize};
pub use canvas::{Canvas, Pixel};
pub use host::{Host, Shared};
pub use inbox::{Arrival, Inbox};
use screens::Screens;
use shell::{Context, Shell};
pub use sounds::{SAMPLE_RATE, Sound};

#[derive(Debug, thiserror::Error)]
pub enum AppError {
    #[error("cannot open a window: {0}")]
    Window(#[from] slint::PlatformError),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
    #[error("the latest changes could not be saved in {}: {cause}", folder.display())]
    Unsaved { folder: PathBuf, cause: String },
    #[error("Touchmove met a fault of its own and has to close. The game is saved")]
    Panicked,
}

pub struct App {
    window: ui::AppWindow,
    shell: Rc<Shell>,
    screens: Screens,
}

impl App {
    /// Builds the window, on the last unfinished game. The host then shows it.
    pub fn start(launch: Launch, host: Rc<dyn Host>) -> Result<App, AppError> {
        let window = ui::AppWindow::new()?;
        fonts::install();
        window.global::<ui::Device>().set_version(env!("CARGO_PKG_VERSION").into());

        let editor = Rc::clone(&host);
        window.global::<ui::TextEditor>().on_open(move |title, text, kind| editor.edit_text(&title, &text, kind));

        art::bind(&window);
        focus::rescue_keys(&window);
        locale::bind(&window);
        speech::bind(&window);
        let shell = Shell::new(Context::new(window.clone_strong(), host, &launch.store, launch.effort)?);
        let screens = Screens::start(launch, &shell);
        Ok(App { window, shell, screens })
    }

    /// Shows the window until it is closed, and then saves, even after a panic.
    pub fn run(&self) -> Result<(), AppError> {
        let shown = catch_unwind(AssertUnwindSafe(|| self.window.run()));
        // The window is left alone here: it may be what panicked.
        self.shell.quietly(|cx| {
            self.shell.suspend(cx).map_err(|cause| AppError::Unsaved { folder: cx.storage.store.root().into(), cause })
        })?;
        Ok(shown.map_err(|_| AppError::Panicked)??)
    }

    pub fn window(&self) -> &ui::AppWindow {
        &self.window
    }

    /// For files that the system hands over unasked: opened with Touchmove, shared with it or dropped on it.
    pub fn inbox(&self) -> Inbox {
        self.shell.inbox()
    }

    pub fn with_session<T>(&self, read: impl FnOnce(&Session) -> T) -> T {
        self.screens.with_session(read)
    }

    pub fn with_client<T>(&self, read: impl FnOnce(&Client) -> T) -> T {
        self.screens.with_client(read)
    }

    pub fn save_state(&self) -> SaveState {
        self.shell.quietly(|cx| cx.storage.saver.state())
    }

    /// Whether an answer is expected from any of the app's threads.
    pub fn is_busy(&self) -> bool {
        self.shell.is_busy()
    }

    /// For a touch that the system has taken. Call it before Slint sees the release it will report.
    pub fn cancel_gesture(&self) {
        self.shell.update(|cx| cx.board.let_go());
    }

    /// Saves, and stops the clocks and the engine. The error says why the save failed.
    pub fn suspend(&self) -> Result<(), String> {
        self.shell.update(|cx| self.shell.suspend(cx))
    }

    /// For a window that is asked to close. While saving fails, it asks the player and says no; their yes ends the
    /// event loop.
    pub fn may_quit(&self) -> bool {
        self.shell.update(|cx| self.shell.may_quit(cx))
    }

    /// Whether a press here would come too soon after another, or after a change, to be sure to count.
    pub fn is_wary_of_press(&self, at: slint::LogicalPosition) -> bool {
        self.shell.quietly(|cx| cx.presses.is_wary(at, cx.now))
    }

    pub fn resume(&self) {
        self.shell.update(|cx| self.shell.resume(cx));
    }

    /// For when the system's language may have changed.
    pub fn follow_system_language(&self) {
        self.shell.update(Context::ask_system_language);
    }

    pub fn remembered_window(&self) -> Option<WindowSize> {
        self.shell.quietly(|cx| cx.settings.window)
    }

    pub fn remember_window(&self, size: WindowSize) {
        self.shell.update(|cx| cx.settings.change(|settings| settings.window = Some(size)));
    }
}
