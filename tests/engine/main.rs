//! The computer players, through the public trait. Budgets are in nodes or depth, never in time.

#[cfg(unix)]
mod external;
mod levels;
mod search;

use touchmove::rules::History;

fn game(fen: &str, moves: &str) -> History {
    let mut game = History::new(fen.parse().unwrap());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn opening(moves: &str) -> History {
    game(&History::default().position().fen(), moves)
}
