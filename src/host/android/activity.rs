//! The activity's life, from creation to destruction.

use std::cell::RefCell;
use std::error::Error;
use std::rc::{Rc, Weak};

use android_activity::{AndroidApp, MainEvent, PollEvent};
use slint::ComponentHandle;

use super::java::Java;
use super::proxy::WindowProxy;
use super::screen::{self, Screen};
use super::services::Phone;
use super::{back, intents, log, redraw};
use crate::app::{App, ui};
use crate::play::Launch;
use crate::store::Store;

pub struct Activity {
    pub android: AndroidApp,
    pub screen: Screen,
    pub java: Java,
    phone: Rc<Phone>,
    /// Weak, because Slint's platform keeps this activity until its thread ends.
    app: RefCell<Weak<App>>,
}

impl Activity {
    pub fn new(android: AndroidApp) -> Result<Activity, Box<dyn Error>> {
        let java = Java::new(&android)?;
        Ok(Activity {
            android,
            screen: Screen::new(java.clone()),
            phone: Rc::new(Phone::new(java.clone())),
            java,
            app: RefCell::default(),
        })
    }

    pub fn app(&self) -> Option<Rc<App>> {
        self.app.borrow().upgrade()
    }

    /// Returns when the activity is destroyed.
    pub fn run(&self) -> Result<(), Box<dyn Error>> {
        let folder = self.android.internal_data_path().ok_or("the activity has no data folder")?;
        let app = Rc::new(App::start(Launch::new(Store::new(folder)), self.phone.clone())?);
        self.app.replace(Rc::downgrade(&app));
        let device = app.window().global::<ui::Device>();
        device.set_touch_only(true);
        device.set_has_haptics(true);
        device.set_has_text_editor(true);
        let (java, phone) = (self.java.clone(), Rc::clone(&self.phone));
        app.window().on_stage_changed(move |stage| {
            screen::dress(&java, &stage);
            phone.speaker.keep_ready(has_board(&stage));
        });
        self.screen.attach(app.window());
        back::attach(&self.java, app.window());
        Ok(app.run()?)
    }

    /// The back end calls this for every event, after its own handling.
    pub fn observe(&self, event: &PollEvent) {
        if let PollEvent::Main(MainEvent::RedrawNeeded { .. }) = event {
            redraw::finish();
        }
        let (PollEvent::Main(event), Some(app)) = (event, self.app()) else { return };
        match event {
            MainEvent::Pause => {
                if let Err(cause) = app.suspend() {
                    log(&format!("the game could not be saved: {cause}"));
                }
                self.phone.speaker.keep_ready(false);
            }
            MainEvent::Resume { .. } => {
                app.resume();
                self.phone.speaker.keep_ready(has_board(&app.window().get_stage()));
                intents::collect(&self.java, app.inbox());
            }
            MainEvent::LostFocus => app.cancel_gesture(),
            MainEvent::GainedFocus => {
                back::focus(app.window());
                self.phone.editor.collect(WindowProxy::new(app.window().as_weak()));
                self.screen.read(app.window());
            }
            // A NativeActivity has no event for a change of insets, but one of these comes with it.
            MainEvent::InitWindow { .. }
            | MainEvent::WindowResized { .. }
            | MainEvent::RedrawNeeded { .. }
            | MainEvent::ContentRectChanged { .. } => self.screen.read(app.window()),
            MainEvent::ConfigChanged { .. } => {
                self.screen.read(app.window());
                app.follow_system_language();
            }
            _ => {}
        }
    }
}

fn has_board(stage: &ui::Stage) -> bool {
    stage.board.width > 0.0
}
