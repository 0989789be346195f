//! The bundled catalogues. Each is read when its first word is needed.

use std::borrow::Cow;
use std::sync::OnceLock;

use tr::{MoTranslator, Translator};

struct Bundled {
    code: &'static str,
    name: &'static str,
    /// A `.mo` file.
    catalogue: &'static [u8],
}

// `build/catalogues.rs` writes `BUNDLED`, and the lists of the template's messages.
include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));

/// English with accents, for finding text that no catalogue reaches. No list shows it.
const PSEUDO: &str = "qps";

static READ: [OnceLock<Option<MoTranslator>>; BUNDLED.len()] = [const { OnceLock::new() }; BUNDLED.len()];

fn key(context: Option<&str>, english: &str) -> String {
    context.map_or(english.into(), |context| format!("{context}|{english}"))
}

/// The default is English, which needs no catalogue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(Option<usize>);

impl Language {
    pub const ENGLISH: Language = Language(None);

    /// English comes first.
    pub fn all() -> impl Iterator<Item = Language> {
        let bundled = (0..BUNDLED.len()).map(Some);
        [None].into_iter().chain(bundled).map(Language).filter(|language| language.code() != PSEUDO)
    }

    /// For a tag such as `pt-BR` or `de_AT.UTF-8`. A catalogue serves every region of its language.
    pub fn of(tag: &str) -> Option<Language> {
        let base = |tag: &str| tag.split(['-', '_', '.', '@']).next().unwrap_or_default().trim().to_ascii_lowercase();
        // Android still gives Indonesian its old code.
        let wanted = Some(base(tag)).filter(|code| code != "in").unwrap_or("id".into());
        let exact = BUNDLED.iter().position(|it| it.code.eq_ignore_ascii_case(&tag.replace('_', "-")));
        let index = exact.or_else(|| BUNDLED.iter().position(|it| base(it.code) == wanted));
        (index.is_some() || wanted == "en").then_some(Language(index))
    }

    /// The first of the tags that there is a catalogue for.
    pub fn best_for<T: AsRef<str>>(tags: impl IntoIterator<Item = T>) -> Language {
        tags.into_iter().find_map(|tag| Language::of(tag.as_ref())).unwrap_or_default()
    }

    /// Its BCP 47 tag.
    pub fn code(self) -> &'static str {
        self.0.map_or("en", |index| BUNDLED[index].code)
    }

    /// In the language itself.
    pub fn name(self) -> &'static str {
        self.0.map_or("English", |index| BUNDLED[index].name)
    }

    fn catalogue(self) -> Option<&'static MoTranslator> {
        let index = self.0?;
        READ[index].get_or_init(|| MoTranslator::from_vec_u8(BUNDLED[index].catalogue.to_vec()).ok()).as_ref()
    }

    /// A message that the catalogue lacks stays English.
    pub fn text<'a>(self, context: Option<&str>, english: &'a str) -> Cow<'a, str> {
        let found = self.catalogue().filter(|_| !english.is_empty()).and_then(|catalogue| {
            let key = key(context, english);
            Some(catalogue.translate(&key, None).into_owned()).filter(|text| *text != key)
        });
        found.map_or(english.into(), Cow::Owned)
    }

    pub fn plural<'a>(self, context: Option<&str>, [one, many]: [&'a str; 2], count: u64) -> Cow<'a, str> {
        let found = self.catalogue().and_then(|catalogue| {
            let key = key(context, one);
            Some(catalogue.ntranslate(count, &key, many, None).into_owned()).filter(|text| *text != key)
        });
        found.map_or(if count == 1 { one } else { many }.into(), Cow::Owned)
    }

    /// A title or a sentence of `course.json` or `endings.json`.
    pub fn lesson(self, english: &str) -> Cow<'_, str> {
        self.text(Some("lesson"), english)
    }
}
