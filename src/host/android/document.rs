//! Files that another app's content provider holds. Any call here can wait on the network.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::BorrowedFd;

use jni::Env;
use jni::errors::Result as JavaResult;
use jni::objects::JObject;
use jni::refs::Global;

use super::java::{self, Java, call, call_static};
use crate::app::Arrival;
use crate::text::{cause, translatable};

/// It may be a pipe.
struct Document {
    file: File,
    /// Declared after the file, so that the provider is told only once that is closed.
    descriptor: Descriptor,
}

/// A `ParcelFileDescriptor`. Detaching it would tell the provider at once that we have finished, and
/// one that uploads on closing would upload an empty file.
struct Descriptor {
    java: Java,
    object: Global<JObject<'static>>,
}

struct Export {
    document: Document,
    /// Declared after the document, which has to be closed first.
    unfinished: Unfinished,
}

/// The picker makes the file before anything is written. This deletes it, unless the address has been taken away.
struct Unfinished {
    java: Java,
    uri: Option<String>,
}

pub fn source(java: &Java, uri: &str) -> Arrival {
    match open(java, uri, "r") {
        Ok((name, document)) => Arrival::Source { name, content: Box::new(document) },
        Err(cause) => Arrival::Failure(cause),
    }
}

pub fn destination(java: &Java, uri: &str) -> Arrival {
    match open(java, uri, "w") {
        Ok((name, document)) => {
            // Mode "w" need not truncate, and a provider may refuse "wt". A pipe has no length to set.
            let _ = document.file.set_len(0);
            let unfinished = Unfinished { java: java.clone(), uri: Some(uri.into()) };
            Arrival::Destination { name, content: Box::new(Export { document, unfinished }) }
        }
        Err(cause) => Arrival::Failure(cause),
    }
}

fn open(java: &Java, uri: &str, mode: &str) -> Result<(String, Document), String> {
    // A `file:` URI would be opened with our own rights, which reach our own files and no others.
    if !uri.starts_with("content://") {
        return Err(translatable(
            "The other app did not hand over the file itself. Import it from the library instead.",
        )
        .into());
    }
    let name = name(java, uri);
    let opened = java.run(|env, activity| open_descriptor(env, activity, uri, mode));
    let Ok(Some((object, number))) = opened else {
        return Err(cause!("{name} could not be opened. It may be gone or offline, or its app may not allow it."));
    };
    let descriptor = Descriptor { java: java.clone(), object };
    // SAFETY: `descriptor` keeps the number open until it is dropped, which is after this borrow.
    let copy = unsafe { BorrowedFd::borrow_raw(number) }.try_clone_to_owned();
    let file = File::from(copy.map_err(|error| format!("{name}: {error}"))?);
    Ok((name, Document { file, descriptor }))
}

/// `None` if the provider crashed.
fn open_descriptor(
    env: &mut Env,
    activity: &JObject,
    uri: &str,
    mode: &str,
) -> JavaResult<Option<(Global<JObject<'static>>, i32)>> {
    let (resolver, uri, mode) = (resolver(env, activity)?, parse(env, uri)?, java::string(env, mode)?);
    let opened = call!(
        env,
        resolver,
        "openFileDescriptor",
        "(Landroid/net/Uri;Ljava/lang/String;)Landroid/os/ParcelFileDescriptor;",
        &uri,
        &mode
    )?;
    let Some(object) = java::present(opened)? else { return Ok(None) };
    let number = call!(env, object, "getFd", "()I")?.i()?;
    Ok(Some((env.new_global_ref(object)?, number)).filter(|_| number >= 0))
}

/// Never empty, which would mean bare text.
fn name(java: &Java, uri: &str) -> String {
    let given = |name: Result<Option<String>, String>| name.ok().flatten().filter(|name| !name.is_empty());
    given(java.run(|env, activity| display_name(env, activity, uri)))
        .or_else(|| given(java.run(|env, _| last_segment(env, uri))))
        .unwrap_or_else(|| uri.into())
}

fn display_name(env: &mut Env, activity: &JObject, uri: &str) -> JavaResult<Option<String>> {
    let (resolver, uri, column) = (resolver(env, activity)?, parse(env, uri)?, java::string(env, "_display_name")?);
    let none = JObject::null();
    let cursor = call!(
        env,
        resolver,
        "query",
        "(Landroid/net/Uri;[Ljava/lang/String;Ljava/lang/String;[Ljava/lang/String;Ljava/lang/String;)Landroid/database/Cursor;",
        &uri,
        &none,
        &none,
        &none,
        &none
    )?;
    let Some(cursor) = java::present(cursor)? else { return Ok(None) };
    let index = call!(env, cursor, "getColumnIndex", "(Ljava/lang/String;)I", &column)?.i()?;
    let name = if index >= 0 && call!(env, cursor, "moveToFirst", "()Z")?.z()? {
        let name = call!(env, cursor, "getString", "(I)Ljava/lang/String;", index)?;
        java::optional_text(env, name)?
    } else {
        None
    };
    call!(env, cursor, "close", "()V")?;
    Ok(name)
}

fn last_segment(env: &mut Env, uri: &str) -> JavaResult<Option<String>> {
    let uri = parse(env, uri)?;
    let segment = call!(env, uri, "getLastPathSegment", "()Ljava/lang/String;")?;
    java::optional_text(env, segment)
}

pub fn resolver<'local>(env: &mut Env<'local>, activity: &JObject) -> JavaResult<JObject<'local>> {
    call!(env, activity, "getContentResolver", "()Landroid/content/ContentResolver;")?.l()
}

pub fn parse<'local>(env: &mut Env<'local>, uri: &str) -> JavaResult<JObject<'local>> {
    let uri = java::string(env, uri)?;
    call_static!(env, "android/net/Uri", "parse", "(Ljava/lang/String;)Landroid/net/Uri;", &uri)?.l()
}

impl Read for Document {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        // A pipe ends in the same way whether its download finished or broke off.
        if count == 0 && !buffer.is_empty() {
            self.descriptor.check()?;
        }
        Ok(count)
    }
}

impl Write for Export {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.document.file.write(bytes)
    }

    /// Ends the export. Nothing is buffered here, but the provider may have failed to keep what it was given.
    fn flush(&mut self) -> io::Result<()> {
        self.document.descriptor.check()?;
        self.unfinished.uri = None;
        Ok(())
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        let Some(uri) = self.uri.take() else { return };
        let java = self.java.clone();
        let delete = move |env: &mut Env, activity: &JObject| {
            let (resolver, uri) = (resolver(env, activity)?, parse(env, &uri)?);
            call_static!(
                env,
                "android/provider/DocumentsContract",
                "deleteDocument",
                "(Landroid/content/ContentResolver;Landroid/net/Uri;)Z",
                &resolver,
                &uri
            )
            .map(drop)
        };
        // A failure is logged.
        drop(std::thread::Builder::new().name("documents".into()).spawn(move || java.run(delete)));
    }
}

impl Descriptor {
    fn check(&self) -> io::Result<()> {
        let checked = self.java.run(|env, _| call!(env, self.object, "checkError", "()V").map(drop));
        checked.map_err(|_| io::Error::other(translatable("the app that holds the file broke off")))
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        // A failure is logged.
        let _ = self.java.run(|env, _| call!(env, self.object, "close", "()V").map(drop));
    }
}
