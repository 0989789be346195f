//! Reviews, and writing them into a game.

use touchmove::engine::Stop;
use touchmove::rules::{ByColor, Color};
use touchmove::study::{self, Effort, Eval, Judgement, Review, Reviewer};

use super::{movetext, sheet};

const LEGALS_MATE: &str = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";

fn reviewer() -> Reviewer {
    Reviewer::new(Effort { review: 2_000, ..Effort::default() })
}

fn review(pgn: &str) -> Review {
    reviewer().review(&sheet(pgn).tree, &Stop::new(), &mut |_| {}).unwrap()
}

#[test]
fn a_review_finds_the_blunder_and_is_the_same_every_time() {
    let found = review(LEGALS_MATE);
    assert_eq!(found.plies(Color::Black, Judgement::Blunder).collect::<Vec<_>>(), [9]);
    assert_eq!(found.plies(Color::White, Judgement::Blunder).count(), 0);
    assert_eq!(
        found.mistake(9).unwrap().cause.unwrap().detail.to_string(),
        "This allows mate in 2, starting with Bxf7+."
    );
    assert_eq!(found.appraisal(13).unwrap().eval, Eval::Mate { winner: Color::White, moves: 0 });
    assert!(found.accuracy(Color::White).unwrap() > found.accuracy(Color::Black).unwrap() + 20.0);

    let mut used = reviewer();
    used.review(&sheet("d4 d5 c4").tree, &Stop::new(), &mut |_| {});
    assert_eq!(used.review(&sheet(LEGALS_MATE).tree, &Stop::new(), &mut |_| {}), Some(found));
}

#[test]
fn a_review_and_its_report_are_the_same_on_any_number_of_cores() {
    let tree =
        sheet("e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8")
            .tree;
    let [one, two, many] = [1, 2, 16].map(|threads| {
        let mut reviewer = reviewer().with_threads(threads);
        let review = reviewer.review(&tree, &Stop::new(), &mut |_| {}).unwrap();
        let report = reviewer.report(&tree, &review, ByColor::from_fn(|_| 1500), &Stop::new()).unwrap();
        (review, format!("{report:?}"))
    });
    assert!(one == two && one == many);
}

#[test]
fn progress_only_rises_and_a_stop_ends_it_with_no_review() {
    let (stop, mut shares) = (Stop::new(), Vec::new());
    let mut progress = |share| {
        shares.push(share);
        if share > 0.55 {
            stop.raise();
        }
    };
    assert_eq!(reviewer().with_threads(1).review(&sheet(LEGALS_MATE).tree, &stop, &mut progress), None);
    assert!(shares.is_sorted() && shares.len() > 14 && shares.last() < Some(&1.0), "{shares:?}");
}

#[test]
fn null_moves_stalemate_and_no_moves_are_reviewed_too() {
    let passed = review("1. e4 -- 2. d4 *");
    assert_eq!((passed.judgement(1), passed.accuracy(Color::Black)), (None, None));
    assert_eq!(review("[FEN \"7k/8/5K2/8/8/8/8/6Q1 w\"] 1. Qg6").judgement(0), Some(Judgement::Blunder));
    assert_eq!(review("[Event \"?\"] *").accuracy(Color::White), None);
}

#[test]
fn annotation_keeps_what_the_game_had_and_adds_nothing_twice() {
    let mut game = sheet(&LEGALS_MATE.replace("Bxd1", "Bxd1! {[%eval -9] [%clk 0:01:00] Free queen}"));
    let found = review(LEGALS_MATE);
    let report = reviewer().report(&game.tree, &found, ByColor::from_fn(|_| 1500), &Stop::new()).unwrap();
    study::annotate(&mut game, &found, &report);
    let once = movetext(&game);
    let expected = "Bxd1 $4 {[%eval #2]} {[%clk 0:01:00] Free queen} \
        {Blunder. This allows mate in 2, starting with Bxf7+. Be6 was best.} (5... Be6 6. Bxe6";
    assert!(once.contains(expected) && once.ends_with("7. Nd5# 1-0"), "{once}");
    assert!(game.tags.get("WhiteAccuracy").unwrap().parse::<f32>().unwrap() > 80.0);
    study::annotate(&mut game, &found, &report);
    assert_eq!(movetext(&game), once);
}
