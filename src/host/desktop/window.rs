//! What Slint leaves to the windowing system: the remembered size, dropped files, shortcuts, and touches that are cancelled.

use std::rc::Rc;
use std::time::Duration;

use slint::winit_030::winit::event::{Touch, TouchPhase, WindowEvent};
use slint::winit_030::{EventResult, WinitWindowAccessor};
use slint::{ComponentHandle, LogicalSize, Timer, TimerMode};

use crate::app::{App, ui};
use crate::store::WindowSize;

const FIRST_SIZE: WindowSize = WindowSize { width: 1100, height: 720, maximized: false };
/// The size is saved once it has stopped changing for this long.
const SETTLE_TIME: Duration = Duration::from_millis(300);

pub fn manage(app: &Rc<App>) {
    let size = remembered(app);
    let side = |pixels: u16| f32::from(pixels.clamp(300, 8192));
    let window = app.window().window();
    window.set_size(LogicalSize::new(side(size.width), side(size.height)));
    window.set_maximized(size.maximized);

    let weak = app.window().as_weak();
    // It waits for winit's own handling of an event, which would undo it.
    let zoom = move || drop(weak.upgrade_in_event_loop(|window| super::sight::zoom(&window)));
    app.window().on_text_size_changed(zoom.clone());

    let mut is_first_frame = true;
    let (app, settle) = (Rc::downgrade(app), Timer::default());
    let mut modifiers = Default::default();
    window.on_winit_window_event(move |window, event| {
        match (app.upgrade(), event) {
            (_, WindowEvent::ModifiersChanged(changed)) => modifiers = changed.state(),
            (_, WindowEvent::KeyboardInput { event, is_synthetic: false, .. }) => {
                if let Some(event) = super::shortcuts::in_latin(event, modifiers) {
                    window.dispatch_event(event);
                    return EventResult::PreventDefault;
                }
            }
            // Slint would report this as an ordinary release.
            (
                Some(app),
                WindowEvent::Touch(Touch { phase: TouchPhase::Cancelled, .. }) | WindowEvent::Focused(false),
            ) => {
                app.cancel_gesture();
            }
            (_, WindowEvent::RedrawRequested) if std::mem::take(&mut is_first_frame) => zoom(),
            (Some(app), WindowEvent::DroppedFile(path)) => app.inbox().deliver(super::files::source(path)),
            (Some(_), WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. }) => {
                zoom();
                let app = app.clone();
                settle.start(TimerMode::SingleShot, SETTLE_TIME, move || {
                    drop(app.upgrade().inspect(|app| remember(app)))
                });
            }
            _ => {}
        }
        EventResult::Propagate
    });
}

fn remembered(app: &App) -> WindowSize {
    app.remembered_window().unwrap_or(FIRST_SIZE)
}

/// A maximised window keeps the size it had before.
pub fn remember(app: &App) {
    let window = app.window().window();
    let scale = window.scale_factor() / app.window().global::<ui::Device>().get_zoom();
    let (size, before) = (window.size().to_logical(scale), remembered(app));
    let now = match window.is_maximized() {
        true => WindowSize { maximized: true, ..before },
        false => WindowSize { width: size.width.round() as u16, height: size.height.round() as u16, maximized: false },
    };
    // A minimised window can report no size at all.
    if now != before && now.width > 0 && now.height > 0 {
        app.remember_window(now);
    }
}
