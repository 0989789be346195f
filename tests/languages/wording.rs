//! Causes, names, dates, numbers and moves.

use touchmove::language::{Language, Letters, fill};
use touchmove::rules::Position;
use touchmove::transcript::Sheet;

fn language(tag: &str) -> Language {
    Language::of(tag).unwrap()
}

#[test]
fn a_tag_finds_its_language_whatever_its_region() {
    let codes = ["pt-PT", "de_AT.UTF-8", "zh-Hans-CN", "in", "EN-gb"].map(|tag| language(tag).code());
    assert_eq!(codes, ["pt", "de", "zh-Hans", "id", "en"]);
    assert_eq!([Language::of("C"), Language::of("")], [None, None]);
    assert_eq!([["ja", "en", "de"], ["ja", "ko", "tr"]].map(|tags| Language::best_for(tags).code()), ["en", "tr"]);
    assert_eq!(language("de").text(None, "No catalogue has this."), "No catalogue has this.");
}

#[test]
fn each_language_has_its_own_plurals() {
    let games = |tag, count: u64| {
        language(tag).plural(None, ["{n} game", "{n} games"], count).replace("{n}", &count.to_string())
    };
    assert_eq!([1, 3, 11, 21].map(|count| games("ru", count)), ["1 партия", "3 партии", "11 партий", "21 партия"]);
    assert_eq!([1, 22, 21].map(|count| games("pl", count)), ["1 partia", "22 partie", "21 partii"]);
    assert_eq!([games("fr", 0), games("en", 0)], ["0 partie", "0 games"]);
}

#[test]
fn every_cause_in_the_template_is_recognised_as_itself() {
    let (template, pseudo) = (rspolib::pofile("po/touchmove.pot").unwrap(), language("qps"));
    let causes: Vec<_> = template.entries.iter().filter(|entry| entry.msgctxt.as_deref() == Some("cause")).collect();
    assert!(causes.len() > 250);
    let values = ["7", "\"a: it crashed\"", "C:\\1", "9"];
    for entry in causes {
        let values = if entry.msgid.contains('“') { &["7", "8"][..] } else { &values };
        let wanted = fill(&pseudo.text(Some("cause"), &entry.msgid), values);
        assert_ne!(pseudo.text(Some("cause"), &entry.msgid), entry.msgid);
        assert_eq!(pseudo.cause(&fill(&entry.msgid, values)), wanted);
    }
}

#[test]
fn real_errors_keep_only_what_the_player_wrote() {
    let english = |cause: String| {
        let shown = language("qps").cause(&cause);
        let words = shown
            .split(|it: char| !it.is_alphanumeric())
            .filter(|word| word.contains(|it: char| it.is_ascii_alphabetic()));
        words.collect::<Vec<_>>().join(" ")
    };
    let fen = |text: &str| Position::from_fen(text).unwrap_err().to_string();
    assert_eq!(english(fen("8/8/8/8/8/8/8/K1K4k w")), "");
    assert_eq!(english(fen("8/8/8/8/8/8/8/K6k two")), "two");
    assert_eq!(
        english(format!("my games.pgn: {}", Sheet::parse("[FEN \"8/8 w\"]\n1. e4 *").unwrap_err())),
        "my games pgn"
    );
    assert_eq!(english(format!("cannot save in /data: {}", std::io::Error::from_raw_os_error(2))), "data");
    assert_eq!(english(format!("a.json: damaged: {}", serde_json::from_str::<u8>("{").unwrap_err())), "a json");
    assert_eq!(english("There is no player called “it crashed”.".into()), "it crashed");
    assert_eq!(english("Words of a newer server.".into()), "Words of a newer server");
}

#[test]
fn names_openings_dates_and_numbers_follow_the_language() {
    let (german, english) = (language("de"), Language::ENGLISH);
    assert_eq!(["Level 3", "Level best", "Ann"].map(|name| german.name_of(name)), ["Stufe 3", "Level best", "Ann"]);
    let najdorf = "Sicilian Defense: Najdorf Variation, English Attack";
    assert_eq!(
        [english, german].map(|it| it.opening(najdorf)),
        [najdorf, "Sizilianische Verteidigung: Najdorf-Variante"]
    );
    assert_eq!(german.opening("Sicilian Defense: Brick Variation"), "Sizilianische Verteidigung");
    assert_eq!(["2026-12-31", "2026-12", "1858"].map(|date| german.date(date)), ["31.12.2026", "12.2026", "1858"]);
    assert_eq!([english, german].map(|it| it.number("1234567")), ["1,234,567", "1.234.567"]);
    assert_eq!([english, german].map(|it| it.decimal("+0.3")), ["+0.3", "+0,3"]);
    for language in Language::all() {
        assert_eq!(language.read_date(&language.date("2026-12-31")).as_deref(), Some("2026-12-31"), "{language:?}");
    }
}

#[test]
fn a_move_that_is_written_in_any_letters_is_read_back() {
    for letters in Language::all().map(Language::letters).chain([Letters::figurines()]) {
        for mv in ["Ke2", "Qxd8#", "Rad1", "Bc4", "N1c3", "bxc3", "dxe5", "fxg8=N+", "a8=Q", "O-O-O", "e2e4", "32-28"] {
            assert_eq!(letters.read(&letters.write(mv)), mv, "{letters:?}");
        }
    }
    assert_eq!(
        ["кс6", "с4", "сс4", "Кхе5"].map(|typed| language("ru").letters().read(typed)),
        ["Nc6", "c4", "Bc4", "Nxe5"]
    );
    let german = language("de").letters();
    assert_eq!(
        ["sf3", "Nf3", "df3", "e8d", "e7e8q"].map(|typed| german.read(typed)),
        ["Nf3", "Nf3", "df3", "e8Q", "e7e8q"]
    );
}
