//! Every screen and dialog on the smallest phone, in the longest languages and at the largest text.

use std::collections::BTreeMap;

use slint::ComponentHandle;
use touchmove::app::ui;
use touchmove::language::Language;

use crate::scenes::{self, Scene};
use crate::support::Rig;

/// What players and engines are called in the scenes. It is never translated, and may be cut short.
const OWN_NAMES: &[&str] =
    &["Zoë", "Cheat \"64\" with", "Duke Karl", "Grandmaster Flash", "/tests/engines/", "http://"];
/// The rest of what came from the scenes' players and files, and the words that are the same in every language.
const OWN_TEXT: &str = "Ann|Bob|knight_rider|correct horse|chess.example.org|Anna|Bram|Rival|Player A|Player B|Mock|Morphy, Paul|Hamppe, Carl|Meitner, Philipp|Réti, Richard|\
    Tartakower, Savielly|Paris Opera|Vienna|The long table|zugzwang|Atomic|games.pgn|puzzles.csv|Kxf|\
    Touchmove|Lichess|Chess.com|Ctrl|Esc|#MadeWithSlint|Version 1.18.1";
/// The starts of the comments in the scenes' games, and of an error that a scene has brought about while still in English.
const COMMENTS: &[&str] = &["The classical reply", "The pin costs Black", "White offers a pawn", "A code is six"];

/// A word of three plain letters or more. The pseudo-language has none, and no move has.
fn english_in(text: &str) -> Option<String> {
    let mut own: Vec<&str> = OWN_TEXT.split('|').chain(Language::all().map(Language::name)).collect();
    own.sort_by_key(|it| std::cmp::Reverse(it.len()));
    let text = own.iter().fold(text.to_owned(), |text, own| text.replace(own, " "));
    let is_code = |word: &str| word.len() == 6 && word.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit());
    let is_path_or_quoted = |word: &str| word.contains(['/', '"']);
    let is_move = |word: &str| word.len() <= 4 && word.chars().all(|it| "abcdefghxO".contains(it));
    let words = text
        .split_whitespace()
        .filter(|it| !is_path_or_quoted(it) && !is_code(it))
        .flat_map(|it| it.split(|it: char| !it.is_alphabetic()));
    words.map(String::from).find(|word| word.len() >= 3 && word.is_ascii() && !is_move(word))
}

fn check(scenes: impl Iterator<Item = Scene>) {
    let mut faults: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    let is_ours = |text: &String| !OWN_NAMES.iter().any(|own| text.contains(own));
    let is_comment = |text: &str| COMMENTS.iter().any(|start| text.starts_with(start));
    for scene @ (name, ..) in scenes {
        let rig = scenes::stage(scene, (320, 568), 1.0);
        rig.draw_all();
        if rig.pixels() != rig.pixels_by_slint_alone() {
            faults.entry("the canvas has other pixels than Slint gives".into()).or_default().push(name);
        }
        rig.set_language("qps");
        for text in
            rig.texts().into_iter().filter(is_ours).filter(|text| !is_comment(text) && english_in(text).is_some())
        {
            faults.entry(format!("{text:?} is English")).or_default().push(name);
        }
        for (language, size) in [("de", 100), ("ru", 100), ("en", 200), ("de", 200), ("ru", 200)] {
            rig.set_language(language);
            rig.set_text_size(size);
            for (text, fault) in rig.cut_off_texts().into_iter().filter(|(text, _)| is_ours(text)) {
                faults.entry(format!("{text:?} {fault} in {language} at {size}%")).or_default().push(name);
            }
        }
        // Some scenes share a folder.
        rig.set_language("");
        rig.set_text_size(100);
        rig.script.with(|state| state.is_stalling = false);
    }
    let lines: Vec<String> = faults.iter().map(|(fault, scenes)| format!("{}: {fault}", scenes[0])).collect();
    assert!(lines.is_empty(), "\n{}", lines.join("\n"));
}

#[test]
fn the_first_half_has_no_english_left_and_no_text_cut_off() {
    check(scenes::offline().step_by(2));
}

#[test]
fn the_second_half_has_no_english_left_and_no_text_cut_off() {
    check(scenes::offline().skip(1).step_by(2));
}

#[test]
#[ignore = "needs a server"]
fn the_online_screens_have_no_english_left_and_no_text_cut_off() {
    check(scenes::online::SCENES.iter().copied());
}

#[test]
fn the_checks_find_what_they_are_for() {
    let rig = Rig::new();
    rig.resize(320, 568);
    rig.set_language("qps");
    rig.click("Ṁéñû");
    let title =
        "A title in English that is far too long for the head of a menu on a small phone, however small it is drawn. ";
    rig.app.window().global::<ui::Navigation>().set_menu_title(title.repeat(3).into());
    assert_eq!(rig.texts().iter().find_map(|text| english_in(text)), Some("title".into()));
    assert_eq!(rig.cut_off_texts(), [(title.repeat(3), "is cut short".into())]);
}
