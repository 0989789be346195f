//! The screen around the app: density, dark mode, font scale, motion, system bars and cut-outs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use android_activity::ndk::configuration::UiModeNight;
use jni::Env;
use jni::errors::Result;
use jni::objects::JObject;
use slint::ComponentHandle;
use slint::language::ColorScheme;

use super::java::{Java, call, call_static, construct, field, present, window_and_view};
use super::proxy::WindowProxy;
use crate::app::ui;

/// `WindowInsetsController.APPEARANCE_LIGHT_STATUS_BARS | APPEARANCE_LIGHT_NAVIGATION_BARS`
const LIGHT_BARS: i32 = 8 | 16;
/// `WindowInsetsController.BEHAVIOR_SHOW_TRANSIENT_BARS_BY_SWIPE`
const SHOW_BARS_BY_SWIPE: i32 = 2;

/// Left, top, right and bottom, in pixels.
type Edges = [i32; 4];

pub struct Screen {
    java: Java,
    knows_insets: Arc<AtomicBool>,
}

/// Pixels for each logical pixel.
pub fn density(android: &android_activity::AndroidApp) -> f32 {
    android.config().density().map_or(1.0, |dots_per_inch| dots_per_inch as f32 / 160.0)
}

impl Screen {
    pub fn new(java: Java) -> Screen {
        Screen { java, knows_insets: Arc::default() }
    }

    /// False until the first answer from Java's main thread. A frame drawn before it would jump.
    pub fn knows_insets(&self) -> bool {
        self.knows_insets.load(Ordering::Relaxed)
    }

    pub fn attach(&self, window: &ui::AppWindow) {
        // Android 15 draws under the system bars whatever we ask, so do the same on every version.
        self.java.post(|env, activity| {
            let (window, _) = window_and_view(env, activity)?;
            call!(env, window, "setDecorFitsSystemWindows", "(Z)V", false).map(drop)
        });
        self.read(window);
    }

    /// Brings the window's `Device` global up to date.
    pub fn read(&self, window: &ui::AppWindow) {
        let device = window.global::<ui::Device>();
        let is_night = self.java.android.config().ui_mode_night() == UiModeNight::Yes;
        device.set_color_scheme(if is_night { ColorScheme::Dark } else { ColorScheme::Light });
        if let Ok(scale) = self.java.run(font_scale) {
            device.set_text_scale(scale);
        }
        let animates = |env: &mut Env, _: &JObject| {
            call_static!(env, "android/animation/ValueAnimator", "areAnimatorsEnabled", "()Z")?.z()
        };
        device.set_reduces_motion(self.java.run(animates) == Ok(false));

        let proxy = WindowProxy::new(window.as_weak());
        let (known, scale) = (Arc::clone(&self.knows_insets), density(&self.java.android));
        self.java.post(move |env, activity| {
            let Some(edges) = covered_edges(env, activity)? else { return Ok(()) };
            let [left, top, right, bottom] = edges.map(|pixels| pixels as f32 / scale);
            proxy.post(move |window| {
                window.global::<ui::Device>().set_insets(ui::Insets { left, top, right, bottom });
                known.store(true, Ordering::Relaxed);
            });
            Ok(())
        });
        dress(&self.java, &window.get_stage());
    }
}

fn font_scale(env: &mut Env, activity: &JObject) -> Result<f32> {
    let resources = call!(env, activity, "getResources", "()Landroid/content/res/Resources;")?.l()?;
    let configuration = call!(env, resources, "getConfiguration", "()Landroid/content/res/Configuration;")?.l()?;
    field!(env, configuration, "fontScale", "F")?.f()
}

/// `None` before the view is on screen.
fn root_insets<'local>(env: &mut Env<'local>, view: &JObject) -> Result<Option<JObject<'local>>> {
    present(call!(env, view, "getRootWindowInsets", "()Landroid/view/WindowInsets;")?)
}

fn edges(env: &mut Env, insets: &JObject) -> Result<Edges> {
    Ok([
        field!(env, insets, "left", "I")?.i()?,
        field!(env, insets, "top", "I")?.i()?,
        field!(env, insets, "right", "I")?.i()?,
        field!(env, insets, "bottom", "I")?.i()?,
    ])
}

/// Counts a hidden bar too, so that hiding it moves nothing.
fn covered_edges(env: &mut Env, activity: &JObject) -> Result<Option<Edges>> {
    let (_, view) = window_and_view(env, activity)?;
    let Some(insets) = root_insets(env, &view)? else { return Ok(None) };
    let kinds = call_static!(env, "android/view/WindowInsets$Type", "systemBars", "()I")?.i()?
        | call_static!(env, "android/view/WindowInsets$Type", "displayCutout", "()I")?.i()?;
    let covered = call!(env, insets, "getInsetsIgnoringVisibility", "(I)Landroid/graphics/Insets;", kinds)?.l()?;
    edges(env, &covered).map(Some)
}

/// Matches the bars' icons to the theme, and keeps the Back gesture off a board that is in play.
pub fn dress(java: &Java, stage: &ui::Stage) {
    let (ui::Area { x, y, width, height }, is_dark) = (stage.board.clone(), stage.is_dark);
    let scale = density(&java.android);
    // A few pixels can be left beside the board, and a swipe that starts there is meant for it.
    let margin = if width > 0.0 { 8.0 } else { 0.0 };
    let [left, top, right, bottom] =
        [x - margin, y, x + width + margin, y + height].map(|at| (at * scale).round() as i32);
    java.post(move |env, activity| {
        let (window, view) = window_and_view(env, activity)?;
        let Some(insets) = root_insets(env, &view)? else { return Ok(()) };
        let board = construct!(env, "android/graphics/Rect", "(IIII)V", left, top, right, bottom)?;
        let list = call_static!(
            env,
            "java/util/Collections",
            "singletonList",
            "(Ljava/lang/Object;)Ljava/util/List;",
            &board
        )?
        .l()?;
        call!(env, view, "setSystemGestureExclusionRects", "(Ljava/util/List;)V", &list)?;

        let bars = call!(env, window, "getInsetsController", "()Landroid/view/WindowInsetsController;")?.l()?;
        call!(env, bars, "setSystemBarsAppearance", "(II)V", if is_dark { 0 } else { LIGHT_BARS }, LIGHT_BARS)?;

        // Android excludes only 200 dp of an edge while the navigation bar shows. Someone who navigates with buttons
        // has no edge gesture, and keeps the bar. Buttons and a cut-out at the sides can pass for gestures, but
        // only buttons take taps.
        let kind = call_static!(env, "android/view/WindowInsets$Type", "systemGestures", "()I")?.i()?;
        let swiped = call!(env, insets, "getInsets", "(I)Landroid/graphics/Insets;", kind)?.l()?;
        let kind = call_static!(env, "android/view/WindowInsets$Type", "tappableElement", "()I")?.i()?;
        let tapped = call!(env, insets, "getInsetsIgnoringVisibility", "(I)Landroid/graphics/Insets;", kind)?.l()?;
        let [left_edge, _, right_edge, _] = edges(env, &swiped)?;
        let has_gestures = left_edge > 0 && right_edge > 0 && matches!(edges(env, &tapped)?, [0, _, 0, 0]);
        let navigation = call_static!(env, "android/view/WindowInsets$Type", "navigationBars", "()I")?.i()?;
        if right > left && has_gestures {
            call!(env, bars, "setSystemBarsBehavior", "(I)V", SHOW_BARS_BY_SWIPE)?;
            call!(env, bars, "hide", "(I)V", navigation).map(drop)
        } else {
            call!(env, bars, "show", "(I)V", navigation).map(drop)
        }
    });
}
