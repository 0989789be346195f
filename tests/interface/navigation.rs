//! The places, their stacks, the first screen, and what the result offers.

use i_slint_backend_testing::ElementHandle;
use slint::platform::Key;
use slint::{ComponentHandle, Model};
use touchmove::app::ui::{self, DialogKind, Route};

use crate::support::{Rig, SAMPLE_GAMES};

const PLACES: [(&str, Route); 4] =
    [("Puzzles", Route::Topics), ("Games", Route::Library), ("You", Route::Profile), ("Play", Route::Home)];
const WIN: &str = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#";
const LOSS: &str = "f3 e5 g4 Qh4#";

fn navigation(rig: &Rig) -> ui::Navigation<'_> {
    rig.app.window().global()
}

fn overlap(one: &ElementHandle, other: &ElementHandle) -> bool {
    let (a, b) = (one.absolute_position(), other.absolute_position());
    a.x < b.x + other.size().width
        && b.x < a.x + one.size().width
        && a.y < b.y + other.size().height
        && b.y < a.y + one.size().height
}

#[test]
fn every_place_is_at_most_two_taps_from_every_screen_with_no_board() {
    let ways: [&[&str]; 7] =
        [&[], &["Online"], &["Puzzles"], &["Games"], &["You"], &["You", "Settings"], &["You", "About"]];
    for (width, height) in [(320, 568), (800, 360), (1280, 800)] {
        let rig = Rig::new();
        rig.resize(width, height);
        rig.back();
        for way in ways {
            for (place, route) in PLACES {
                rig.taps(way);
                // A place is as it was left, and a second tap goes to its first screen.
                rig.taps(&[place, place]);
                assert_eq!(rig.route(), route, "{place} from {way:?} at {width}×{height}");
                rig.taps(&["You", "You", "Play", "Play"]);
            }
        }
    }
}

#[test]
fn a_board_has_the_whole_of_a_phone_and_shares_a_desktop_with_the_rail() {
    let rig = Rig::new();
    rig.exchange("e4 e5");
    for (width, height, has_places) in [(360, 800, false), (800, 360, false), (1280, 800, true)] {
        rig.resize(width, height);
        assert_eq!(rig.shows("Places"), has_places, "{width}×{height}");
    }
    rig.taps(&["You", "Settings", "Games", "Play"]);
    assert_eq!((rig.route(), rig.moves().as_str()), (Route::Game, "e4 e5"), "each place keeps its stack");
    rig.click("You");
    assert_eq!(rig.route(), Route::Settings);
    let way_back = [(); 3].map(|()| {
        rig.back();
        rig.route()
    });
    assert_eq!(way_back, [Route::Profile, Route::Game, Route::Home]);
    assert!(!rig.app.window().get_can_go_back());
}

#[test]
fn the_app_opens_on_a_board_the_first_time_then_on_an_unfinished_game_and_otherwise_on_play() {
    let rig = Rig::new();
    assert_eq!(rig.route(), Route::Game);
    rig.exchange(LOSS);
    let rig = rig.restart();
    assert_eq!(rig.route(), Route::Home);
    rig.click("Start a game");
    rig.exchange("d4 d5");
    rig.taps(&["Back", "Games"]);
    let rig = rig.restart();
    assert_eq!((rig.route(), rig.moves().as_str()), (Route::Game, "d4 d5"));
}

#[test]
fn play_has_a_card_for_each_unfinished_game_and_starts_the_last_choice_in_one_tap() {
    let rig = Rig::new();
    rig.exchange("d4 d5");
    rig.new_game(&["Level 6", "3+2"]);
    rig.exchange("e4 c5");
    rig.back();
    assert!(rig.shows("Sicilian Defense") && rig.shows("Your move"));
    rig.tap_and_settle("You – Level 3");
    assert_eq!((rig.route(), rig.moves().as_str()), (Route::Game, "d4 d5"));
    rig.taps(&["Back", "Start a game"]);
    assert!(rig.game().is_blank() && rig.shows("Black: computer at level 6. Change the level"));
    assert_eq!(rig.clocks(), ["3:00", "3:00"]);
}

#[test]
fn an_offline_clock_runs_only_while_its_board_is_on_show() {
    for key in ["1", "2", "3", "4", ","] {
        let rig = Rig::new();
        rig.new_game(&["1+0"]);
        rig.exchange("e4 e5");
        rig.shortcut(key);
        rig.wait(120.0);
        assert_eq!(rig.game().outcome(), None, "Ctrl+{key}");
    }
}

#[test]
fn no_menu_has_more_than_eight_items_and_none_covers_the_board_of_a_wide_window() {
    let rig = Rig::new();
    rig.change_setting("Coach");
    rig.exchange("e4 e5 Nf3 Nc6");
    let openers: [&dyn Fn(); 6] = [
        &|| rig.click("Menu"),
        &|| rig.menu("Resign"),
        &|| rig.click("Black: computer at level 3. Change the level"),
        &|| rig.exchange("Ng5"),
        &|| rig.taps(&["Menu", "Analysis", "Menu"]),
        &|| rig.taps(&["Menu", "Edit position", "Menu"]),
    ];
    for (number, open) in openers.into_iter().enumerate() {
        rig.resize(1280, 800);
        open();
        assert!(rig.dialog() != DialogKind::None && navigation(&rig).get_choices().row_count() <= 8);
        for (width, height) in [(800, 360), (1100, 720)] {
            rig.resize(width, height);
            let card = rig.query().match_id("DialogFrame::card").find_first().unwrap();
            assert!(!overlap(&card, &rig.find("Board").unwrap()), "dialog {number} at {width}×{height}");
        }
        rig.key(Key::Escape);
    }
}

#[test]
fn the_result_leaves_the_final_position_in_sight() {
    let rig = Rig::new();
    rig.exchange(WIN);
    for (width, height) in [(320, 568), (360, 640), (360, 800), (412, 915), (800, 360), (1280, 800)] {
        rig.resize(width, height);
        let card = rig.query().match_id("DialogFrame::card").find_first().unwrap();
        assert!(!overlap(&card, &rig.find("Board").unwrap()), "{width}×{height}");
    }
}

#[test]
fn a_win_leads_to_the_next_level_and_a_loss_to_the_review() {
    let first_choice = |rig: &Rig| navigation(rig).get_choices().row_data(0).unwrap().action;
    let rig = Rig::new();
    rig.exchange(LOSS);
    assert_eq!(first_choice(&rig), ui::Action::Review);
    rig.new_game(&[]);
    rig.exchange(WIN);
    assert_eq!(first_choice(&rig), ui::Action::NextLevel);
    rig.click("Next level");
    assert!(rig.shows("White: computer at level 4. Change the level"));
    rig.new_game(&[]);
    assert!(rig.shows("Black: computer at level 4. Change the level"));
}

#[test]
fn the_strip_opens_to_every_move_and_a_tap_there_shows_that_position() {
    let rig = Rig::new();
    rig.new_game(&["Two players"]);
    rig.type_moves("a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6");
    assert!(!rig.shows("a3"));
    rig.taps(&["All moves", "a3"]);
    assert!(rig.dialog() == DialogKind::None && rig.shows("a7, black pawn") && rig.shows("a3, white pawn"));
}

#[test]
fn games_leads_to_a_new_analysis_and_the_editor_and_back() {
    let rig = Rig::new();
    rig.exchange("e4 e5");
    rig.import(SAMPLE_GAMES);
    for (way, route) in [("Analysis board", Route::Analysis), ("Position editor", Route::Editor)] {
        rig.tap_and_settle(way);
        assert!(rig.route() == route && rig.shows("e2, white pawn"));
        rig.click("Back");
        assert_eq!(rig.route(), Route::Library);
    }
    assert_eq!(rig.game().aid(), None);
}

#[test]
fn the_toolbar_and_the_rail_answer_the_first_tap_while_the_result_shows() {
    for ((width, height), control, route) in [((360, 800), "Menu", Route::Game), ((1280, 800), "Games", Route::Library)]
    {
        let rig = Rig::new();
        rig.resize(width, height);
        rig.exchange(WIN);
        rig.wait(2.0);
        assert_eq!(rig.dialog(), DialogKind::Result);
        rig.click(control);
        assert_eq!((rig.route(), rig.dialog() == DialogKind::Menu), (route, control == "Menu"));
    }
}

#[test]
fn play_leads_to_the_games_in_progress_that_it_has_no_room_for() {
    let rig = Rig::new();
    for (count, moves) in ["e4 e5", "d4 d5", "c4 c5", "f4 f5"].into_iter().enumerate() {
        rig.exchange(moves);
        rig.tap_and_settle("Back");
        assert_eq!(rig.shows("All games in progress"), count == 3);
        if count < 3 {
            rig.tap_and_settle("Start a game");
        }
    }
    rig.tap_and_settle("All games in progress");
    let library = rig.app.window().global::<ui::Library>();
    assert_eq!((rig.route(), library.get_filter()), (Route::Library, ui::GameFilter::Unfinished));
    assert_eq!(library.get_games().row_count(), 4);
}

#[test]
fn a_dialog_leaves_no_focus_ring_behind() {
    let rig = Rig::new();
    rig.resize(1100, 720);
    rig.tap_and_settle("Back");
    let picture_after_a_dialog = || {
        rig.ctrl("n");
        rig.draw();
        rig.key(Key::Escape);
        rig.settle();
        rig.draw_all();
        rig.pixels()
    };
    let plain = picture_after_a_dialog();
    rig.key(Key::Tab);
    rig.draw_all();
    assert!(rig.pixels() != plain, "Tab draws a ring");
    assert!(picture_after_a_dialog() == plain);
}
