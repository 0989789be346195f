//! Putting the window in the player's language.

use std::borrow::Cow;

use i_slint_core::window::WindowInner;
use slint::{ComponentHandle, SharedString};

use super::convert;
use super::ui::{self, Wording};
use crate::language::{self, Language, Letters};
use crate::store::Notation;

/// Answers the markup's `@tr`.
struct Translator(Language);

impl tr::Translator for Translator {
    fn translate<'a>(&'a self, english: &'a str, context: Option<&'a str>) -> Cow<'a, str> {
        language::mark_forms(self.0.text(context, english))
    }

    fn ntranslate<'a>(&'a self, count: u64, one: &'a str, many: &'a str, context: Option<&'a str>) -> Cow<'a, str> {
        self.0.plural(context, [one, many], count)
    }
}

pub fn letters(language: Language, notation: Notation) -> Letters {
    match notation {
        Notation::Letters => language.letters(),
        Notation::Figurines => Letters::figurines(),
        Notation::English => Letters::default(),
    }
}

pub fn bind(window: &ui::AppWindow) {
    let locale = window.global::<ui::Locale>();
    let row = |language: Language| ui::LanguageRow { code: language.code().into(), name: language.name().into() };
    locale.set_languages(convert::model(Language::all().map(row)));
    locale.on_convert(|wording, text, code, notation| {
        worded(wording, &text, Language::of(&code).unwrap_or_default(), notation.into())
    });
}

fn worded(wording: Wording, text: &str, language: Language, notation: Notation) -> SharedString {
    match wording {
        Wording::Moves => letters(language, notation).write(text),
        Wording::Cause => language.cause(text),
        Wording::Opening => language.opening(text),
        Wording::Lesson => language.lesson(text).into(),
        Wording::Name => language.name_of(text),
        Wording::Date => language.date(text),
        Wording::Number => language.number(text),
        Wording::Decimal => language.decimal(text),
        Wording::Inflected => language::inflect(text),
    }
    .into()
}

/// Every text in the window changes at once.
pub fn show(window: &ui::AppWindow, language: Language) {
    WindowInner::from_pub(window.window()).context().set_external_translator(Some(Box::new(Translator(language))));
    window.global::<ui::Locale>().set_code(language.code().into());
}
