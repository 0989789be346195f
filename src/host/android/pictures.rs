//! Sharing a picture. Another app can read it only from a provider, so it goes by way of the phone's gallery.

use jni::Env;
use jni::errors::Result as JavaResult;
use jni::objects::JObject;

use super::document::{self, parse, resolver};
use super::java::{self, Java, call, construct};
use crate::app::Arrival;
use crate::text::translatable;

/// `MediaStore.Images.Media.EXTERNAL_CONTENT_URI`. From Android 10, adding to it needs no permission.
const GALLERY: &str = "content://media/external/images/media";
const FLAG_GRANT_READ_URI_PERMISSION: i32 = 1;

/// Gives the new picture's address.
pub fn add_to_gallery(java: &Java, name: &str, png: &[u8]) -> Result<String, String> {
    let added = java.run(|env, activity| {
        let values = construct!(env, "android/content/ContentValues", "()V")?;
        for (key, value) in [("_display_name", &*format!("{name}.png")), ("mime_type", "image/png")] {
            let (key, value) = (java::string(env, key)?, java::string(env, value)?);
            call!(env, values, "put", "(Ljava/lang/String;Ljava/lang/String;)V", &key, &value)?;
        }
        let (resolver, gallery) = (resolver(env, activity)?, parse(env, GALLERY)?);
        let uri = call!(
            env,
            resolver,
            "insert",
            "(Landroid/net/Uri;Landroid/content/ContentValues;)Landroid/net/Uri;",
            &gallery,
            &values
        )?;
        let Some(uri) = java::present(uri)? else { return Ok(None) };
        let text = call!(env, uri, "toString", "()Ljava/lang/String;")?;
        java::optional_text(env, text)
    });
    let uri =
        added.ok().flatten().ok_or(translatable("The gallery refused the picture. This needs Android 10 or later."))?;
    match document::destination(java, &uri) {
        Arrival::Destination { mut content, .. } => {
            content.write_all(png).and_then(|()| content.flush()).map(|()| uri).map_err(|error| error.to_string())
        }
        _ => Err(translatable("The gallery could not be written to.").into()),
    }
}

pub fn intent<'local>(env: &mut Env<'local>, uri: &str) -> JavaResult<JObject<'local>> {
    let intent = java::intent(env, "android.intent.action.SEND", "image/png")?;
    let (key, uri) = (java::string(env, "android.intent.extra.STREAM")?, parse(env, uri)?);
    call!(env, intent, "putExtra", "(Ljava/lang/String;Landroid/os/Parcelable;)Landroid/content/Intent;", &key, &uri)?;
    call!(env, intent, "addFlags", "(I)Landroid/content/Intent;", FLAG_GRANT_READ_URI_PERMISSION)?;
    Ok(intent)
}
