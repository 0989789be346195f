//! Playing by ear, with the keys alone, and with poor sight.

use slint::platform::Key;
use slint::{ComponentHandle, Model};
use touchmove::app::{Arrival, ui};
use touchmove::variants::Rules;

use crate::support::Rig;

fn said(rig: &Rig) -> String {
    rig.app.window().global::<ui::Speech>().get_said().trim().into()
}

fn keys(rig: &Rig, keys: &[Key]) {
    keys.iter().for_each(|&key| rig.key(key));
}

#[test]
fn every_kind_of_move_is_put_in_words() {
    let rig = Rig::new();
    for (notation, words) in [
        ("Nxe5+", "knight takes e5, check"),
        ("e4", "pawn to e4"),
        ("exd6", "pawn e takes d6"),
        ("Nbd2", "knight b to d2"),
        ("R1xa3", "rook 1 takes a3"),
        ("Qh4e1#", "queen h4 to e1, checkmate"),
        ("O-O", "castles kingside"),
        ("O-O-O+", "castles queenside, check"),
        ("bxa8=N+", "pawn b takes a8, promotes to a knight, check"),
        ("Kx10", "king to x10"),
        ("32-28", "32 to 28"),
        ("28x19x10", "28 jumps to 10"),
    ] {
        assert_eq!(rig.app.window().global::<ui::Speech>().invoke_move(notation.into()), words);
    }
}

#[test]
fn both_sides_moves_and_the_result_are_announced_and_spoken_only_if_asked() {
    let rig = Rig::new();
    rig.exchange("f3 e5");
    assert_eq!((said(&rig).as_str(), rig.host.spoken.borrow().len()), ("pawn to e5", 0));
    assert!(rig.shows(&rig.app.window().global::<ui::Speech>().get_said()), "a screen reader can find it");

    rig.change_setting("Speak moves");
    rig.type_moves("Nf3");
    rig.exchange("g4 Qh4#");
    let last = "queen to h4, checkmate. The computer won. White is checkmated.";
    assert_eq!(*rig.host.spoken.borrow(), ["knight takes e5, check", "Nf3 is not legal here", "pawn to g4", last]);
    assert_eq!(said(&rig), last);
}

#[test]
fn a_premove_is_announced_after_the_move_that_it_answers() {
    let rig = Rig::new();
    rig.change_setting("Speak moves");
    rig.script.reply("d5");
    rig.type_moves("e4");
    rig.drag("e4d5");
    rig.script.reply("Qxd5");
    rig.wait(6.0);
    assert_eq!(rig.host.spoken.borrow()[1..].join(". "), "pawn to e4. pawn to d5. pawn e takes d5. queen takes d5");
}

#[test]
fn the_same_move_twice_is_still_news_to_a_screen_reader() {
    let rig = Rig::new();
    rig.new_game(&["Two players"]);
    rig.type_moves("Nf3 Nf6 g3 g6 Bg2 Bg7 O-O");
    let first = rig.app.window().global::<ui::Speech>().get_said();
    rig.type_moves("O-O");
    assert!(said(&rig) == first.trim() && rig.app.window().global::<ui::Speech>().get_said() != first);
}

#[test]
fn one_action_reads_the_position_and_one_the_clocks() {
    let rig = Rig::from_fen("4k3/7p/8/8/8/8/PP6/R3K2R w");
    rig.ctrl("r");
    assert_eq!(
        said(&rig),
        "White: king on e1; rooks on a1, h1; pawns on a2, b2. Black: king on e8; pawn on h7. White to move"
    );
    rig.ctrl("k");
    assert_eq!(said(&rig), "There is no clock.");
    rig.new_game(&["Two players", "3+2"]);
    rig.type_moves("e4 e5");
    rig.wait(58.5);
    rig.controls("Read the clocks")[0].invoke_accessible_default_action();
    assert_eq!(said(&rig), "White: 2 minutes 1 second. Black: 3 minutes.");

    let rig = Rig::playing(Rules::Checkers, "B:W21,K30:B1");
    rig.ctrl("r");
    assert_eq!(said(&rig), "White: king on 30; man on 21. Black: man on 1. Black to move");
}

#[test]
fn with_no_voice_the_player_is_told_once_and_the_setting_goes_off() {
    let rig = Rig::new();
    rig.change_setting("Speak moves");
    (0..2).for_each(|_| rig.app.inbox().deliver(Arrival::NoVoice));
    rig.settle();
    assert!(rig.shows("There is no voice to speak with"));
    rig.click("OK");
    assert!(rig.dialog() == ui::DialogKind::None && !rig.app.window().global::<ui::Preferences>().get_speak_moves());
}

#[test]
fn arrow_keys_walk_the_squares_and_choose_a_promotion() {
    let rig = Rig::from_fen("7k/1P6/8/8/8/8/4P3/K7 w");
    rig.draw_all();
    let plain = rig.pixels_in(&rig.find("e2, white pawn").unwrap());
    rig.ctrl("b");
    rig.draw_all();
    assert_ne!(rig.pixels_in(&rig.find("e2, white pawn").unwrap()), plain, "the focus shows");

    rig.script.reply("Kg7");
    keys(&rig, &[Key::Return, Key::UpArrow, Key::UpArrow, Key::Space]);
    rig.wait_for_reply();
    // The edge of the board stops it.
    keys(&rig, &[Key::LeftArrow; 9]);
    keys(
        &rig,
        &[
            Key::RightArrow,
            Key::UpArrow,
            Key::UpArrow,
            Key::UpArrow,
            Key::Return,
            Key::UpArrow,
            Key::Return,
            Key::DownArrow,
        ],
    );
    assert!(rig.shows("Promote to white knight"));
    rig.script.reply("Kf7");
    rig.key(Key::Return);
    rig.wait_for_reply();
    rig.type_moves("e5");
    assert_eq!(rig.moves(), "e4 Kg7 b8=N Kf7 e5");
}

#[test]
fn on_a_large_board_the_view_follows_the_keys() {
    let rig = Rig::with_armies("64×64");
    rig.ctrl("b");
    keys(&rig, &[Key::RightArrow; 20]);
    let frame = rig.board().get_scene().frame;
    assert!(!frame.is_sparse && (frame.left..frame.left + frame.span as f32).contains(&52.0), "{frame:?}");
    keys(&rig, &[Key::Return, Key::UpArrow, Key::Return]);
    assert_eq!(rig.moves(), "ba3");
}

#[test]
fn keys_scroll_a_page_a_list_and_a_dialog() {
    let rig = Rig::new();
    rig.resize(320, 568);
    rig.shortcut(",");
    assert!(!rig.shows("Speak moves"));
    keys(&rig, &[Key::PageDown; 12]);
    assert!(rig.shows("Speak moves"));
    rig.ctrl("n");
    assert!(!rig.shows("Opening"));
    keys(&rig, &[Key::DownArrow; 20]);
    assert!(rig.shows("Opening"));
    rig.key(Key::Escape);

    rig.import(&(1..=20).map(|day| format!("[White \"P{day}\"]\n\n1. e4 *\n\n")).collect::<String>());
    keys(&rig, &[Key::PageDown; 12]);
    assert!(rig.shows("P20") && !rig.shows("P1"));
}

#[test]
fn home_and_end_go_to_the_ends_of_a_page_and_of_a_list() {
    let rig = Rig::new();
    rig.resize(320, 568);
    rig.shortcut(",");
    keys(&rig, &[Key::PageDown; 20]);
    rig.draw_all();
    let bottom = rig.pixels();
    keys(&rig, &[Key::Home]);
    assert!(rig.shows("Light"));
    keys(&rig, &[Key::End]);
    rig.draw_all();
    assert!(!rig.shows("Light") && rig.pixels() == bottom);

    rig.import(&(1..=20).map(|day| format!("[White \"P{day}\"]\n\n1. e4 *\n\n")).collect::<String>());
    keys(&rig, &[Key::End]);
    assert!(rig.shows("P20") && !rig.shows("P1"));
    keys(&rig, &[Key::Home]);
    assert!(rig.shows("P1") && !rig.shows("P20"));
}

#[test]
fn tab_reaches_every_setting_and_brings_it_into_view() {
    let rig = Rig::new();
    rig.shortcut(",");
    let preferences = rig.app.window().global::<ui::Preferences>();
    rig.send(slint::platform::WindowEvent::KeyPressed { text: Key::Shift.into() });
    rig.key(Key::Tab);
    rig.send(slint::platform::WindowEvent::KeyReleased { text: Key::Shift.into() });
    rig.key(Key::Space);
    assert!(preferences.get_distinct_marks() && rig.shows("Colour-blind marks"));
}

#[test]
fn the_text_size_steps_to_twice_its_size_and_is_kept() {
    let rig = Rig::new();
    let size = |rig: &Rig| rig.app.window().global::<ui::Theme>().get_text_reading();
    (0..9).for_each(|_| rig.ctrl("+"));
    assert_eq!(size(&rig), 30.0);
    let rig = rig.restart();
    rig.ctrl("-");
    assert_eq!(size(&rig), 26.25);
    rig.app.window().global::<ui::Device>().set_text_scale(1.5);
    assert_eq!(size(&rig), 30.0, "with the system's own, it still stops there");
    rig.ctrl("0");
    assert_eq!(size(&rig), 22.5);
}

#[test]
fn no_piece_slides_while_the_system_asks_for_less_motion() {
    let rig = Rig::new();
    rig.new_game(&["Two players"]);
    for (is_reduced, mv) in [(false, "e4"), (true, "e5"), (false, "d4")] {
        rig.app.window().global::<ui::Device>().set_reduces_motion(is_reduced);
        rig.type_moves(mv);
        assert_eq!(rig.board().get_scene().slides.row_count(), usize::from(!is_reduced));
    }
}

#[test]
fn the_high_contrast_pieces_are_pure_black_and_white() {
    let rig = Rig::new();
    rig.set_scale(2.0);
    rig.resize(360, 800);
    ["High contrast", "High-contrast board"].into_iter().for_each(|setting| rig.change_setting(setting));
    rig.draw_all();
    let share = |square: &str, value: u8| {
        let pixels = rig.pixels_in(&rig.find(square).unwrap()).concat();
        assert!(pixels.iter().all(|[red, green, blue]| red == green && green == blue));
        pixels.iter().filter(|pixel| pixel[0] == value).count() as f32 / pixels.len() as f32
    };
    // Both are on dark squares, so the white around the black pawn is its rim.
    for (square, body, rim) in [("d2, white pawn", 255, 0), ("e7, black pawn", 0, 255)] {
        let [body, rim, ground] = [body, rim, 0x8c].map(|value| share(square, value));
        assert!(body > 0.05 && rim > 0.01, "{square}: {body}, {rim}");
        assert!(body + rim + ground > 0.85, "only the edges are blended");
    }
}

#[test]
fn with_colour_blind_marks_no_two_pens_draw_the_same_shape() {
    for (is_distinct, shapes) in [(false, 1), (true, 4)] {
        for squares in ["d5d5", "b5g5"] {
            let drawn = ["G", "R", "Y", "B"].map(|pen| {
                let rig = Rig::new();
                if is_distinct {
                    rig.change_setting("Colour-blind marks");
                }
                rig.import(&format!("{{[%cal {pen}{squares}]}} 1. e4 *"));
                rig.app.window().global::<ui::Library>().invoke_open_game(0);
                rig.settle();
                rig.key(Key::Home);
                rig.wait(1.0);
                // The engine's arrow comes first.
                let arrow = rig.query().match_inherits("BoardArrow").find_all().pop().unwrap();
                rig.draw_all();
                let squares = rig.app.window().global::<ui::Theme>().get_squares();
                let plain = [squares.light, squares.dark].map(|it| [it.red(), it.green(), it.blue()]);
                let is_plain =
                    |pixel: &[u8; 3]| plain.iter().any(|it| (0..3).all(|at| it[at].abs_diff(pixel[at]) < 12));
                rig.pixels_in(&arrow).iter().map(|row| row.iter().map(is_plain).collect()).collect::<Vec<Vec<bool>>>()
            });
            // The share of what either covers that only one covers.
            let difference = |one: usize, other: usize| {
                let pairs = || drawn[one].concat().into_iter().zip(drawn[other].concat());
                pairs().filter(|(a, b)| a != b).count() as f32 / pairs().filter(|(a, b)| !a || !b).count() as f32
            };
            let is_new = |&index: &usize| (0..index).all(|earlier| difference(earlier, index) > 0.2);
            assert_eq!((0..4).filter(is_new).count(), shapes, "{squares}: {:?}", [1, 2, 3].map(|it| difference(0, it)));
        }
    }
}

#[test]
fn a_hint_an_undo_and_a_check_in_the_position_are_said() {
    let rig = Rig::new();
    rig.exchange("Nf3 Nf6");
    rig.script.reply("Ne5");
    rig.click("Hint");
    rig.settle();
    assert_eq!(said(&rig), "Hint: knight to e5");
    rig.click("Undo");
    assert_eq!(said(&rig), "Taken back: knight to f6. Taken back: knight to f3");

    let rig = Rig::from_fen("4k3/8/8/8/8/8/4r3/4K3 w");
    rig.ctrl("r");
    assert!(said(&rig).ends_with("White to move, check"));
}

#[test]
fn the_keys_work_after_the_focus_is_scrolled_out_of_sight() {
    let rig = Rig::new();
    rig.shortcut(",");
    keys(&rig, &[Key::Tab; 8]);
    for _ in 0..3 {
        rig.key(Key::PageDown);
        rig.draw();
    }
    rig.key(Key::Escape);
    assert_ne!(rig.app.window().global::<ui::Navigation>().get_route(), ui::Route::Settings);
}

#[test]
fn tab_reaches_a_text_field_that_is_out_of_sight() {
    let rig = Rig::new();
    rig.resize(320, 568);
    rig.app.window().global::<ui::Device>().set_runs_programs(true);
    rig.shortcut(",");
    let window = i_slint_core::window::WindowInner::from_pub(rig.app.window().window());
    assert!((0..90).any(|_| {
        rig.key(Key::Tab);
        rig.draw();
        window.text_input_focused()
    }));
}
