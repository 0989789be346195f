//! What a review says of each move, and its summary.

use serde_json::{Value, json};
use touchmove::engine::Stop;
use touchmove::rules::{ByColor, Color, Position};
use touchmove::study::{
    Appraisal, Cause, Effort, Eval, Phase, Phrase, Report, Review, Reviewer, Skill, Summary, paragraph,
};

use super::sheet;

const OPERA: &str = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O \
    Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#";

fn report(pgn: &str, rating: u16) -> (Review, Report) {
    let (tree, mut reviewer) = (sheet(pgn).tree, Reviewer::new(Effort { review: 2_000, ..Effort::default() }));
    let review = reviewer.review(&tree, &Stop::new(), &mut |_| {}).unwrap();
    let report = reviewer.report(&tree, &review, ByColor::from_fn(|_| rating), &Stop::new()).unwrap();
    (review, report)
}

fn said(report: &Report, ply: usize) -> (&'static str, String) {
    (report.note(ply).unwrap().word(), paragraph(&report.note(ply).unwrap().sentences))
}

#[test]
fn good_moves_get_their_credit() {
    let (_, report) = report(OPERA, 1500);
    assert_eq!(said(&report, 2), ("book", "This threatens the pawn on e5.".into()));
    assert_eq!(said(&report, 8).1, "This takes back on f3.");
    assert_eq!(said(&report, 30), ("sacrifice", "This forces mate. It is worth giving up the queen on b8.".into()));
    assert_eq!(said(&report, 31), ("best", "There was no other legal move.".into()));
    assert_eq!(said(&report, 32), ("best", "This is checkmate.".into()));

    let (_, report) = self::report("[FEN \"r3k3/p7/8/1N6/8/8/P6P/4K3 w\"] Nc7+", 1500);
    assert_eq!(
        said(&report, 0),
        ("only", "This forks the king and the rook on a8. Every other move was much worse.".into())
    );
}

#[test]
fn a_chance_that_stays_is_explained_once() {
    let (review, report) = report("e4 e5 Nf3 Qh4 a3 a6 b3 b6 c3", 1500);
    assert_eq!(said(&report, 4).1, "This misses Nxh4, which takes the queen on h4 for nothing.");
    assert_eq!(said(&report, 6).1, "The same chance has gone by 2 times since move 3.");
    assert_eq!(said(&report, 8).1, "The same chance has gone by 3 times since move 3.");
    assert!(report.note(8).unwrap().fault().unwrap().mistake.cause.is_some());

    let summary = Summary::of(&review, &report, Some(Color::White));
    assert_eq!(
        (summary.left_book, summary.turning_points, summary.practice),
        (Some(3), vec![4, 3], Some(Skill::LoosePieces))
    );
    assert_eq!(summary.accuracy.iter().map(|(phase, _)| *phase).collect::<Vec<_>>(), [Phase::Opening]);
}

#[test]
fn a_danger_that_has_grown_is_explained_again() {
    let game = "e4 e5 Nf3 Nc6 Nc3 d6 Bc4 h6 d3 Bg4 Be3 Nf6 O-O d5 Bxd5 Nxd5 Nxd5 Nd4 Qd2 Bxf3 gxf3";
    let report = report(game, 1500).1;
    let [first, second] = [18, 20].map(|ply| said(&report, ply).1);
    assert!(first.contains("Nxf3+") && !first.contains("queen"), "{first}");
    assert!(second.contains("Nxf3+, which forks the king and the queen"), "{second}");
}

#[test]
fn a_stronger_player_is_likelier_to_find_the_better_move() {
    let note = |pgn, rating, ply| report(pgn, rating).1.note(ply).unwrap().clone();
    let fork = "[FEN \"r3k3/pp3ppp/8/1N6/8/8/PP3PPP/4K2R w\"] h3";
    let [weak, strong] = [600, 2200].map(|rating| note(fork, rating, 0).fault().unwrap().findability);
    assert!(0.0 < weak && weak < strong && strong < 1.0, "{weak} {strong}");
    assert_eq!(note(fork, 2200, 0).peers.unwrap().to_string(), "Players rated about 2200 often find the better move.");
    // Legal's trap works because the queen is so natural to take.
    assert_eq!(note("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1", 1000, 9).peers.unwrap().phrase, Phrase::UsualSlip);
}

#[test]
fn a_mates_length_is_given_only_when_none_is_quicker() {
    let sentence = |pgn| said(&report(pgn, 1500).1, 0).1;
    assert_eq!(sentence("[FEN \"6k1/5ppp/8/8/8/8/r4PPP/4R1K1 w\"] h3"), "This misses mate at once with Re8#.");

    // The engine has come upon a mate in 22, where there is one in 5.
    let position: Position = "7q/8/2K3k1/8/8/8/7p/R7 b".parse().unwrap();
    let [best, played] = ["Qxa1", "Qa8+"].map(|it| position.parse_move(it).unwrap());
    let before = Appraisal { eval: Eval::Mate { winner: Color::Black, moves: 22 }, line: vec![best] };
    let cause = Cause::of(&position, played, &before, &Appraisal { eval: Eval::EVEN, line: Vec::new() }).unwrap();
    assert!(matches!((cause.detail.phrase, cause.detail.numbers[0]), (Phrase::MateIn, 5) | (Phrase::ForcedMate, 0)));
    assert_eq!(before.eval.cautious_text(), "-#");
}

#[test]
fn the_command_prints_a_line_of_json_for_each_game() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut file, b"1. f3 e5 2. g4 Qh4# 0-1\n\n1. e4 -- *\n").unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_touchmove-cli"));
    let output = command.args(["review", "--json"]).arg(file.path()).output().unwrap();
    let games: Vec<Value> = String::from_utf8(output.stdout).unwrap().lines().map(|it| it.parse().unwrap()).collect();
    let blunder = &games[0]["moves"][2];
    assert_eq!(
        [&blunder["san"], &blunder["verdict"], &blunder["refutation"]],
        [&json!("g4"), &json!("blunder"), &json!(["d8h4"])]
    );
    assert_eq!(blunder["cause"], json!({"kind": "mate", "squares": ["e1"], "missed": false, "material": 0}));
    assert!(
        blunder["sentence"].as_str().unwrap().starts_with("This allows mate at once with Qh4#.")
            && blunder["better"][0].is_string()
    );
    assert_eq!(
        (games.len(), &games[1]["moves"][0]["verdict"], &games[1]["moves"][1]["verdict"]),
        (2, &json!("book"), &Value::Null)
    );
}

#[test]
fn material_is_claimed_only_if_no_good_defence_keeps_it() {
    let (position, mut reviewer): (Position, _) = (
        "7k/2b2p1p/6p1/p2B4/4PP2/P5KP/Pr5P/3R4 w".parse().unwrap(),
        Reviewer::new(Effort { review: 4_000, ..Effort::default() }),
    );
    let tree = sheet(&format!("[FEN \"{}\"] h4", position.fen())).tree;
    let line = |from: Position, text: &str| {
        let play = |at: &mut Position, san| at.parse_move(san).ok().inspect(|&mv| *at = at.play(mv).unwrap());
        text.split(' ').scan(from, play).collect()
    };
    // The bishop is given away in this line, though it has other squares.
    let before = Appraisal { eval: Eval::Centipawns(400), line: line(position, "Rc1 h6 Rxc7 Kg7") };
    let after = Appraisal {
        eval: Eval::Centipawns(100),
        line: line(*tree.position(tree.mainline().last().unwrap()), "Kg7 h3"),
    };
    let review = Review::new(&tree, vec![before, after]).unwrap();
    let report = reviewer.report(&tree, &review, ByColor::from_fn(|_| 1500), &Stop::new()).unwrap();
    assert_eq!(review.mistake(0).unwrap().cause.unwrap().material, 320);
    assert!(report.note(0).unwrap().fault().unwrap().mistake.cause.as_ref().is_none_or(|cause| cause.material == 0));
}
