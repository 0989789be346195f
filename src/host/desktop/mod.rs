//! Linux, Windows and macOS.

#[cfg(target_os = "linux")]
mod alsa;
mod audio;
mod files;
#[cfg(target_os = "linux")]
mod libraries;
mod services;
mod shortcuts;
mod sight;
mod speaker;
mod voice;
mod window;

use std::error::Error;
use std::path::PathBuf;
use std::rc::Rc;

use slint::ComponentHandle;

use crate::app::{App, ui};
use crate::play::Launch;

/// Runs the app until its window is closed.
pub fn run(launch: Launch) -> Result<(), Box<dyn Error>> {
    run_with_files(launch, &[])
}

/// As [`run`], and imports the games in `paths`.
pub fn run_with_files(launch: Launch, paths: &[PathBuf]) -> Result<(), Box<dyn Error>> {
    #[cfg(target_os = "linux")]
    libraries::check()?;
    // Named here so that a `SLINT_BACKEND` meant for another program does not apply.
    let backend = slint::BackendSelector::new().backend_name("winit".into()).renderer_name("software".into());
    backend.select().map_err(|error| format!("cannot open a window: {error}"))?;
    // It ties the window to the desktop entry, and means nothing outside X11 and Wayland.
    let _ = slint::set_xdg_app_id("touchmove");

    let app = Rc::new(App::start(launch, Rc::new(services::Desktop::new()))?);
    app.window().global::<ui::Device>().set_runs_programs(true);
    window::manage(&app);
    let _motion = sight::follow_motion(app.window());
    paths.iter().for_each(|path| app.inbox().deliver(files::source(path)));
    let closing = Rc::downgrade(&app);
    let close = move || {
        if let Some(app) = closing.upgrade().filter(|app| app.may_quit()) {
            window::remember(&app);
            // It fails only if the loop has already ended.
            let _ = slint::quit_event_loop();
        }
    };
    app.window().on_quit(close.clone());
    app.window().window().on_close_requested(move || {
        close();
        slint::CloseRequestResponse::KeepWindowShown
    });
    // Logging out sends a signal. Without the handler only the running clock's last seconds would be lost.
    let _ = ctrlc::set_handler(|| slint::quit_event_loop().unwrap_or_default());
    Ok(app.run()?)
}
