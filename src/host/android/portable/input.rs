//! Touches, the Back key and other keys. Slint's public events have no touch, so the first finger becomes a mouse.

use android_activity::InputStatus;
use android_activity::input::{Axis, InputEvent, KeyAction, KeyEvent, Keycode, MotionAction, MotionEvent};
use slint::platform::{PointerEventButton, WindowEvent};
use slint::{ComponentHandle, PhysicalPosition};

use super::{Activity, keyboard};
use crate::app::ui;

/// Logical pixels for one notch of a mouse wheel.
const WHEEL_STEP: f32 = 60.0;

#[derive(Default)]
pub struct Input {
    /// Whether a finger is down whose moves and release still count.
    is_tracking: bool,
    /// Whether the Back key went down while there was something to close.
    has_back_key: bool,
    pub has_hovered: bool,
}

impl Input {
    pub fn drain(&mut self, activity: &Activity, window: &slint::Window) {
        let Ok(mut events) = activity.android.input_events_iter() else { return };
        let mut handle = |event: &InputEvent| match event {
            InputEvent::MotionEvent(motion) => self.motion(motion, activity, window),
            InputEvent::KeyEvent(key) if key.key_code() == Keycode::Back => self.back_key(key, activity),
            InputEvent::KeyEvent(key) => {
                let status = keyboard::press(&activity.android, key, window);
                if let Some(app) = activity.app().filter(|_| status == InputStatus::Handled) {
                    app.window().global::<ui::Device>().set_has_keyboard(true);
                }
                status
            }
            _ => InputStatus::Unhandled,
        };
        while events.next(&mut handle) {}
    }

    /// Ends the touch under way without a click or a move. Nothing counts until every finger has lifted.
    pub fn abandon(&mut self, activity: &Activity, window: &slint::Window) {
        if std::mem::take(&mut self.is_tracking) {
            activity.app().inspect(|app| app.cancel_gesture());
            window.dispatch_event(WindowEvent::PointerExited);
        }
    }

    fn motion(&mut self, motion: &MotionEvent, activity: &Activity, window: &slint::Window) -> InputStatus {
        let Some(pointer) = motion.pointers().next() else { return InputStatus::Unhandled };
        let position = PhysicalPosition::new(pointer.x() as i32, pointer.y() as i32).to_logical(window.scale_factor());
        let button = PointerEventButton::Left;
        match motion.action() {
            MotionAction::Down => {
                self.abandon(activity, window);
                self.is_tracking = true;
                window.dispatch_event(WindowEvent::PointerPressed { position, button });
            }
            MotionAction::Move if self.is_tracking => window.dispatch_event(WindowEvent::PointerMoved { position }),
            MotionAction::Up if std::mem::take(&mut self.is_tracking) => {
                window.dispatch_event(WindowEvent::PointerReleased { position, button });
                // A finger does not hover.
                window.dispatch_event(WindowEvent::PointerExited);
            }
            MotionAction::PointerDown | MotionAction::Cancel => self.abandon(activity, window),
            MotionAction::Scroll => {
                let delta_y = pointer.axis_value(Axis::Vscroll) * WHEEL_STEP;
                window.dispatch_event(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y });
            }
            // Android then passes it to the view, where it explores by touch.
            action @ (MotionAction::HoverEnter | MotionAction::HoverMove | MotionAction::HoverExit) => {
                self.has_hovered |= action == MotionAction::HoverEnter;
                return InputStatus::Unhandled;
            }
            _ => {}
        }
        InputStatus::Handled
    }

    /// With nothing to close, Android gets both the press and the release, and leaves the app.
    fn back_key(&mut self, key: &KeyEvent, activity: &Activity) -> InputStatus {
        let Some(app) = activity.app() else { return InputStatus::Unhandled };
        match key.action() {
            KeyAction::Down if key.repeat_count() == 0 => self.has_back_key = app.window().get_can_go_back(),
            KeyAction::Up if self.has_back_key && !is_cancelled(key) => app.window().invoke_go_back(),
            _ => {}
        }
        if self.has_back_key { InputStatus::Handled } else { InputStatus::Unhandled }
    }
}

/// A press is cancelled when the finger slides off the button, and when Android 16 has called Back's callback.
fn is_cancelled(key: &KeyEvent) -> bool {
    // SAFETY: android-activity's event is a transparent wrapper of the ndk crate's, whose flags it does not pass on.
    unsafe { &*std::ptr::from_ref(key).cast::<ndk::event::KeyEvent>() }.flags().cancelled()
}
