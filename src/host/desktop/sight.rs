//! The desktop's part in the text size, and its wish for less motion.

use slint::platform::WindowEvent;
use slint::winit_030::WinitWindowAccessor;
use slint::{ComponentHandle, PhysicalSize};

use crate::app::ui;

/// In logical pixels: the shorter and the longer side of the least window in which everything has room.
const LEAST_SIDES: [f32; 2] = [360.0, 568.0];

/// Enlarges the whole window by the text size, as a browser does, as far as it has room. The text makes up the rest.
pub fn zoom(window: &ui::AppWindow) {
    let Some((scale, size)) = window.window().with_winit_window(|it| (it.scale_factor() as f32, it.inner_size()))
    else {
        return;
    };
    let sides = [size.width.min(size.height), size.width.max(size.height)].map(|side| side as f32 / scale);
    let wanted = window.global::<ui::Preferences>().get_text_size() as f32 / 100.0;
    // In steps, so that resizing does not redraw every piece at every size.
    let room = (20.0 * (sides[0] / LEAST_SIDES[0]).min(sides[1] / LEAST_SIDES[1])).floor() / 20.0;
    let zoom = wanted.min(room).max(1.0);
    window.global::<ui::Device>().set_zoom(zoom);
    let (window, scale_factor) = (window.window(), scale * zoom);
    if window.scale_factor() != scale_factor {
        window.dispatch_event(WindowEvent::ScaleFactorChanged { scale_factor });
        let size = PhysicalSize::new(size.width, size.height).to_logical(scale_factor);
        window.dispatch_event(WindowEvent::Resized { size });
    }
}

/// It follows the system for as long as the subscription is kept.
pub fn follow_motion(window: &ui::AppWindow) -> mundy::Subscription {
    let window = window.as_weak();
    mundy::Preferences::subscribe(mundy::Interest::ReducedMotion, move |preferences: mundy::Preferences| {
        let is_reduced = preferences.reduced_motion.is_reduce();
        let _ =
            window.upgrade_in_event_loop(move |window| window.global::<ui::Device>().set_reduces_motion(is_reduced));
    })
}
