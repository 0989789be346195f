//! The analysis board, the review and the coach.

use slint::platform::Key;
use slint::{ComponentHandle, LogicalPosition, Model};
use touchmove::app::ui::{self, DialogKind, Route};

use crate::support::{Rig, centre};

const LEGALS_MATE: &str = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#";

fn analysis(rig: &Rig) -> ui::Analysis<'_> {
    rig.settle();
    rig.app.window().global()
}

fn arrow(rig: &Rig) -> Option<[i32; 4]> {
    rig.settle();
    rig.arrow().map(|it| [it.from_column, it.from_row, it.column, it.row])
}

fn reviewed() -> Rig {
    let rig = Rig::new();
    rig.exchange(LEGALS_MATE);
    rig.click("Review");
    rig.settle();
    rig
}

#[test]
fn a_review_explains_a_blunder_and_is_stored_with_the_game() {
    let rig = reviewed();
    rig.click("Blunders by Black: 1");
    assert!(
        rig.shows("5... Bxd1?? is a blunder") && rig.shows("This allows mate in 2, starting with Bxf7+. Be6 was best.")
    );
    assert_eq!(arrow(&rig), Some([2, 4, 5, 1]), "c4 takes f7");
    let tallies: Vec<ui::Tally> = analysis(&rig).get_tallies().iter().collect();
    assert!(tallies[0].accuracy > tallies[1].accuracy);

    let rig = rig.restart();
    rig.shortcut("l");
    rig.click("You – Level 3");
    assert!(analysis(&rig).get_is_reviewed() && !analysis(&rig).get_shows_review(), "no new review has run");
    assert_eq!(analysis(&rig).get_tallies().iter().collect::<Vec<_>>(), tallies);
}

#[test]
fn a_tap_on_the_graph_goes_to_that_move() {
    let rig = reviewed();
    let graph = rig.find("Evaluation graph").unwrap();
    rig.click_at(LogicalPosition::new(graph.absolute_position().x + graph.size().width * 9.0 / 13.0, centre(&graph).y));
    assert!(rig.shows("e5, white knight") && rig.shows("d1, white queen"));
}

#[test]
fn try_again_judges_each_try_and_keeps_none() {
    let rig = reviewed();
    rig.click("Blunders by Black: 1");
    rig.click("Try again");
    assert!(rig.shows("Find a better move for Black") && arrow(&rig).is_none());
    rig.drag("g4d1");
    assert!(rig.shows("Bxd1 is the move from the game. Try another."));
    rig.drag("a7a6");
    rig.settle();
    assert!(rig.shows("a6 gives something away too. Try another.") && rig.shows("a7, black pawn"));
    rig.drag("g4e6");
    assert!(rig.shows("Be6 is the best move") && rig.shows("e6, black bishop"));
    assert!(!rig.movetext().contains('('));
}

#[test]
fn a_review_can_be_cancelled() {
    let rig = Rig::new();
    rig.import(&LEGALS_MATE.replace("Nd5#", ""));
    // Until the rig settles, the window hears nothing from the engine.
    rig.click("Review");
    assert!(rig.shows("Reviewing… 0%"));
    rig.click("Cancel");
    assert!(!analysis(&rig).get_is_reviewed() && !rig.folder.path().join("notes").exists());
}

#[test]
fn the_engine_gives_three_lines_and_an_evaluation_until_it_is_turned_off() {
    let rig = Rig::from_fen("6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 30");
    rig.resize(1280, 800);
    rig.menu("Analysis");
    let lines: Vec<ui::EngineLine> = analysis(&rig).get_lines().iter().collect();
    assert_eq!((lines.len(), lines[0].eval.as_str(), lines[0].moves.as_str()), (3, "#1", "30. Rd8#"));
    assert_eq!(rig.find("Evaluation").unwrap().accessible_value().unwrap(), "#1");
    rig.click("Play line 1");
    assert_eq!(analysis(&rig).get_eval(), "1-0");
    // The setting has to be on the disk before anything else can be the cause of being busy.
    rig.tap_and_settle("Engine");
    rig.key(Key::LeftArrow);
    assert!(!rig.app.is_busy() && arrow(&rig).is_none() && analysis(&rig).get_eval().is_empty());
}

#[test]
fn the_overlay_marks_attacked_and_undefended_pieces() {
    let rig = Rig::new();
    rig.menu("Analysis");
    rig.type_moves("e4 e5 Nf3 Nc6");
    assert_eq!(rig.cell("e4").threat, ui::Threat::None);
    rig.menu("Show threats");
    rig.type_moves("Ng5");
    let threats = ["g5", "h1", "f7", "d2"].map(|square| rig.cell(square).threat);
    assert_eq!(threats, [ui::Threat::Hanging, ui::Threat::Undefended, ui::Threat::Attacked, ui::Threat::None]);
}

#[test]
fn play_from_here_starts_a_game_with_the_side_to_move() {
    let rig = Rig::new();
    rig.exchange("e4 e5");
    rig.menu("Analysis");
    rig.type_moves("f4");
    rig.menu("Play from here");
    rig.click("Start");
    rig.exchange("exf4 Nf3");
    assert_eq!((rig.route(), rig.moves().as_str()), (Route::Game, "exf4 Nf3"));
    rig.new_game(&[]);
    assert_eq!((rig.game().setup().start.clone(), rig.play().get_own_side()), (Default::default(), ui::Side::White));
}

#[test]
fn the_coach_stops_the_computer_until_a_blunder_is_taken_back_or_kept() {
    let rig = Rig::new();
    rig.exchange("e4 e5 Nf3 Nc6 Ng5 a6");
    assert_eq!((rig.dialog(), rig.game().ply()), (DialogKind::None, 6), "it is off at first");
    rig.click("Undo");
    rig.change_setting("Coach");
    for (answer, reply, moves) in [("Take it back", "", "e4 e5 Nf3 Nc6"), ("Play on", "Qxg5", "e4 e5 Nf3 Nc6 Ng5 Qxg5")]
    {
        rig.exchange("Ng5");
        rig.wait(10.0);
        let warning = rig.play().get_warning().sentence;
        assert!(rig.shows("This leaves the knight on g5 hanging to Qxg5.") && rig.game().ply() == 5, "{warning}");
        rig.script.reply(reply);
        rig.click(answer);
        rig.wait_for_reply();
        assert_eq!((rig.dialog(), rig.moves().as_str()), (DialogKind::None, moves));
    }
    rig.exchange("d4");
    assert_eq!((rig.dialog(), rig.game().ply()), (DialogKind::None, 8), "a sound move passes");
}
