//! What a review shows, and writing and drawing in a game.

use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, Model};
use touchmove::app::ui::{self, Pen, Route};
use touchmove::rules::{Role, Square};
use touchmove::study::motif::Target;
use touchmove::study::{Phrase, Sentence};

use crate::support::Rig;

const LEGALS_MATE: &str = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";

fn analysis(rig: &Rig) -> ui::Analysis<'_> {
    rig.settle();
    rig.app.window().global()
}

/// With White at the bottom.
fn marks(rig: &Rig) -> Vec<(Pen, String)> {
    rig.settle();
    let name = |column: i32, row: i32| format!("{}{}", char::from(b'a' + column as u8), 8 - row);
    let named = |it: ui::Arrow| (it.pen, name(it.from_column, it.from_row) + &name(it.column, it.row));
    rig.board().get_scene().arrows.iter().filter(|it| it.pen != Pen::Hint).map(named).collect()
}

fn imported(pgn: &str) -> Rig {
    let rig = Rig::new();
    rig.import(pgn);
    rig.wait(5.0);
    rig
}

fn right_drag(rig: &Rig, squares: &str) {
    let ([from, to], button) = ([&squares[..2], &squares[2..]].map(|it| rig.at(it)), PointerEventButton::Right);
    rig.send(WindowEvent::PointerPressed { position: from, button });
    rig.move_to(to);
    rig.send(WindowEvent::PointerReleased { position: to, button });
}

#[test]
fn the_markup_words_every_phrase_as_the_command_line_does() {
    let (rig, pieces) = (Rig::new(), [(Role::Knight, Square::F3), (Role::King, Square::G8)]);
    let named = |role, square: &str| ui::NamedPiece { role, square: square.into() };
    for (&phrase, is_missed) in Phrase::ALL.iter().flat_map(|phrase| [(phrase, false), (phrase, true)]) {
        let pieces = pieces.map(|(role, square)| Target { role, square }).into();
        let english =
            Sentence { phrase, is_missed, moves: "Qh5".into(), pieces, square: Some(Square::C6), numbers: [7, 9] };
        let shown = ui::Sentence {
            phrase: phrase as i32,
            is_missed,
            moves: "Qh5".into(),
            first: named(ui::Role::Knight, "f3"),
            second: named(ui::Role::King, "g8"),
            square: "c6".into(),
            count: 7,
            other_count: 9,
        };
        assert_eq!(rig.app.window().global::<ui::Phrases>().invoke_text(shown), english.to_string());
    }
}

#[test]
fn a_review_opens_with_a_summary_that_leads_to_the_moves_and_to_practice() {
    let rig = imported(LEGALS_MATE);
    rig.tap_and_settle("Review");
    assert!(rig.shows("Turning points") && rig.shows("Opening"));
    assert!(rig.shows(&format!("{} left the opening book.", analysis(&rig).get_summary().left_book)));
    rig.click("5... Bxd1?? is a blunder");
    let badge = analysis(&rig).get_badge();
    assert_eq!((badge.judgement, badge.column, badge.row), (ui::Judgement::Blunder, 3, 7));
    rig.key(Key::Home);
    rig.key(Key::RightArrow);
    assert!(rig.shows("1. e4 is a book move") && analysis(&rig).get_badge().judgement == ui::Judgement::Book);
    rig.click("Summary");
    rig.click("Practise mates");
    assert_eq!((rig.route(), rig.puzzles().get_topic().kind), (Route::Puzzles, ui::TopicKind::Theme));
}

#[test]
fn both_lines_are_stepped_through_with_their_arrows_and_left_again() {
    let rig = imported(LEGALS_MATE);
    rig.tap_and_settle("Review");
    rig.click("Blunders by Black: 1");
    assert_eq!(marks(&rig), [(Pen::Red, "c4f7".into())]);
    rig.click("Show the refutation");
    assert!(rig.shows("f7, white bishop"));
    rig.click("Next move");
    assert_eq!(marks(&rig), [(Pen::Red, "c3d5".into())]);
    rig.back();
    assert!(rig.route() == Route::Analysis && rig.shows("c4, white bishop") && rig.shows("d1, black bishop"));

    rig.click("Show the better line");
    assert!(rig.shows("d1, white queen") && marks(&rig) == [(Pen::Green, "g4e6".into())]);
    rig.key(Key::RightArrow);
    rig.click("Back to the game");
    assert!(!rig.movetext().contains('('));

    rig.click("Show the better line");
    rig.key(Key::RightArrow);
    rig.drag("a2a3");
    assert!(rig.movetext().contains("5. Nxe5 Bxd1 (5... Be6 6. a3)"));
}

#[test]
fn back_leaves_a_retry_and_a_mark_in_a_line_stays_with_its_position() {
    let rig = imported(LEGALS_MATE);
    rig.tap_and_settle("Review");
    rig.taps(&["Blunders by Black: 1", "Try again"]);
    rig.drag("d8h4");
    rig.settle();
    assert!(analysis(&rig).get_punishment().starts_with("This "));
    rig.back();
    assert!(rig.route() == Route::Analysis && rig.shows("5... Bxd1?? is a blunder"));

    rig.click("Show the better line");
    rig.key(Key::RightArrow);
    right_drag(&rig, "d1g4");
    assert!(rig.movetext().contains("(5... Be6 {[%cal Gd1g4]})"));
}

#[test]
fn a_review_leaves_the_engine_off_and_a_phone_can_tap_its_lines() {
    let rig = imported(LEGALS_MATE);
    rig.settle();
    assert!(rig.controls("Play line 2")[0].size().height >= 48.0);
    rig.click("Play line 1");
    assert_ne!(analysis(&rig).get_node(), 0);
    ["Engine", "Review", "Review"].into_iter().for_each(|label| rig.tap_and_settle(label));
    assert!(!analysis(&rig).get_engine_is_on() && analysis(&rig).get_lines().row_count() == 0);
}

#[test]
fn an_imported_game_faces_the_player_who_is_named_in_it() {
    let rig = Rig::new();
    rig.ctrl("n");
    rig.click("Your name");
    rig.type_text("Ada");
    rig.click("Start");
    rig.import(&format!("[White \"Bob\"]\n[Black \"ada\"]\n\n{LEGALS_MATE}"));
    assert_eq!(analysis(&rig).get_bottom(), ui::Side::Black);
    rig.tap_and_settle("Review");
    rig.shortcut("2");
    rig.settle();
    assert_eq!(rig.puzzles().get_mistakes(), 1);
}

#[test]
fn marks_are_read_drawn_by_mouse_and_finger_and_exported() {
    let rig = imported("1. e4 {Sharp [%csl Rf7,Zd5] [%cal Bf1c4, Gq9a1]} *");
    rig.key(Key::RightArrow);
    assert_eq!(marks(&rig), [(Pen::Red, "f7f7".into()), (Pen::Yellow, "d5d5".into()), (Pen::Blue, "f1c4".into())]);
    ["g8f6", "h7h5", "h7h5"].into_iter().for_each(|squares| right_drag(&rig, squares));
    rig.taps(&["Draw on the board", "Red"]);
    rig.drag("d7d5");
    rig.tap("f7");
    rig.back();
    assert_eq!(rig.movetext(), "1. e4 {Sharp} {[%csl Yd5]} {[%cal Bf1c4,Gg8f6,Rd7d5]} *");
    rig.drag("d7d5");
    assert!(rig.shows("d5, black pawn") && marks(&rig).is_empty());
}

#[test]
fn marks_a_glyph_and_paragraphs_on_a_played_game_outlast_a_restart() {
    let rig = Rig::new();
    rig.exchange("e4 e5");
    rig.menu("Analysis");
    right_drag(&rig, "g1f3");
    rig.menu("Comment");
    rig.click("Interesting");
    analysis(&rig).set_draft(format!("{}\nSecond.", "First of all. ".repeat(6)).into());
    rig.click("Save");
    let (text, comment) = (rig.movetext(), analysis(&rig).get_comment());
    assert!(
        text.starts_with("1. e4 e5 $5 {[%cal Gg1f3]}") && comment.ends_with("all.\n\nSecond.") && rig.shows(&comment),
        "{text}"
    );

    let rig = rig.restart();
    rig.menu("Analysis");
    assert_eq!((rig.movetext(), analysis(&rig).get_badge().judgement), (text, ui::Judgement::Interesting));
}

#[test]
fn a_games_players_event_and_result_are_edited_and_the_list_shows_them() {
    let rig = imported("1. e4 e5 *");
    rig.click("Players and result");
    [("White", "Ada \"A\" L"), ("Black", "Bob"), ("Name of the event", "Club night")]
        .into_iter()
        .for_each(|(label, text)| rig.fill(label, text));
    rig.taps(&["0–1", "Save"]);
    let rig = rig.restart();
    rig.import("1. e4 e5 *");
    rig.shortcut("l");
    rig.settle();
    assert!(rig.shows("Ada \"A\" L – Bob"));
    let exported = rig.exported();
    assert!(
        exported.contains("[Event \"Club night\"]")
            && exported.contains("1. e4 e5 0-1")
            && exported.matches("1. e4").count() == 1
    );
}

#[test]
fn a_variation_has_four_moves_to_a_row() {
    let rig = imported("1. e4 (1. d4 d5 2. c4 e6 3. Nc3 {Solid} Nf6) 1... e5 2. Nf3 *");
    let rows: Vec<usize> = analysis(&rig).get_rows().iter().map(|row| row.moves.row_count()).collect();
    assert_eq!(rows, [1, 4, 1, 0, 1, 1, 1]);
    rig.click("e6");
    assert!(rig.shows("e6, black pawn"));
}

#[test]
fn a_position_is_shared_as_a_picture_with_its_marks() {
    let rig = imported("1. e4 {[%cal Ra3h3]} *");
    rig.key(Key::RightArrow);
    rig.share("Save picture");
    assert!(rig.shows("Picture saved"));
    let mut reader = png::Decoder::new(std::io::Cursor::new(rig.host.picture.take())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut pixels).map(|it| (it.width, it.height)).unwrap(), (1024, 1024));
    let middle = |column: usize, row: usize| &pixels[4 * (1024 * (128 * row + 64) + 128 * column + 64)..][..3];
    assert_eq!(middle(0, 4), [0xee, 0xdc, 0xbb], "a4 is empty");
    assert!(middle(3, 5)[1] < 90 && middle(3, 5)[0] > 200, "the arrow crosses d3");
    assert!(middle(4, 4)[1] > middle(4, 1)[1] + 40 && middle(4, 4) != middle(4, 6), "a white pawn has gone to e4");
}

#[test]
fn the_coach_and_a_puzzle_draw_the_punishment() {
    let rig = Rig::new();
    rig.change_setting("Coach");
    rig.exchange("e4 e5 Nf3 Nc6 Ng5");
    assert_eq!(marks(&rig), [(Pen::Red, "d8g5".into())]);
    rig.resize(320, 568);
    let [button, board] = ["Take it back", "Board"].map(|label| rig.find(label).unwrap());
    assert!(
        button.absolute_position().y + button.size().height <= board.absolute_position().y,
        "the board is in sight"
    );

    let rig = Rig::new();
    rig.exchange("e4 e5 Nf3 Qh4 a3 Qxe4+");
    rig.menu("Resign");
    rig.click("Resign");
    rig.wait(1.0);
    rig.tap_and_settle("Review");
    rig.click("Practise loose pieces");
    rig.taps(&["Choose", "My mistakes"]);
    rig.wait(1.0);
    rig.drag("f3g5");
    rig.settle();
    rig.wait(2.0);
    assert!(rig.shows("This leaves the knight on g5 hanging to Qxg5.") && marks(&rig) == [(Pen::Red, "h4g5".into())]);
    rig.wait(3.0);
    assert!(rig.shows("f3, white knight") && marks(&rig).is_empty());
}
