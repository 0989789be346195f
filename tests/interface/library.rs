//! The library's screen, and games coming in and going out.

use std::fs;

use slint::{ComponentHandle, LogicalPosition, Model};
use touchmove::app::Arrival;
use touchmove::app::ui::{self, DialogKind, Route};

use crate::support::{Rig, SAMPLE_GAMES};

const RETI: &str = "Réti, Richard – Tartakower, Savielly";

/// Each game's White, or its opening if it names nobody.
fn listed(rig: &Rig) -> Vec<String> {
    rig.settle();
    let games = rig.app.window().global::<ui::Library>().get_games();
    games
        .iter()
        .map(|game| {
            if game.white.name.is_empty() {
                game.opening.into()
            } else {
                game.white.name.split(',').next().unwrap().into()
            }
        })
        .collect()
}

#[test]
fn an_empty_library_says_what_to_do_and_imports_from_a_dialog_once() {
    let rig = Rig::new();
    rig.shortcut("l");
    assert!(rig.shows("No games yet"));
    let file = rig.folder.path().join("old.pgn");
    fs::write(&file, SAMPLE_GAMES).unwrap();
    rig.host.chosen.replace(Some(file.clone()));
    rig.click("Import a file");
    assert_eq!(listed(&rig), ["Morphy", "Réti", "Hamppe"]);
    assert!(
        ["Imported 3 games", "Philidor Defense", "1858 · 17 moves · Paris Opera"].iter().all(|text| rig.shows(text))
    );

    rig.host.chosen.replace(Some(file));
    rig.ctrl("o");
    assert_eq!(listed(&rig).len(), 3);
    assert!(rig.shows("Already in the library"));
}

#[test]
fn bad_games_and_files_are_named_and_the_rest_comes_in() {
    let rig = Rig::new();
    rig.import(&format!("[Event \"x\"] 1. e5 e4 *\n\n{SAMPLE_GAMES}"));
    assert!(rig.shows("games.pgn: game 1, line 1: move 1: \"e5\" is not legal in this position"));
    rig.click("OK");
    assert_eq!(listed(&rig).len(), 3);
    rig.app.inbox().deliver(Arrival::Failure("gone.pgn: no such file".into()));
    rig.settle();
    assert!(rig.shows("gone.pgn: no such file"));
}

#[test]
fn what_was_repaired_or_guessed_is_told() {
    let rig = Rig::new();
    let pgn =
        [&include_bytes!("../samples/inputs/codepage.pgn")[..], include_bytes!("../samples/inputs/bad-variation.pgn")]
            .concat();
    let packed = flate2::read::GzEncoder::new(std::io::Cursor::new(pgn), Default::default());
    rig.app.inbox().deliver(Arrival::Source { name: "club.pgn.gz".into(), content: Box::new(packed) });
    rig.settle();
    assert!(rig.shows("New games: 2. Already in the library: 0."));
    let remarks = rig.app.window().global::<ui::Navigation>().get_notice().remarks;
    assert!(
        remarks.contains("the variation is kept as a comment")
            && remarks.ends_with("club.pgn.gz: read as windows-1251")
    );
    assert_eq!(listed(&rig), ["Иванов", "Player A"]);
}

#[test]
fn one_pasted_game_opens_and_the_game_in_play_is_left_alone() {
    let rig = Rig::new();
    rig.exchange("d4 d5");
    rig.host.clipboard.replace("1. e4 c5 2. Nf3".into());
    rig.ctrl("v");
    rig.settle();
    assert_eq!(rig.route(), Route::Analysis);
    rig.click("Nf3");
    assert!(rig.shows("f3, white knight"));
    rig.click("Back");
    assert_eq!(listed(&rig), ["Sicilian Defense", "You"]);
    rig.back();
    assert!(rig.shows("d4, white pawn") && rig.shows("Queen's Pawn Game"));
}

#[test]
fn search_and_filter_narrow_the_list() {
    let rig = Rig::new();
    rig.exchange("f3 e5 g4 Qh4#");
    rig.import(SAMPLE_GAMES);
    rig.click("Search");
    rig.type_text("vienna");
    assert_eq!(listed(&rig), ["Réti", "Hamppe"]);
    assert!(rig.shows("2 of 4"));
    rig.click("Filter: All games");
    rig.click("My losses");
    assert!(listed(&rig).is_empty());
    rig.click("Show all games");
    assert_eq!(listed(&rig).len(), 4);
    rig.click("Filter: All games");
    rig.click("My losses");
    assert_eq!(listed(&rig), ["You"]);
}

#[test]
fn an_earlier_game_is_continued_and_is_then_the_one_that_resumes() {
    let rig = Rig::new();
    rig.new_game(&["5+0"]);
    rig.exchange("e4 e5 Nf3 Nc6");
    rig.wait(10.0);
    let clocks = rig.clocks();
    rig.new_game(&["Two players"]);
    rig.type_moves("d4");
    rig.shortcut("l");
    rig.click("You – Level 3");
    rig.wait(30.0);
    assert_eq!((rig.route(), rig.moves().as_str(), rig.clocks()), (Route::Game, "e4 e5 Nf3 Nc6", clocks));

    let rig = rig.restart();
    rig.exchange("Bb5 a6");
    rig.shortcut("l");
    assert_eq!(listed(&rig), ["Queen's Pawn Game", "You"], "it goes on in its own file");
    assert!(rig.shows("Ruy Lopez: Morphy Defense"));
}

#[test]
fn the_clocks_and_the_computer_wait_while_the_player_is_in_the_library() {
    let rig = Rig::new();
    rig.new_game(&["1+0"]);
    rig.exchange("e4 e5");
    rig.script.reply("Nc6");
    rig.type_moves("Nf3");
    rig.ctrl("l");
    rig.wait(120.0);
    assert_eq!((rig.game().ply(), rig.game().outcome()), (3, None));
    rig.script.reply("Nc6");
    rig.back();
    rig.wait(120.0);
    assert_eq!((rig.game().ply(), rig.game().outcome()), (4, None));
}

#[test]
fn a_deleted_game_comes_back_by_undo_and_stays_gone_without() {
    let rig = Rig::new();
    rig.exchange("e4 e5");
    rig.import(SAMPLE_GAMES);
    for game in [RETI, "You – Level 3"] {
        rig.click(&format!("More for {game}"));
        rig.click("Delete");
        rig.settle();
    }
    rig.click("Import and export");
    rig.click("Copy all");
    assert_eq!(listed(&rig), ["Morphy", "Hamppe"]);
    rig.wait(5.0);
    rig.click("Undo");
    rig.click("Undo");
    assert_eq!(listed(&rig), ["Morphy", "Réti", "Hamppe", "You"]);
    rig.click("You – Level 3");
    rig.settle();
    assert_eq!(rig.moves(), "e4 e5");
    rig.shortcut("l");
    rig.click("More for You – Level 3");
    rig.click("Delete");
    rig.settle();
    let rig = rig.restart();
    assert_eq!((rig.route(), rig.game().ply()), (Route::Home, 0));
    rig.shortcut("l");
    assert_eq!(listed(&rig).len(), 3);
}

#[test]
fn one_game_or_all_are_copied_shared_and_exported() {
    let rig = Rig::new();
    rig.import(SAMPLE_GAMES);
    let choose = |menu: &str, item: &str| {
        rig.click(menu);
        rig.click(item);
        rig.settle();
        rig.host.clipboard.take()
    };
    let one = choose(&format!("More for {RETI}"), "Copy PGN");
    assert!(one.contains("Réti") && one.ends_with("Bd8# 1-0\n\n") && !one.contains("Morphy"));
    let all = choose("Import and export", "Copy all");
    assert!(all.split_whitespace().eq(SAMPLE_GAMES.split_whitespace()));

    let file = rig.folder.path().join("all.pgn");
    rig.host.chosen.replace(Some(file.clone()));
    choose("Import and export", "Export all");
    assert_eq!(fs::read_to_string(file).unwrap(), all);
    assert!(rig.shows("Exported 3 games"));
    choose(&format!("More for {RETI}"), "Save PGN");
    assert_eq!(rig.host.handed.borrow().1, one);
}

#[test]
fn a_long_list_has_only_the_rows_in_view_and_keeps_its_place() {
    let rig = Rig::new();
    rig.import(&(1..=500).map(|number| format!("[White \"No. {number}\"]\n1. e4 *\n")).collect::<String>());
    rig.wait(5.0);
    assert!((1..10).contains(&rig.query().match_inherits("GameCard").find_all().len()));
    rig.scroll(LogicalPosition::new(180.0, 400.0), -1e6);
    rig.wait(1.0);
    rig.click("No. 500 – Black");
    rig.settle();
    assert!(rig.shows("No. 500 – Black") && rig.shows("Draw on the board"));
    rig.click("Back");
    rig.settle();
    assert!(rig.shows("No. 500") && !rig.shows("No. 1"));
}

#[test]
fn a_file_that_cannot_be_read_is_told_of_once() {
    let rig = Rig::new();
    rig.exchange("e4 e5");
    fs::write(rig.folder.path().join("games/20200101.json"), "{").unwrap();
    rig.shortcut("l");
    assert!(rig.shows("Some saved files can’t be read"));
    rig.click("OK");
    rig.back();
    rig.shortcut("l");
    assert_eq!((rig.dialog(), listed(&rig)), (DialogKind::None, vec!["You".into()]));
}

#[test]
fn rows_show_ratings_accuracy_and_the_players_result_and_can_be_sorted() {
    let rig = Rig::new();
    rig.exchange("f3 e5 g4 Qh4#");
    rig.tap_and_settle("Review");
    rig.import(
        "[White \"Old\"]\n[Date \"1901.??.??\"]\n[BlackElo \"2650\"]\n1. e4 e5 1-0\n\n\
         [White \"Long\"]\n[Date \"1999.05.06\"]\n[WhiteElo \"1800\"]\n1. d4 d5 2. c4 e6 3. Nc3 *\n\n\
         [White \"Bare\"]\n[WhiteElo \"?\"]\n1. c4 *",
    );
    let own = rig.app.window().global::<ui::Library>().get_games().row_data(3).unwrap();
    assert!(["(2650)", "(1800)", "(700)", "Lost"].iter().all(|text| rig.shows(text)));
    assert!(rig.shows(&format!("{}% accuracy", own.white.accuracy)));
    assert!(own.white.accuracy.parse::<u8>().unwrap() < own.black.accuracy.parse().unwrap());

    let mut last = "Last added";
    for (order, names) in [
        ("First added", ["You", "Bare", "Long", "Old"]),
        ("Date played", ["You", "Long", "Old", "Bare"]),
        ("Highest rated", ["Old", "Long", "You", "Bare"]),
        ("Longest", ["Long", "You", "Old", "Bare"]),
        ("Most accurate", ["You", "Old", "Long", "Bare"]),
    ] {
        rig.taps(&[&format!("Order: {}", std::mem::replace(&mut last, order)), order]);
        assert_eq!(listed(&rig), names, "{order}");
    }
}

#[test]
fn an_accuracy_goes_once_its_game_is_played_on() {
    let rig = Rig::new();
    rig.exchange("e4 e5 Nf3 Nc6");
    rig.menu("Analysis");
    rig.tap_and_settle("Review");
    let accuracy = || {
        rig.shortcut("l");
        rig.app.window().global::<ui::Library>().get_games().row_data(0).unwrap().white.accuracy
    };
    assert_ne!(accuracy(), "");
    rig.tap_and_settle("You – Level 3");
    rig.exchange("Bb5 a6");
    assert_eq!(accuracy(), "");
}
