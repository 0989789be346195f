//! The site's words in the browser's language. `scripts/update-catalogues` finds these calls in the templates.

use std::borrow::Cow;
use std::fmt::Display;

use askama::filters::{Html, Safe, escape};
use axum::http::HeaderMap;

use super::guard;
use super::visit::Visit;
use crate::language::{Language, fill};

pub fn language_of(headers: &HeaderMap) -> Language {
    Language::best_for(accept_language::parse(guard::text(headers, "accept-language").unwrap_or_default()))
}

fn escaped(text: &str) -> String {
    escape(text, Html).map_or_else(|never| match never {}, |it| it.to_string())
}

impl Visit {
    /// The forum, the blog, the players' pages and the account are in English under a translated header.
    pub fn is_translated(&self) -> bool {
        self.place().is_empty() || self.path().starts_with("sign-")
    }

    pub fn tr(&self, english: &'static str) -> Cow<'static, str> {
        self.language.text(None, english)
    }

    pub fn tr_as(&self, context: &'static str, english: &'static str) -> Cow<'static, str> {
        self.language.text(Some(context), english)
    }

    pub fn fill(&self, english: &str, value: impl Display) -> String {
        fill(&self.language.text(None, english), &[value.to_string()])
    }

    /// A name may run from right to left, so each is set apart.
    pub fn naming<'a>(&self, english: &'static str, names: impl AsRef<[&'a str]>) -> Safe<String> {
        let names: Vec<String> = names.as_ref().iter().map(|name| format!("<bdi>{}</bdi>", escaped(name))).collect();
        Safe(fill(&escaped(&self.tr(english)), &names))
    }

    pub fn count(&self, one: &str, many: &str, count: impl Display) -> String {
        let digits = count.to_string();
        let pattern = self.language.plural(None, [one, many], digits.parse().unwrap_or_default());
        pattern.replace("{n}", &self.language.number(&digits))
    }

    pub fn moves(&self, notation: impl AsRef<str>) -> String {
        self.language.letters().write(notation.as_ref())
    }
}
