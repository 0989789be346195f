//! What other apps and the file picker hand over, as queued by `android/smali/MainActivity.smali`.

use std::io::Cursor;
use std::thread;

use jni::Env;
use jni::errors::Result;
use jni::objects::JObject;
use jni::refs::Global;

use super::java::{self, Java, call, field};
use super::{document, picker};
use crate::app::{Arrival, Inbox};
use crate::text::{cause, translatable};

/// `Activity.RESULT_OK`
const RESULT_OK: i32 = -1;
/// `Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY`
const FROM_RECENTS: i32 = 0x10_0000;

enum Handed {
    SourceUri(String),
    DestinationUri(String),
    Text(String),
    Nothing,
}

/// Call it when the activity resumes, which it does after every intent and every result.
pub fn collect(java: &Java, inbox: Inbox) {
    let worker = java.clone();
    java.post(move |env, activity| {
        let queue = field!(env, activity, "messages", "Ljava/util/LinkedList;")?.l()?;
        let mut messages = Vec::new();
        while let Some(message) = java::present(call!(env, queue, "poll", "()Ljava/lang/Object;")?)? {
            messages.push(env.new_global_ref(message)?);
        }
        if !messages.is_empty() {
            deliver(worker, messages, inbox);
        }
        Ok(())
    });
}

/// On a thread of its own, because a provider may download a file before it opens it.
fn deliver(java: Java, messages: Vec<Global<JObject<'static>>>, inbox: Inbox) {
    let complaints = inbox.clone();
    let work = move || {
        for message in messages {
            // Extras throw if they hold a class that only their sender has.
            match java.run(|env, _| read_message(env, &message)) {
                Ok(all) => all.into_iter().for_each(|handed| inbox.deliver(open(&java, handed))),
                Err(_) => {
                    inbox.deliver(Arrival::Failure(translatable("What the other app sent could not be read.").into()))
                }
            }
        }
    };
    if let Err(error) = thread::Builder::new().name("documents".into()).spawn(work) {
        complaints.deliver(Arrival::Failure(cause!("The file could not be opened: {error}")));
    }
}

fn open(java: &Java, handed: Handed) -> Arrival {
    match handed {
        Handed::SourceUri(uri) => document::source(java, &uri),
        Handed::DestinationUri(uri) => document::destination(java, &uri),
        Handed::Text(text) => Arrival::Source { name: String::new(), content: Box::new(Cursor::new(text)) },
        Handed::Nothing => Arrival::Failure(translatable("The other app sent neither a file nor text.").into()),
    }
}

fn read_message(env: &mut Env, message: &JObject) -> Result<Vec<Handed>> {
    let is_ok = field!(env, message, "arg1", "I")?.i()? == RESULT_OK;
    let intent = java::present(field!(env, message, "obj", "Ljava/lang/Object;")?)?;
    let Some(intent) = intent.filter(|_| is_ok) else { return Ok(Vec::new()) };
    // Any app can send any action, so only our own request code makes a file a destination.
    Ok(or_nothing(match field!(env, message, "what", "I")?.i()? {
        picker::SOURCES => chosen(env, &intent)?.into_iter().map(Handed::SourceUri).collect(),
        picker::DESTINATION => chosen(env, &intent)?.into_iter().take(1).map(Handed::DestinationUri).collect(),
        _ => return read_unasked(env, &intent),
    }))
}

fn read_unasked(env: &mut Env, intent: &JObject) -> Result<Vec<Handed>> {
    // Recents starts a closed app with the intent that first started it.
    if call!(env, intent, "getFlags", "()I")?.i()? & FROM_RECENTS != 0 {
        return Ok(Vec::new());
    }
    let action = call!(env, intent, "getAction", "()Ljava/lang/String;")?;
    Ok(or_nothing(match java::optional_text(env, action)?.as_deref() {
        Some("android.intent.action.VIEW") => data(env, intent)?.into_iter().map(Handed::SourceUri).collect(),
        Some("android.intent.action.SEND" | "android.intent.action.SEND_MULTIPLE") => shared(env, intent)?,
        _ => return Ok(Vec::new()),
    }))
}

fn or_nothing(all: Vec<Handed>) -> Vec<Handed> {
    if all.is_empty() { vec![Handed::Nothing] } else { all }
}

/// Text that comes with a file is only its caption.
fn shared(env: &mut Env, intent: &JObject) -> Result<Vec<Handed>> {
    let streams = extra(env, intent, "android.intent.extra.STREAM")?;
    if !streams.is_empty() {
        return Ok(streams.into_iter().map(Handed::SourceUri).collect());
    }
    Ok(extra(env, intent, "android.intent.extra.TEXT")?.into_iter().map(Handed::Text).collect())
}

/// The text of an extra, or of each item if it is a list. The sender chooses its class, so none is assumed.
fn extra(env: &mut Env, intent: &JObject, key: &str) -> Result<Vec<String>> {
    let extras = java::present(call!(env, intent, "getExtras", "()Landroid/os/Bundle;")?)?;
    let Some(extras) = extras else { return Ok(Vec::new()) };
    let key = java::string(env, key)?;
    let value = java::present(call!(env, extras, "get", "(Ljava/lang/String;)Ljava/lang/Object;", &key)?)?;
    let Some(value) = value else { return Ok(Vec::new()) };
    if !env.is_instance_of(&value, jni::jni_str!("java/util/List"))? {
        return Ok(vec![java::text(env, &value)?]);
    }
    let mut texts = Vec::new();
    for index in 0..call!(env, value, "size", "()I")?.i()? {
        let item = call!(env, value, "get", "(I)Ljava/lang/Object;", index)?;
        texts.extend(java::optional_text(env, item)?);
    }
    Ok(texts)
}

/// The picker gives several files as a clip, and one as a clip, as the intent's data, or as both.
fn chosen(env: &mut Env, intent: &JObject) -> Result<Vec<String>> {
    let mut uris = Vec::new();
    if let Some(clip) = java::present(call!(env, intent, "getClipData", "()Landroid/content/ClipData;")?)? {
        for index in 0..call!(env, clip, "getItemCount", "()I")?.i()? {
            let item = call!(env, clip, "getItemAt", "(I)Landroid/content/ClipData$Item;", index)?.l()?;
            let uri = call!(env, item, "getUri", "()Landroid/net/Uri;")?;
            uris.extend(java::optional_text(env, uri)?);
        }
    }
    if uris.is_empty() {
        uris.extend(data(env, intent)?);
    }
    Ok(uris)
}

fn data(env: &mut Env, intent: &JObject) -> Result<Option<String>> {
    let uri = call!(env, intent, "getData", "()Landroid/net/Uri;")?;
    java::optional_text(env, uri)
}
