//! The system's file picker. Its answers come back through [`super::intents`].

use jni::Env;
use jni::errors::Result;
use jni::objects::JObject;

use super::java::{self, Java, call};
use crate::app::{Arrival, Inbox};
use crate::text::translatable;
use crate::transcript::Format;

// Request codes.
pub const SOURCES: i32 = 1;
pub const DESTINATION: i32 = 2;

pub fn choose_sources(java: &Java, inbox: Inbox) {
    show(java, SOURCES, inbox, |env| {
        // Providers disagree on the type of PGN, and a file of a type that is not asked for cannot be chosen.
        let intent = java::intent(env, "android.intent.action.OPEN_DOCUMENT", "*/*")?;
        let key = java::string(env, "android.intent.extra.ALLOW_MULTIPLE")?;
        call!(env, intent, "putExtra", "(Ljava/lang/String;Z)Landroid/content/Intent;", &key, true)?;
        Ok(intent)
    });
}

pub fn choose_destination(java: &Java, name: &str, format: Format, inbox: Inbox) {
    let title = format!("{name}.{}", format.extension());
    // PDN has no type of its own, and for a known type the picker would add that type's extension.
    let kind = if format == Format::Pgn { "application/x-chess-pgn" } else { "application/octet-stream" };
    show(java, DESTINATION, inbox, move |env| {
        let intent = java::intent(env, "android.intent.action.CREATE_DOCUMENT", kind)?;
        java::put_text(env, &intent, "android.intent.extra.TITLE", &title)?;
        Ok(intent)
    });
}

fn show(
    java: &Java,
    request: i32,
    inbox: Inbox,
    intent: impl for<'local> FnOnce(&mut Env<'local>) -> Result<JObject<'local>> + Send + 'static,
) {
    java.post_or(
        move |env, activity| {
            let (intent, openable) = (intent(env)?, java::string(env, "android.intent.category.OPENABLE")?);
            call!(env, intent, "addCategory", "(Ljava/lang/String;)Landroid/content/Intent;", &openable)?;
            call!(env, activity, "startActivityForResult", "(Landroid/content/Intent;I)V", &intent, request).map(drop)
        },
        move || {
            inbox.deliver(Arrival::Failure(translatable("This phone has no file picker, or it is turned off.").into()))
        },
    );
}
