//! The default back end: a small Slint platform on the software renderer, which builds without the NDK.

mod input;
mod keyboard;
mod reader;
mod surface;
mod tree;
mod vsync;

use std::error::Error;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use android_activity::{AndroidAppWaker, MainEvent, PollEvent};
use slint::platform::software_renderer::{MinimalSoftwareWindow, RepaintBufferType};
use slint::platform::{self, EventLoopProxy, Platform, WindowAdapter, WindowEvent};
use slint::{ComponentHandle, EventLoopError, PlatformError};

use super::{Activity, screen};
use crate::app::ui;
use input::Input;
use reader::Reader;
use surface::Surface;
use vsync::Vsync;

/// The first frame waits this long, at most, to learn where the system bars are.
const INSETS_TIMEOUT: Duration = Duration::from_secs(2);

enum Message {
    Call(Box<dyn FnOnce() + Send>),
    Quit,
}

struct Portable {
    activity: Rc<Activity>,
    window: Rc<MinimalSoftwareWindow>,
    outbox: mpsc::Sender<Message>,
    inbox: mpsc::Receiver<Message>,
}

pub fn install(activity: &Rc<Activity>) -> Result<(), Box<dyn Error>> {
    let (outbox, inbox) = mpsc::channel();
    let window = MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer);
    Ok(platform::set_platform(Box::new(Portable { activity: Rc::clone(activity), window, outbox, inbox }))?)
}

/// The event loop's state.
#[derive(Default)]
struct Loop {
    surface: Option<Surface>,
    input: Input,
    reader: Reader,
    vsync: Vsync,
    is_resumed: bool,
    /// Android has asked for a frame, which it gets even while paused.
    is_frame_owed: bool,
    is_destroyed: bool,
    first_frame_due: Option<Instant>,
}

impl Platform for Portable {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(self.window.clone())
    }

    fn new_event_loop_proxy(&self) -> Option<Box<dyn EventLoopProxy>> {
        Some(Box::new(Proxy { outbox: self.outbox.clone(), waker: self.activity.android.create_waker() }))
    }

    fn run_event_loop(&self) -> Result<(), PlatformError> {
        let mut state = Loop::default();
        while !state.is_destroyed {
            platform::update_timers_and_animations();
            let until_tree = state.reader.refresh(&self.window);
            let until_frame = self.draw(&mut state);
            let timeout =
                [until_tree, until_frame, platform::duration_until_next_timer_update()].into_iter().flatten().min();
            self.activity.android.poll_events(timeout, |event| {
                platform::update_timers_and_animations();
                if let PollEvent::Main(event) = &event {
                    self.handle(event, &mut state);
                }
                // Android is waiting for this frame, so it does not wait for the display.
                if let PollEvent::Main(MainEvent::RedrawNeeded { .. }) = event {
                    state.vsync = Vsync::default();
                    self.draw(&mut state);
                }
                self.activity.observe(&event);
            });
            for message in self.inbox.try_iter() {
                match message {
                    Message::Call(call) => call(),
                    Message::Quit => return Ok(()),
                }
            }
        }
        Ok(())
    }
}

impl Portable {
    fn handle(&self, event: &MainEvent, state: &mut Loop) {
        match event {
            MainEvent::InputAvailable => {
                state.input.drain(&self.activity, &self.window);
                // A screen reader can be turned on with a shortcut, and then its first sign is a finger that hovers.
                if std::mem::take(&mut state.input.has_hovered) {
                    state.reader.follow_system(&self.activity.java);
                }
            }
            MainEvent::InitWindow { .. } => {
                state.surface = self.activity.android.native_window().map(Surface::new);
                state.first_frame_due.get_or_insert(Instant::now() + INSETS_TIMEOUT);
                self.fit(state);
                // Android may show the window before the first frame, and an empty one is black.
                if let (Some(surface), Some(app)) = (&mut state.surface, self.activity.app())
                    && !self.activity.screen.knows_insets()
                {
                    surface.show_plain(app.window().global::<ui::Theme>().get_background(), &self.window);
                }
            }
            MainEvent::TerminateWindow { .. } => state.surface = None,
            MainEvent::WindowResized { .. } | MainEvent::RedrawNeeded { .. } | MainEvent::ConfigChanged { .. } => {
                self.fit(state)
            }
            MainEvent::GainedFocus => {
                self.window.dispatch_event(WindowEvent::WindowActiveChanged(true));
                state.reader.follow_system(&self.activity.java);
            }
            MainEvent::LostFocus => self.window.dispatch_event(WindowEvent::WindowActiveChanged(false)),
            MainEvent::Resume { .. } => state.is_resumed = true,
            MainEvent::Pause => state.is_resumed = false,
            MainEvent::Destroy => state.is_destroyed = true,
            _ => {}
        }
    }

    /// Gives Slint the surface's size and density, and has the whole of it shown again.
    fn fit(&self, state: &mut Loop) {
        let Some(surface) = &mut state.surface else { return };
        state.input.abandon(&self.activity, &self.window);
        let scale_factor = screen::density(&self.activity.android);
        if scale_factor != self.window.scale_factor() {
            self.window.dispatch_event(WindowEvent::ScaleFactorChanged { scale_factor });
        }
        surface.fit(&self.window);
        state.is_frame_owed = true;
    }

    /// Draws if anything has changed and the display is ready. Returns how long the loop may sleep
    /// before trying again; with `None`, only an event can bring a reason to draw.
    fn draw(&self, state: &mut Loop) -> Option<Duration> {
        let surface = state.surface.as_mut().filter(|_| state.is_resumed || state.is_frame_owed)?;
        let insets_wait = state.first_frame_due.filter(|_| !self.activity.screen.knows_insets());
        if let Some(wait) =
            insets_wait.and_then(|due| due.checked_duration_since(Instant::now())).or(state.vsync.wait())
        {
            return Some(wait);
        }
        if !surface.draw(&self.window) && !self.window.has_active_animations() {
            return None;
        }
        state.is_frame_owed &= surface.is_behind();
        state.vsync.frame_drawn();
        state.vsync.wait()
    }
}

struct Proxy {
    outbox: mpsc::Sender<Message>,
    waker: AndroidAppWaker,
}

impl Proxy {
    fn send(&self, message: Message) -> Result<(), EventLoopError> {
        self.outbox.send(message).map_err(|_| EventLoopError::EventLoopTerminated)?;
        self.waker.wake();
        Ok(())
    }
}

impl EventLoopProxy for Proxy {
    fn quit_event_loop(&self) -> Result<(), EventLoopError> {
        self.send(Message::Quit)
    }

    fn invoke_from_event_loop(&self, call: Box<dyn FnOnce() + Send>) -> Result<(), EventLoopError> {
        self.send(Message::Call(call))
    }
}
