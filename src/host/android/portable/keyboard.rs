//! A keyboard that is plugged in or paired.

use android_activity::input::{KeyAction, KeyEvent, KeyMapChar, Keycode, MetaState};
use android_activity::{AndroidApp, InputStatus};
use slint::platform::{Key, WindowEvent};

/// `KeyEvent.META_CTRL_MASK`. With it, a key has no character.
const CONTROL: u32 = 0x7000;

fn named(code: Keycode) -> Option<Key> {
    Some(match code {
        Keycode::DpadUp => Key::UpArrow,
        Keycode::DpadDown => Key::DownArrow,
        Keycode::DpadLeft => Key::LeftArrow,
        Keycode::DpadRight => Key::RightArrow,
        Keycode::Enter | Keycode::NumpadEnter | Keycode::DpadCenter => Key::Return,
        Keycode::Tab => Key::Tab,
        Keycode::Escape => Key::Escape,
        Keycode::Del => Key::Backspace,
        Keycode::MoveHome => Key::Home,
        Keycode::MoveEnd => Key::End,
        Keycode::PageUp => Key::PageUp,
        Keycode::PageDown => Key::PageDown,
        Keycode::F1 => Key::F1,
        Keycode::ShiftLeft => Key::Shift,
        Keycode::ShiftRight => Key::ShiftR,
        Keycode::CtrlLeft => Key::Control,
        Keycode::CtrlRight => Key::ControlR,
        _ => return None,
    })
}

/// In the keyboard's own layout.
fn character(android: &AndroidApp, key: &KeyEvent) -> Option<char> {
    let layout = android.device_key_character_map(key.device_id()).ok()?;
    match layout.get(key.key_code(), MetaState(key.meta_state().0 & !CONTROL)).ok()? {
        KeyMapChar::Unicode(character) => Some(character),
        _ => None,
    }
}

/// A key with no name or character, such as one for the volume, is the system's.
pub fn press(android: &AndroidApp, key: &KeyEvent, window: &slint::Window) -> InputStatus {
    let Some(text) = named(key.key_code()).map(char::from).or_else(|| character(android, key)).map(Into::into) else {
        return InputStatus::Unhandled;
    };
    window.dispatch_event(match key.action() {
        KeyAction::Down if key.repeat_count() > 0 => WindowEvent::KeyPressRepeated { text },
        KeyAction::Down => WindowEvent::KeyPressed { text },
        _ => WindowEvent::KeyReleased { text },
    });
    InputStatus::Handled
}
