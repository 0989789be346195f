//! The window in other languages.

use slint::ComponentHandle;
use touchmove::app::ui;
use touchmove::language::Language;
use touchmove::learn;

use crate::support::{Rig, SAMPLE_GAMES};

#[test]
fn the_language_follows_the_system_until_one_is_chosen_and_is_kept() {
    let rig = Rig::new();
    rig.host.languages.replace(vec!["ja-JP".into(), "de-AT".into()]);
    rig.app.follow_system_language();
    assert!(rig.shows("Menü") && !rig.shows("Menu"));

    rig.shortcut(",");
    rig.taps(&["Sprache: Deutsch", "Русский"]);
    assert!(rig.shows("Настройки"));
    let rig = rig.restart();
    rig.shortcut(",");
    rig.click("Язык: Русский");
    rig.click(&Language::of("ru").unwrap().text(Some("language"), "System"));
    assert!(rig.shows("Settings"));
}

#[test]
fn moves_are_shown_and_typed_in_the_languages_letters_and_saved_in_english() {
    let rig = Rig::new();
    rig.new_game(&["Two players"]);
    rig.set_language("fr");
    // In French an R is the king.
    rig.type_moves("e4 e5 Cf3 Nc6 Fc4 Re7");
    rig.set_language("ru");
    rig.type_moves("крe2");
    assert!(rig.shows("Крe2") && rig.shows("Сc4"));
    assert!(rig.exported().contains("1. e4 e5 2. Nf3 Nc6 3. Bc4 Ke7 4. Ke2"));

    rig.set_language("");
    rig.change_setting("Figurines");
    rig.type_moves("♘f6 Re1");
    assert!(rig.shows("♘f6") && rig.shows("♖e1"));
}

#[test]
fn english_letters_can_be_kept_in_another_language() {
    let rig = Rig::from_fen("4k3/1P6/8/8/8/8/8/R3K3 w");
    rig.set_language("es");
    rig.change_setting(&Language::of("es").unwrap().text(None, "English letters"));
    rig.exchange("Rd1 Ke7");
    assert!(rig.shows("Rd1") && rig.shows("Ke7"));
}

#[test]
fn the_library_is_searched_by_dates_and_openings_as_they_are_shown() {
    let rig = Rig::new();
    rig.import(&format!("{SAMPLE_GAMES}\n[Date \"2024.03.09\"]\n\n1. e4 c5 2. Nf3 *"));
    rig.set_language("de");
    let library = rig.app.window().global::<ui::Library>();
    for words in ["sizilianisch", "09.03.2024"] {
        library.set_search(words.into());
        library.invoke_query_changed();
        rig.wait(0.5);
        assert_eq!(slint::Model::row_count(&library.get_games()), 1, "{words}");
        assert!(rig.texts().iter().any(|text| text.starts_with("09.03.2024 · 2 Züge")));
    }
}

#[test]
fn every_sentence_of_the_review_reads_whole_in_every_language() {
    let rig = Rig::new();
    let piece = |role, square: &str| ui::NamedPiece { role, square: square.into() };
    let say = |phrase: usize, is_missed| {
        let (first, second) = (piece(ui::Role::Rook, "a1"), piece(ui::Role::King, "h8"));
        let (phrase, moves, square) = (phrase as i32, "Nc2".into(), "g7".into());
        let sentence = ui::Sentence { phrase, is_missed, moves, first, second, square, count: 3, other_count: 9 };
        rig.app.window().global::<ui::Phrases>().invoke_text(sentence)
    };
    for language in Language::all() {
        rig.set_language(language.code());
        for phrase in 0..touchmove::study::Phrase::ALL.len() {
            for text in [say(phrase, false), say(phrase, true)] {
                assert!(!text.contains(|it: char| it.is_control() || "{}|=".contains(it)), "{text:?}");
            }
        }
    }
    rig.set_language("ru");
    assert!(say(touchmove::study::Phrase::Wins as usize, false).contains("ладью a1"));
}

#[test]
fn every_lesson_and_ending_is_in_the_catalogues() {
    let (pseudo, lessons) = (Language::of("qps").unwrap(), learn::lessons());
    let texts = lessons.flat_map(|it| it.exercises.iter().map(|exercise| &exercise.text).chain([&it.title]));
    for english in texts.chain(learn::endings().flat_map(|it| [&it.title, &it.idea])) {
        assert!(!pseudo.lesson(english).contains(|it: char| it.is_ascii_alphabetic()), "{english}");
    }
}
