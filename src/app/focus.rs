//! Keeping the keys alive when the control that had the focus is scrolled out of sight.

use i_slint_core::window::WindowInner;
use slint::ComponentHandle;
use slint::platform::WindowEvent;

use super::ui;

/// Slint then drops the focus, and gives the next key to no one. The window takes the focus and that key instead.
pub fn rescue_keys(window: &ui::AppWindow) {
    let weak = window.as_weak();
    let after_event = move |_: &_, event: &WindowEvent, result| {
        let has_focus =
            |window: &ui::AppWindow| WindowInner::from_pub(window.window()).focus_item.borrow().upgrade().is_some();
        if matches!(event, WindowEvent::KeyPressed { .. } | WindowEvent::KeyPressRepeated { .. })
            && result == i_slint_core::platform::WindowEventDispatchResult::Rejected
            && let Some(window) = weak.upgrade().filter(|window| !has_focus(window))
        {
            window.invoke_take_focus();
            if has_focus(&window) {
                window.window().dispatch_event(event.clone());
            }
        }
    };
    // It fails only before there is a platform, and a window has one.
    let _ = i_slint_core::context::set_window_event_hook(Some(Box::new(after_event)));
}
