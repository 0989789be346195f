//! The phone's [`Host`]. None of it needs a permission.

use std::cell::Cell;

use android_activity::WindowManagerFlags;
use jni::Env;
use jni::errors::Result as JavaResult;
use jni::objects::JObject;

use super::audio::Speaker;
use super::editor::Editor;
use super::java::{self, Java, call, call_static, construct};
use super::picker;
use super::pictures;
use super::proxy::WindowProxy;
use crate::app::{Arrival, Host, Inbox, Shared, Sound, ui};
use crate::language::Language;
use crate::play::Waker;
use crate::text::{cause, translatable};
use crate::transcript::Format;

/// `HapticFeedbackConstants.VIRTUAL_KEY`. It obeys the system's setting for touch feedback.
const KEY_TICK: i32 = 1;
/// Text reaches another app through a buffer of 1 MB, of which one message may get only half. Shared
/// text is in that message twice, in as many as two bytes for each of ours.
const MOST_TEXT_BYTES: usize = 100_000;

pub struct Phone {
    java: Java,
    language: Cell<Language>,
    pub speaker: Speaker,
    pub editor: Editor,
}

impl Phone {
    pub fn new(java: Java) -> Phone {
        Phone { editor: Editor::new(java.clone()), java, language: Cell::default(), speaker: Speaker::start() }
    }
}

fn clipboard<'local>(env: &mut Env<'local>, activity: &JObject) -> JavaResult<JObject<'local>> {
    let name = java::string(env, "clipboard")?;
    call!(env, activity, "getSystemService", "(Ljava/lang/String;)Ljava/lang/Object;", &name)?.l()
}

fn check_size(text: &str) -> Result<(), String> {
    if text.len() <= MOST_TEXT_BYTES {
        return Ok(());
    }
    let (size, most) = (text.len().div_ceil(1000), MOST_TEXT_BYTES / 1000);
    Err(cause!("At {size} kB, this is too long to pass to another app: the most is {most} kB. Export it as a file."))
}

/// Has the system ask which app should get the intent.
fn offer(
    java: &Java,
    intent: impl for<'local> FnOnce(&mut jni::Env<'local>) -> jni::errors::Result<JObject<'local>>,
) -> Result<Shared, String> {
    let chooser = java.run(|env, _| {
        let (intent, no_title) = (intent(env)?, JObject::null());
        let chooser = call_static!(
            env,
            "android/content/Intent",
            "createChooser",
            "(Landroid/content/Intent;Ljava/lang/CharSequence;)Landroid/content/Intent;",
            &intent,
            &no_title
        )?
        .l()?;
        env.new_global_ref(chooser)
    })?;
    java.post(move |env, activity| {
        call!(env, activity, "startActivity", "(Landroid/content/Intent;)V", chooser.as_obj()).map(drop)
    });
    Ok(Shared::Offered)
}

impl Host for Phone {
    fn waker(&self, window: slint::Weak<ui::AppWindow>) -> Waker {
        let window = WindowProxy::new(window);
        std::sync::Arc::new(move || window.post(|window| window.invoke_woken()))
    }

    fn languages(&self) -> Vec<String> {
        self.java.android.config().language().into_iter().collect()
    }

    fn follow_language(&self, language: Language) {
        self.language.set(language);
    }

    fn speak(&self, text: &str, inbox: Inbox) {
        let (text, language) = (text.to_owned(), self.language.get().code());
        self.java.post(move |env, activity| {
            let (text, language) = (java::string(env, &text)?, java::string(env, language)?);
            if !call!(env, activity, "speak", "(Ljava/lang/String;Ljava/lang/String;)Z", &text, &language)?.z()? {
                inbox.deliver(Arrival::NoVoice);
            }
            Ok(())
        });
    }

    fn play(&self, sound: Sound) {
        self.speaker.play(sound);
    }

    fn vibrate(&self) {
        self.java.post(|env, activity| {
            let (_, view) = java::window_and_view(env, activity)?;
            call!(env, view, "performHapticFeedback", "(I)Z", KEY_TICK).map(drop)
        });
    }

    fn keep_awake(&self, is_wanted: bool) {
        let (flag, none) = (WindowManagerFlags::KEEP_SCREEN_ON, WindowManagerFlags::empty());
        let (add, remove) = if is_wanted { (flag, none) } else { (none, flag) };
        self.java.android.set_window_flags(add, remove);
    }

    fn copy(&self, text: &str) -> Result<(), String> {
        check_size(text)?;
        let copied = self.java.run(|env, activity| {
            let (label, text) = (java::string(env, "Touchmove")?, java::string(env, text)?);
            let clip = call_static!(
                env,
                "android/content/ClipData",
                "newPlainText",
                "(Ljava/lang/CharSequence;Ljava/lang/CharSequence;)Landroid/content/ClipData;",
                &label,
                &text
            )?
            .l()?;
            let clipboard = clipboard(env, activity)?;
            call!(env, clipboard, "setPrimaryClip", "(Landroid/content/ClipData;)V", &clip).map(drop)
        });
        copied.map_err(|_| translatable("The clipboard did not take the text.").into())
    }

    fn paste(&self) -> Result<String, String> {
        self.java.run(|env, activity| {
            let clipboard = clipboard(env, activity)?;
            let clip = call!(env, clipboard, "getPrimaryClip", "()Landroid/content/ClipData;")?.l()?;
            if clip.is_null() {
                return Ok(String::new());
            }
            let item = call!(env, clip, "getItemAt", "(I)Landroid/content/ClipData$Item;", 0)?.l()?;
            let text =
                call!(env, item, "coerceToText", "(Landroid/content/Context;)Ljava/lang/CharSequence;", activity)?
                    .l()?;
            java::text(env, &text)
        })
    }

    /// As plain text, which every messenger takes and which needs no file provider.
    fn share(&self, _name: &str, pgn: &str) -> Result<Shared, String> {
        check_size(pgn)?;
        offer(&self.java, |env| {
            let intent = java::intent(env, "android.intent.action.SEND", "text/plain")?;
            java::put_text(env, &intent, "android.intent.extra.TEXT", pgn)?;
            Ok(intent)
        })
    }

    fn share_picture(&self, name: &str, png: &[u8], inbox: Inbox) -> Result<Shared, String> {
        let (java, name, png) = (self.java.clone(), name.to_owned(), png.to_vec());
        // A provider may be slow to answer.
        let share = move || {
            let offered = pictures::add_to_gallery(&java, &name, &png)
                .and_then(|uri| offer(&java, |env| pictures::intent(env, &uri)));
            offered.err().into_iter().for_each(|cause| inbox.deliver(Arrival::Failure(cause)));
        };
        std::thread::Builder::new()
            .name("documents".into())
            .spawn(share)
            .map(|_| Shared::Offered)
            .map_err(|error| error.to_string())
    }

    fn open_in_browser(&self, link: &str) -> Result<(), String> {
        check_size(link)?;
        let intent = self.java.run(|env, _| {
            let (action, link) = (java::string(env, "android.intent.action.VIEW")?, java::string(env, link)?);
            let uri =
                call_static!(env, "android/net/Uri", "parse", "(Ljava/lang/String;)Landroid/net/Uri;", &link)?.l()?;
            let intent =
                construct!(env, "android/content/Intent", "(Ljava/lang/String;Landroid/net/Uri;)V", &action, &uri)?;
            env.new_global_ref(intent)
        })?;
        self.java.post(move |env, activity| {
            call!(env, activity, "startActivity", "(Landroid/content/Intent;)V", intent.as_obj()).map(drop)
        });
        Ok(())
    }

    fn choose_sources(&self, inbox: Inbox) {
        picker::choose_sources(&self.java, inbox);
    }

    fn choose_destination(&self, name: &str, format: Format, inbox: Inbox) {
        picker::choose_destination(&self.java, name, format, inbox);
    }

    fn edit_text(&self, title: &str, text: &str, kind: ui::TextKind) {
        self.editor.open(title.into(), text.into(), kind);
    }
}
