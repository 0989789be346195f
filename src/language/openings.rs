//! The names of openings. The catalogues have every family, and the best-known variations.

use super::Language;
use super::catalogue::{FAMILIES, VARIATIONS};

impl Language {
    /// A variation that the catalogues lack is left out. A name that is no opening's stays as it is.
    pub fn opening(self, english: &str) -> String {
        let mut parts = english.split([':', ',']).map(str::trim);
        let Some(family) = parts.next().filter(|family| self != Language::ENGLISH && FAMILIES.contains(family)) else {
            return english.into();
        };
        let family = self.text(Some("opening"), family);
        match parts.next().filter(|_| english.contains(':')).filter(|variation| VARIATIONS.contains(variation)) {
            Some(variation) => format!("{family}: {}", self.text(Some("variation"), variation)),
            None => family.into(),
        }
    }

    /// In English, the families whose names in this language hold `words`.
    pub fn families_named(self, words: &str) -> Vec<&'static str> {
        let fold = |text: &str| deunicode::deunicode(text).to_lowercase().trim().to_owned();
        let words = Some(fold(words)).filter(|words| self != Language::ENGLISH && words.len() >= 4);
        let is_named = |family: &&str| words.as_ref().is_some_and(|words| fold(&self.opening(family)).contains(words));
        FAMILIES.iter().copied().filter(is_named).collect()
    }
}
