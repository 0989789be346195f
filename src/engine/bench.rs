//! A fixed search whose node count changes only when the engine's play does.

use std::time::Duration;

use super::built_in::DEFAULT_HASH_MEGABYTES;
use super::{Budget, Engine, Level, Stop};
use crate::rules::History;

pub const DEPTH: u32 = 15;

/// Openings, and the middlegames and endings that such games lead to.
const POSITIONS: [&str; 10] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9",
    "rn1q1rk1/1p2bppp/p2pbn2/4p3/4P3/1NN1BP2/PPPQ2PP/2KR1B1R b - - 4 10",
    "r1bq1rk1/ppp1n1bp/3p1np1/3Ppp2/2P1P3/2NN1P2/PP2B1PP/R1BQ1RK1 w - - 1 12",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "2r2rk1/pp2qppp/2n1b3/3p4/3N4/4P3/PP1QBPPP/2R2RK1 w - - 2 17",
    "3r2k1/1p3pp1/p1n4p/4p3/2P1N3/1P3P2/P4KPP/4R3 b - - 1 28",
    "8/5pk1/6p1/R6p/P6P/r5P1/5PK1/8 w - - 3 44",
    "8/1p3k2/p1p1p3/P2pPp1p/1P1P1P1P/2P1K3/4B3/1b6 w - - 8 51",
    "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1",
];

/// The nodes searched, and the time that took. Making and clearing the table is not timed.
pub fn run(depth: u32) -> Result<(u64, Duration), Box<dyn std::error::Error>> {
    let (mut engine, budget) = (Engine::new(Level::FULL), Budget::new().depth(depth));
    engine.set_hash(DEFAULT_HASH_MEGABYTES)?;
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for fen in POSITIONS {
        let game = History::new(fen.parse()?);
        engine.clear();
        let report = engine.search(&game, &game.position().legal_moves(), &budget, 1, &Stop::new(), &mut |_| {})?;
        (nodes, time) = (nodes + report.nodes, time + report.elapsed);
    }
    Ok((nodes, time))
}
