//! What CI asks of every file in `po`. `scripts/update-catalogues --check` finds a stale template.

use std::collections::BTreeSet;

use regex_lite::Regex;
use rspolib::{POEntry, POFile};
use touchmove::language::Language;

/// By number or name, without their forms.
fn placeholders(text: &str) -> BTreeSet<String> {
    let (pattern, mut unnumbered) = (Regex::new(r"\{([^{}:]*)(:\w+)?\}|[{}]").unwrap(), 0..);
    let name = |found: regex_lite::Captures| match found.get(1).map(|it| it.as_str()) {
        Some("") => unnumbered.next().unwrap().to_string(),
        name => name.unwrap_or("a stray brace").to_owned(),
    };
    pattern.captures_iter(text).map(name).collect()
}

fn is_name(entry: &POEntry) -> bool {
    Regex::new(r"^the (\w+ on \{\}|king)$").unwrap().is_match(&entry.msgid)
}

fn faults(catalogue: &POFile) -> Vec<String> {
    let rule = Regex::new(r"nplurals=(\d)").unwrap().captures(&catalogue.metadata["Plural-Forms"]).unwrap();
    let (entries, mut faults) = (catalogue.translated_entries(), Vec::new());
    let asked = Regex::new(r"\{\d+:(\w+)\}").unwrap();
    let texts = entries.iter().filter_map(|entry| entry.msgstr.as_deref());
    let forms: BTreeSet<String> = texts.flat_map(|text| asked.captures_iter(text).map(|it| it[1].to_owned())).collect();
    for entry in entries {
        let wanted = placeholders(entry.msgid_plural.as_ref().unwrap_or(&entry.msgid));
        let texts = if entry.msgid_plural.is_some() { &entry.msgstr_plural[..] } else { entry.msgstr.as_slice() };
        // A form for one count alone may say it in a word.
        let may_lack_count = |index| index == 0 && texts.len() > 1;
        let matches = |(index, text): (usize, &String)| {
            let mut found = placeholders(text);
            found.extend(wanted.get("n").filter(|_| may_lack_count(index)).cloned());
            found == wanted
        };
        if !texts.iter().enumerate().all(matches) {
            faults.push(format!("the placeholders of {texts:?} are not those of {:?}", entry.msgid));
        } else if entry.msgid_plural.is_some() && texts.len().to_string() != rule[1] {
            faults.push(format!("{texts:?} should have {} forms", &rule[1]));
        } else if is_name(entry) && forms.iter().any(|form| !texts[0].contains(&format!("|{form}="))) {
            faults.push(format!("{texts:?} lacks one of the forms {forms:?}"));
        }
    }
    faults
}

#[test]
fn every_catalogue_keeps_its_placeholders_plurals_and_forms() {
    assert_eq!(Language::all().count(), std::fs::read_dir("po").unwrap().count());
    for language in Language::all().skip(1) {
        let path = format!("po/{}.po", language.code().replace('-', "_"));
        assert_eq!(faults(&rspolib::pofile(path.as_str()).unwrap()), [""; 0], "{path}");
        assert_ne!(language.text(None, "Settings"), "Settings", "{path} is not in use");
        let letters: BTreeSet<String> = language.letters().as_slice().iter().cloned().collect();
        assert!(
            letters.len() == 5 && letters != Language::ENGLISH.letters().as_slice().iter().cloned().collect(),
            "{path}"
        );
    }
}

#[test]
fn a_broken_translation_is_found() {
    let header = "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=n!=1;\\n\"\n\n";
    for (entry, count) in [
        ("msgid \"{} of {}\"\nmsgstr \"{1}: {0}\"", 0),
        ("msgid \"{} of {}\"\nmsgstr \"{}\"", 1),
        ("msgid \"{} won\"\nmsgstr \"{name} {}\"", 1),
        ("msgid \"{} won\"\nmsgstr \"{} }\"", 1),
        ("msgid \"{n} game\"\nmsgid_plural \"{n} games\"\nmsgstr[0] \"eins\"\nmsgstr[1] \"viele\"", 1),
        ("msgid \"{n} game\"\nmsgid_plural \"{n} games\"\nmsgstr[0] \"{n}\"", 1),
        ("msgid \"the king\"\nmsgstr \"der König\"\n\nmsgid \"Take {}\"\nmsgstr \"Nimm {0:acc}\"", 1),
    ] {
        assert_eq!(faults(&rspolib::pofile(format!("{header}{entry}\n").as_str()).unwrap()).len(), count, "{entry}");
    }
}
