//! Moves and positions as the parts that `ui/shell/speech.slint` puts in words.

use slint::{ComponentHandle, SharedString};

use super::board::{BoardState, Placement};
use super::convert;
use super::ui::{self, SpokenMove, Wing};
use crate::rules::{Color, Piece, Role};
use crate::variants::{Kind, Move, Position, Square};

pub fn bind(window: &ui::AppWindow) {
    window.global::<ui::Speech>().on_read(|notation| read(&notation));
}

/// From SAN on any board, or from a move of draughts.
fn read(notation: &str) -> SpokenMove {
    let role =
        |letter: char| Role::from_letter(letter).map(|it| convert::piece(Piece::new(Color::White, it), false).role);
    let plain = notation.trim_end_matches(['+', '#']);
    let (plain, promotion) = plain.split_once('=').unwrap_or((plain, ""));
    let mover = plain.chars().next().filter(char::is_ascii_uppercase).and_then(role);
    let squares = &plain[usize::from(mover.is_some())..];
    let is_draughts = mover.is_none() && squares.starts_with(|first: char| first.is_ascii_digit());

    // On a wide board `x` can be a file, and a file can have two letters. Then the last letter is taken for the file.
    let rank = squares.trim_end_matches(|it: char| it.is_ascii_digit()).len();
    let joint = squares[..if is_draughts { rank } else { rank.saturating_sub(1) }].rfind(['x', '-']);
    let (from, to) = match joint {
        Some(at) => (squares.split(['x', '-']).next().unwrap_or_default(), &squares[at + 1..]),
        None if mover.is_some() => squares.split_at(rank.saturating_sub(1)),
        None => ("", squares),
    };
    SpokenMove {
        role: if is_draughts { ui::Role::Man } else { mover.unwrap_or(ui::Role::Pawn) },
        from: from.into(),
        to: to.into(),
        takes: joint.is_some_and(|at| squares[at..].starts_with('x')),
        castles: match plain {
            "O-O" => Wing::King,
            "O-O-O" => Wing::Queen,
            _ => Wing::None,
        },
        promotion: promotion.chars().next().and_then(role).unwrap_or_default(),
        is_check: notation.ends_with('+'),
        is_mate: notation.ends_with('#'),
    }
}

/// Something to announce. Moves are in English notation.
#[derive(Clone, PartialEq, Eq)]
pub enum Utterance {
    Move(String),
    TakenBack(String),
    Hint(String),
    HintedPiece(Square),
}

impl Utterance {
    pub fn of_change(before: &Position, now: &Position) -> Vec<Utterance> {
        let ply = |position: &Position| (position.move_number(), position.side_to_move() == Color::Black);
        let back = if ply(now) < ply(before) { moves_between(now, &Placement::of(before)) } else { Vec::new() };
        if back.is_empty() {
            moves_between(before, &Placement::of(now)).into_iter().map(Utterance::Move).collect()
        } else {
            back.into_iter().rev().map(Utterance::TakenBack).collect()
        }
    }

    pub fn of_hint(state: &BoardState) -> Option<Utterance> {
        let (Some(position), Some(way)) = (&state.position, &state.arrow) else {
            return state.hinted.map(Utterance::HintedPiece);
        };
        let is_shown = |mv: &Move| way.hops.last().is_some_and(|hop| mv.entries().any(|to| to == hop.to));
        position.moves_from(way.from).into_iter().find(is_shown).map(|mv| Utterance::Hint(position.notation(mv)))
    }

    pub fn words(&self, speech: &ui::Speech) -> String {
        match self {
            Utterance::Move(notation) => speech.invoke_move(notation.into()),
            Utterance::TakenBack(notation) => speech.invoke_taken_back(notation.into()),
            Utterance::Hint(notation) => speech.invoke_hint(speech.invoke_move(notation.into())),
            Utterance::HintedPiece(square) => speech.invoke_hint(square.to_string().into()),
        }
        .into()
    }
}

/// The notation of the move or two that lead to `now`. A premove comes together with the move before it.
fn moves_between(before: &Position, now: &Placement) -> Vec<String> {
    fn search(before: &Position, now: &Placement, depth: usize) -> Option<Vec<String>> {
        if depth == 0 {
            return (Placement::of(before) == *now).then(Vec::new);
        }
        let left: Vec<Square> =
            before.pieces().filter(|&(at, it)| now.piece_at(at) != Some(it)).map(|it| it.0).collect();
        // Two moves change no more than this, but for the long captures of draughts.
        let left = Some(left).filter(|left| left.len() <= if before.rules().is_draughts() { 16 } else { 4 })?;
        left.into_iter().flat_map(|from| before.moves_from(from)).find_map(|mv| {
            let rest = search(&before.play(mv).ok()?, now, depth - 1)?;
            Some([vec![before.notation(mv)], rest].concat())
        })
    }
    (1..=2).find_map(|depth| search(before, now, depth)).unwrap_or_default()
}

/// Each side's pieces from the king down, and whose turn it is.
pub fn position(window: &ui::AppWindow, state: &BoardState) -> String {
    let (speech, size) = (window.global::<ui::Speech>(), state.pieces.size());
    let name = |square: Square| {
        let number = state.position.as_ref().and_then(|position| position.square_number(square));
        number.map_or_else(|| square.to_string(), |number| number.to_string())
    };
    let army = |color: Color| {
        let group = |kind: Kind| {
            let piece = crate::variants::Piece { color, kind };
            let squares = (0..size.files()).flat_map(|file| (0..size.ranks()).map(move |rank| Square::new(file, rank)));
            let names: Vec<String> = squares.filter(|&it| state.pieces.piece_at(it) == Some(piece)).map(name).collect();
            let (role, count) = (convert::piece(piece, false).role, names.len() as i32);
            (count > 0).then(|| speech.invoke_group(role, count, names.join(", ").into()))
        };
        let kinds = Role::ALL.into_iter().rev().map(Kind::Chess).chain([Kind::King, Kind::Man]);
        speech.invoke_army(color.into(), kinds.filter_map(group).collect::<Vec<SharedString>>().join("; ").into())
    };
    let turn = state
        .position
        .as_ref()
        .map(|position| speech.invoke_turn(position.side_to_move().into(), position.checked_king().is_some()));
    Color::ALL.map(army).into_iter().chain(turn).collect::<Vec<_>>().join(" ")
}
