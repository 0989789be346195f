//! Compiles the catalogues in `po` for `src/language`.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use rspolib::{AsBytes, POFile};

use super::Result;

const OWN_NAME: (&str, &str) = ("English", "this language’s own name");

pub fn write(out: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed=po");
    let read = |path: &Path| rspolib::pofile(path).map_err(|error| format!("{}: {error}", path.display()));
    let template = read("po/touchmove.pot".as_ref())?;
    let mut catalogues = Vec::new();
    for entry in fs::read_dir("po")? {
        let path = entry?.path();
        if let Some(code) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".po")) {
            catalogues.push((code.replace('_', "-"), read(&path)?));
        }
    }
    catalogues.sort_by(|(one, _), (other, _)| one.cmp(other));
    // A phone runs no tests.
    if env::var("CARGO_CFG_TARGET_OS")? != "android" {
        catalogues.push(("qps".into(), pseudo(template.clone())));
    }

    let mut code = format!("static BUNDLED: [Bundled; {}] = [\n", catalogues.len());
    for (tag, mut catalogue) in catalogues {
        // With a space before `plural=`, the crate `tr` would not see the rule.
        catalogue.metadata.entry("Plural-Forms".into()).and_modify(|rule| rule.retain(|letter| letter != ' '));
        let name = catalogue.find_by_msgid_msgctxt(OWN_NAME.0, OWN_NAME.1).and_then(|entry| entry.msgstr);
        let (name, path) = (name.filter(|name| !name.is_empty()).unwrap_or(tag.clone()), out.join(format!("{tag}.mo")));
        // Nor does it read a context from a `.mo` file rightly, so each becomes the start of its message.
        for entry in &mut catalogue.entries {
            entry.msgid =
                entry.msgctxt.take().map_or(entry.msgid.clone(), |context| format!("{context}|{}", entry.msgid));
        }
        fs::write(&path, catalogue.as_bytes())?;
        writeln!(code, "Bundled {{ code: {tag:?}, name: {name:?}, catalogue: include_bytes!({path:?}) }},")?;
    }
    code += "];\n";
    let lists = [("CAUSES", "cause"), ("NAMES", "name"), ("FAMILIES", "opening"), ("VARIATIONS", "variation")];
    for (list, context) in lists {
        let entries = template.entries.iter().filter(|entry| entry.msgctxt.as_deref() == Some(context));
        let mut messages: Vec<&str> = entries.map(|entry| entry.msgid.as_str()).collect();
        messages.sort_by_key(|message| 3 * message.matches('{').count() as isize - message.len() as isize);
        writeln!(code, "pub(super) static {list}: &[&str] = &{messages:?};")?;
    }
    Ok(fs::write(out.join("catalogues.rs"), code)?)
}

fn pseudo(mut template: POFile) -> POFile {
    for entry in &mut template.entries {
        match &entry.msgid_plural {
            Some(plural) => entry.msgstr_plural = vec![accented(&entry.msgid), accented(plural)],
            None => entry.msgstr = Some(accented(&entry.msgid)),
        }
    }
    template.metadata.insert("Plural-Forms".into(), "nplurals=2; plural=n!=1;".into());
    template
}

/// With no plain letter left, but in placeholders.
fn accented(english: &str) -> String {
    let mut is_placeholder = false;
    let accent = |letter: char| {
        is_placeholder = letter == '{' || is_placeholder && letter != '}';
        let (first, letters) = if letter.is_uppercase() {
            ('A', "ÅƁÇĐÉƑĜĤÎĴĶĹṀÑÖÞǪŔŠŢÛṼŴẊÝŽ")
        } else {
            ('a', "åƀçđéƒĝĥîĵķĺṁñöþǫŕšţûṽŵẋýž")
        };
        let is_plain = letter.is_ascii_alphabetic() && !is_placeholder;
        is_plain.then(|| letters.chars().nth(letter as usize - first as usize)).flatten().unwrap_or(letter)
    };
    english.chars().map(accent).collect()
}
