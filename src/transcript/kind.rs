//! Which game a record is of, and how its result is written.

use super::word;
use crate::rules::Color;
use crate::rules::pgn::{GameResult, Tags};
use crate::text::{cause, excerpt, translatable};
use crate::variants::{Rules, Square};

/// PDN's numbers for the games that are not played here.
const OTHER_TYPES: [(u8, &str); 14] = [
    (1, translatable("Chinese chess")),
    (22, translatable("Italian draughts")),
    (23, translatable("pool checkers")),
    (24, translatable("Spanish draughts")),
    (25, translatable("Russian draughts")),
    (26, translatable("Brazilian draughts")),
    (27, translatable("Canadian draughts")),
    (28, translatable("Portuguese draughts")),
    (29, translatable("Czech draughts")),
    (30, translatable("Turkish draughts")),
    (31, translatable("Thai draughts")),
    (40, translatable("Frisian draughts")),
    (41, translatable("Spantsiretti draughts")),
    (50, "Othello"),
];
const VARIANTS: [(Rules, &str); 4] =
    [(Rules::Gardner, "Gardner"), (Rules::LosAlamos, "LosAlamos"), (Rules::Custom, "Custom"), (Rules::Pawns, "Pawns")];

pub enum Kind {
    Stated(Rules),
    /// Checkers or international draughts: the moves will tell.
    Draughts,
    /// With the reason.
    Refused(String),
}

impl Kind {
    /// `None` for 8×8 chess. `moves` is the start of the movetext.
    pub fn of(tags: &Tags, moves: &str) -> Option<Kind> {
        let letters = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let variant = tags.get("Variant").map(letters).unwrap_or_default();
        if let Some((rules, _)) = VARIANTS.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(&variant)) {
            return Some(Kind::Stated(rules));
        }
        let fen = tags.get("FEN").filter(|fen| fen.trim_start().get(1..).is_some_and(|rest| rest.starts_with(':')));
        let first_move = word::first_move(moves);
        let is_numeric = fen.is_some() || word::draughts_move_length(first_move).is_some();
        let has_lettered_fen = fen.is_some_and(|fen| fen.contains(|c| matches!(c, 'a' | 'c'..='e' | 'g')));
        let is_lettered = has_lettered_fen || tags.known("FEN").is_none() && opens_diagonally(first_move);

        let first_word = first_move.split(char::is_whitespace).next().unwrap_or_default();
        if fen.is_none() && first_word.starts_with(char::is_alphabetic) && !first_word.contains(['-', ':']) {
            return None;
        }

        // Some chess sites have a tag of the same name, with words in it.
        let stated = tags.iter().find(|(name, _)| name.eq_ignore_ascii_case("GameType"));
        let number = stated.and_then(|(_, value)| value.split(',').next()?.trim().parse::<u8>().ok());
        let refused =
            |name: &str| Kind::Refused(cause!("{name} is not supported, only checkers and international draughts"));
        match (number, OTHER_TYPES.into_iter().find(|&(other, _)| Some(other) == number)) {
            (Some(20), _) => Some(Kind::Stated(Rules::Draughts)),
            (Some(21), _) => Some(Kind::Stated(Rules::Checkers)),
            (_, Some((22.., name))) => Some(refused(name)),
            (_, Some((_, name))) if is_numeric => Some(refused(name)),
            _ if is_lettered => {
                Some(refused(translatable("draughts with lettered squares, such as Russian or Brazilian draughts,")))
            }
            (Some(number), _) if is_numeric => Some(refused(&cause!("the game type {number}"))),
            _ if is_numeric => match &*variant {
                "" | "standard" | "fromposition" | "international" | "english" | "american" | "checkers"
                | "draughts" => Some(Kind::Draughts),
                _ => Some(refused(&cause!("the variant {:?}", excerpt(tags.get("Variant").unwrap_or_default())))),
            },
            _ => None,
        }
    }
}

/// As in `c3-d4`, which opens a game of Russian draughts and never one of chess.
fn opens_diagonally(text: &str) -> bool {
    let squares =
        text.split_once('-').and_then(|(from, to)| Square::from_name(from).zip(Square::from_name(to.get(..2)?)));
    squares
        .is_some_and(|(from, to)| from.is_dark() && (from.rank, to.rank) == (2, 3) && from.file.abs_diff(to.file) == 1)
}

/// The tag that names the game.
pub fn tag(rules: Rules) -> Option<(&'static str, &'static str)> {
    match rules {
        Rules::Draughts => Some(("GameType", "20")),
        Rules::Checkers => Some(("GameType", "21")),
        _ => VARIANTS.into_iter().find(|&(named, _)| named == rules).map(|(_, name)| ("Variant", name)),
    }
}

/// The first score is that of the side that moves first, so in checkers `1-0` is a win for Black.
pub fn read_result(text: &str, rules: Rules) -> Option<GameResult> {
    let result = match &*text.replace(' ', "") {
        "2-0" => GameResult::Won(Color::White),
        "0-2" => GameResult::Won(Color::Black),
        "1-1" => GameResult::Drawn,
        other => GameResult::parse(other)?,
    };
    Some(by_first_mover(result, rules))
}

/// International draughts gives two points for a win.
pub fn write_result(result: GameResult, rules: Rules) -> &'static str {
    match (rules, result) {
        (Rules::Draughts, GameResult::Won(Color::White)) => "2-0",
        (Rules::Draughts, GameResult::Won(Color::Black)) => "0-2",
        (Rules::Draughts, GameResult::Drawn) => "1-1",
        _ => by_first_mover(result, rules).as_str(),
    }
}

fn by_first_mover(result: GameResult, rules: Rules) -> GameResult {
    match result {
        GameResult::Won(winner) if rules.first_mover() == Color::Black => GameResult::Won(!winner),
        _ => result,
    }
}
