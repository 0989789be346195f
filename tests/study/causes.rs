//! The cause of a mistake, from its two lines.

use touchmove::rules::Position;
use touchmove::study::{Appraisal, Cause, Eval, paragraph};

use super::sheet;

/// For the first move of `played`, when `best` was better.
fn cause(fen: &str, best: &str, played: &str, [was, is]: [i32; 2]) -> Option<Cause> {
    let moves = |text: &str| {
        let tree = sheet(&format!("[FEN \"{fen}\"] {text}")).tree;
        tree.history(tree.end()).moves().to_vec()
    };
    let (position, played): (Position, _) = (fen.parse().unwrap(), moves(played));
    let before = Appraisal { eval: Eval::Centipawns(was), line: moves(best) };
    Cause::of(&position, played[0], &before, &Appraisal { eval: Eval::Centipawns(is), line: played[1..].to_vec() })
}

/// Each row has a position with White to move, the better line, the game's line, and the sentences.
fn check(rows: &str, evals: [i32; 2]) {
    let wrong = rows.trim().lines().filter_map(|row| {
        let [fen, best, played, expected] = row.trim().split(" | ").collect::<Vec<_>>()[..] else { panic!("{row}") };
        let said = cause(fen, best, played, evals).map_or("None".into(), |cause| paragraph(cause.sentences()));
        (said != expected).then(|| format!("{played}: {said}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn material_is_followed_to_where_it_is_won() {
    check(
        "
        3qk3/8/8/8/8/5N2/8/Q3K3 w | Ke2 | Ng5 Qxg5 | This leaves the knight on g5 hanging to Qxg5.
        4k3/8/4p3/8/4P3/2N5/8/4K3 w | Kd2 | Nd5 exd5 exd5 | This lets exd5 take the knight on d5. It costs a piece for a pawn.
        4k3/8/4p3/3p4/8/8/8/3RK3 w | Kd2 | Rxd5 exd5 | This capture fails to exd5, which takes the rook on d5. It costs a rook for a pawn.
        4k3/8/8/4p3/3N4/8/7P/4K3 w | Nf3 | h3 exd4 | This ignores the threat to the knight on d4, and exd4 takes it.
        3rk3/8/8/8/3B4/5N2/8/4K3 w | Ke2 | Ng1 Rxd4 | This takes a defender away from the bishop on d4, and Rxd4 takes it.
        4k3/6b1/8/8/8/2N5/8/R5K1 w | Rc1 | Nb5 Bxa1 | This opens a line to the rook on a1, and Bxa1 takes it.
        4k3/8/8/8/1n6/8/7P/R3K3 w | Kd2 | h3 Nc2+ Kd2 Nxa1 | This allows Nc2+, which forks the king and the rook on a1. It costs a rook.
        6k1/4b3/8/p7/8/8/3Q3P/4K3 w | Kf1 | h3 Bb4 Qxb4 axb4 | This allows Bb4, which pins the queen on d2 to the king. It costs the queen for a minor piece.
        r5k1/8/8/8/8/8/8/3K3R w | Kc2 | Ke1 Ra1+ Ke2 Rxh1 | This allows Ra1+, which skewers the king to the rook on h1. It costs a rook.
        6k1/5ppp/3q4/8/8/3B4/5PPP/3R2K1 w | Bxh7+ Kxh7 Rxd6 | h3 h6 | This misses Bxh7+, which uncovers an attack on the queen on d6. That would have won the queen for a minor piece.
        4k3/8/3p3p/4n3/8/8/5PPP/4R1K1 w | f4 Kf7 fxe5 | h3 Kf7 | This misses f4, which exploits the pin of the knight on e5 to the king. That would have won a knight.
        4k3/8/8/3b4/8/8/8/3RK3 w | Rxd5 | Kf2 Be6 | This misses Rxd5, which takes the bishop on d5 for nothing.
        r3k3/8/8/1N6/8/8/8/4K3 w | Nc7+ Kd7 Nxa8 | Kd2 Kd7 | This misses Nc7+, which forks the king and the rook on a8. That would have won a rook.
        4k3/8/8/4n3/8/8/3K4/R7 w | Re1 Kd7 Rxe5 | Kc3 Kd7 | This misses Re1, which pins the knight on e5 to the king. That would have won a knight.
        3k3q/8/8/8/8/8/2K5/1R6 w | Rb8+ Kd7 Rxh8 | Kd3 Kd7 | This misses Rb8+, which skewers the king to the queen on h8. That would have won the queen.
        6k1/5p2/8/1pp5/8/1B6/P1P4P/6K1 w | Bd5 | h3 c4 Kf2 cxb3 axb3 | This allows c4, which traps the bishop on b3. It costs a piece for a pawn.
        3r2k1/8/8/8/3N2b1/5N2/6P1/6K1 w | Ne2 | Kh2 Bxf3 gxf3 Rxd4 | This allows Bxf3, which removes the knight on f3, the defender of the knight on d4. It costs a knight.
        2r3k1/b7/8/8/8/2N1B3/3K3P/8 w | Bxa7 | h3 Bxe3+ Kxe3 Rxc3+ | This misses Bxa7, which takes the bishop on a7 for nothing.
        2r3k1/8/1b6/p7/8/2N1N3/3K3P/8 w | Ned5 | h3 Bxe3+ Kxe3 Rxc3+ Kd4 | This allows Bxe3+, which overloads the king: it cannot both take back and guard the knight on c3. It costs a knight.
        r1b1k1nr/p3b1Bp/1pnp1pp1/2p5/3P4/6PQ/PPP2P1P/RN2K3 w | Qg2 Bb7 Bxh8 | Bxh8 Bxh3 Bxf6 Bxf6 | This ignores the threat to the queen on h3, and Bxh3 takes it. It costs material.
        8/8/8/4K3/p7/8/8/k7 w | Kd4 a3 Kc3 | Kf6 a3 Kg6 a2 Kg7 Kb2 Kg8 a1=Q | This allows a3, and the pawn on a4 goes on to promote.
        ",
        [400, -100],
    );
}

#[test]
fn a_pattern_that_wins_nothing_or_too_little_is_no_loss_of_material() {
    let material = |fen, best, played, drop: i32| cause(fen, best, played, [0, -drop]).map_or(0, |it| it.material);
    // The knight forks king and rook, but the bishop takes it.
    assert_eq!(material("4k3/8/8/8/1n6/3B4/7P/R3K3 w", "Kd2", "h3 Nc2+ Bxc2", 300), 0);
    // An even trade.
    assert_eq!(material("4k3/8/4p3/3n4/8/2N5/8/4K3 w", "Kd2", "Nxd5 exd5", 300), 0);
    // The rook was lost in the better line too.
    assert_eq!(material("4k3/8/8/8/8/8/2n4P/R3K3 w", "Kd2 Nxa1", "Kf2 Nxa1", 300), 0);
    // A pawn explains a slip, and not a collapse.
    let loses_pawn = |drop| material("1nnrk1nn/8/8/8/8/3P4/4K2P/N5NR w", "Ke3", "Kf2 Rxd3", drop);
    assert_eq!([loses_pawn(150), loses_pawn(950)], [100, 0]);
}

#[test]
fn a_move_that_loses_no_material_is_compared_with_the_better_one() {
    check(
        "
        rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2 | Nf3 Nc6 | Ke2 Nc6 | This gives up castling, and leaves the king on e2 in the centre.
        rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2 | Nf3 Nc6 | Qg4 Nf6 Qf3 | This allows Nf6, which gains time by driving away the queen on g4.
        rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2 | Nf3 Nc6 | Qf3 Nc6 | This brings out the queen early, while the knight on b1 is still at home.
        rnbqkbnr/pppp1ppp/8/4p3/4P3/3P4/PPP2PPP/RNBQKBNR w KQkq - 0 3 | Nf3 Nc6 | Nd2 Nc6 | This shuts in the bishop on c1.
        r1bq1rk1/ppp2ppp/2np1n2/4p3/4P3/2NP1N2/PPP2PPP/R1BQ1RK1 w - - 0 20 | a3 a6 | g4 Kh8 | This loosens the pawns in front of the king on g1.
        r2q1rk1/ppp2ppp/2np1n2/4p3/4P1b1/2NP1N2/PPP2PPP/R1BQ1RK1 w - - 0 20 | a3 a6 | Qd2 Bxf3 gxf3 | This allows Bxf3, which breaks up the pawns in front of the king on g1.
        8/5k2/8/1pp5/8/1P6/5K2/8 w | Ke3 Ke6 | Kg3 c4 bxc4 bxc4 Kf3 c3 | This allows 1... c4 2. bxc4 bxc4, which makes a passed pawn on c4.
        8/8/8/3k4/8/8/2KP4/8 w | Kd3 Kc5 | Kb2 Kc5 | This misses Kd3, which takes the opposition against the king on d5.
        8/6pk/4Q2p/5p2/5Pq1/4P3/6K1/8 w | Kf2 h5 Qc4 h4 | Kh2 Qh5+ Kg1 Qg6+ Qxg6+ Kxg6 Kg2 | This allows 1... Qh5+ 2. Kg1 Qg6+ 3. Qxg6+ Kxg6, which trades down to a favourable pawn ending.
        rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 30 | a3 a6 | h3 a6 | None
        ",
        [0, -100],
    );
}

#[test]
fn a_win_is_let_go_by_stalemate_or_a_perpetual() {
    check(
        "
        7k/8/5K2/8/8/8/8/6Q1 w | Kf7 | Qg6 | This is stalemate: the king on h8 is not in check, and there is no legal move.
        6k1/RQ3ppp/8/4q3/8/6P1/6PK/8 w | Qa8+ | Ra6 Qh5+ Kg1 Qd1+ Kh2 Qh5+ | This allows Qh5+, which draws by checking the king again and again.
        ",
        [900, 0],
    );
}
