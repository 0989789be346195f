//! Between the crate's types and their twins in the Slint markup.

use slint::{ComponentHandle, ModelRc, SharedString, ToSharedString, VecModel};

use super::board::markup;
use super::ui;
use crate::board::scene;
use crate::game::{Mode, PieceOdds, Program, Seating, SideChoice, TimeOdds, Title};
use crate::learn::{EndingGoal, Miss};
use crate::online::Site;
use crate::play::refusal::Reason;
use crate::profile::Tally;
use crate::puzzles::{Difficulty, Hint, Obstacle, RunKind, Theme, Topic};
use crate::rules::pgn::Nag;
use crate::rules::{Color, DrawReason, Outcome, Piece, WinReason};
use crate::store::library::{Filter, Sort};
use crate::store::{BoardColors, Experience, Notation, Pace, PieceSet, ThemeChoice};
use crate::study::motif::Target;
use crate::study::{Judgement, Praise, Sentence, Verdict};
use crate::variants;

/// Converts both ways between two enums with the same variants.
macro_rules! twins {
    ($ours:ty, $theirs:ty: $($variant:ident)*) => {
        impl From<$ours> for $theirs {
            fn from(value: $ours) -> Self {
                match value { $(<$ours>::$variant => Self::$variant,)* }
            }
        }

        impl From<$theirs> for $ours {
            fn from(value: $theirs) -> Self {
                match value { $(<$theirs>::$variant => Self::$variant,)* }
            }
        }
    };
}

twins!(Color, ui::Side: White Black);
twins!(Site, ui::Site: Lichess ChessCom);
twins!(Mode, ui::Mode: Computer TwoPlayers Watch);
twins!(SideChoice, ui::SideChoice: White Black Random);
twins!(Seating, ui::Seating: Fixed Turning FaceToFace);
twins!(Filter, ui::GameFilter: All Unfinished Won Lost Drawn Imported);
twins!(Sort, ui::GameSort: Newest Oldest Date Rating Accuracy Length);
twins!(Difficulty, ui::Difficulty: Easiest Easier Normal Harder Hardest);
twins!(Hint, ui::HintGiven: None Piece Move);
twins!(Obstacle, ui::Obstacle: FirstMove Overruled LostAnyway);
twins!(Pace, ui::Pace: Slow Normal Fast);
twins!(ThemeChoice, ui::ThemeChoice: System Light Dark);
twins!(BoardColors, ui::BoardColors: Walnut Meadow Ocean Slate Plum Contrast);
twins!(PieceOdds, ui::PieceOdds: None Pawn Knight Rook Queen);
twins!(TimeOdds, ui::TimeOdds: None Half Fifth);
twins!(Title, ui::Title: Chess Checkers Draughts Gardner LosAlamos PawnGame QueenAgainstPawns BigArmy Custom);
twins!(PieceSet, ui::PieceSet: Staunton Pixel Contrast);
twins!(Notation, ui::Notation: Letters Figurines English);
twins!(Experience, ui::Experience: Nothing Moves Game);
twins!(EndingGoal, ui::EndingGoal: Mate Promote Take Draw);
twins!(Miss, ui::Miss: LosesGame LosesMaterial Stalemates Escapes NotMate TooSlow WinsTooLittle NotCheck DeadEnd NotAsked);
twins!(Reason, ui::Refusal: PawnShape KnightShape BishopShape RookShape QueenShape KingShape OwnPiece Blocked PawnAhead
    PawnDiagonal PawnDoubleStep Pinned InCheck IntoCheck CastlingMoved CastlingBlocked CastlingInCheck CastlingThroughCheck);

impl From<Topic> for ui::Topic {
    fn from(topic: Topic) -> ui::Topic {
        let (kind, theme) = match topic {
            Topic::Mixed => (ui::TopicKind::Mixed, 0),
            Topic::Mistakes => (ui::TopicKind::Mistakes, 0),
            Topic::Imported => (ui::TopicKind::Imported, 0),
            Topic::Daily => (ui::TopicKind::Daily, 0),
            Topic::Run(RunKind::Streak) => (ui::TopicKind::Streak, 0),
            Topic::Run(RunKind::Sprint) => (ui::TopicKind::Sprint, 0),
            Topic::History => (ui::TopicKind::History, 0),
            Topic::Theme(theme) => (ui::TopicKind::Theme, theme as i32),
        };
        ui::Topic { kind, theme }
    }
}

impl From<ui::Topic> for Topic {
    fn from(ui::Topic { kind, theme }: ui::Topic) -> Topic {
        match kind {
            ui::TopicKind::Mixed => Topic::Mixed,
            ui::TopicKind::Mistakes => Topic::Mistakes,
            ui::TopicKind::Imported => Topic::Imported,
            ui::TopicKind::Daily => Topic::Daily,
            ui::TopicKind::Streak => Topic::Run(RunKind::Streak),
            ui::TopicKind::Sprint => Topic::Run(RunKind::Sprint),
            ui::TopicKind::History => Topic::History,
            ui::TopicKind::Theme => Theme::ALL.get(theme as usize).map_or(Topic::Mixed, |&theme| Topic::Theme(theme)),
        }
    }
}

pub fn piece(piece: impl Into<variants::Piece>, upside_down: bool) -> ui::Piece {
    markup::piece_to_markup(scene::Piece::of(piece.into(), upside_down))
}

/// In chess.
pub fn piece_of(shown: &ui::Piece) -> Option<Piece> {
    markup::role_from_markup(shown.role).chess().map(|role| Piece::new(shown.side.into(), role))
}

pub fn judgement(judgement: Option<Judgement>) -> ui::Judgement {
    match judgement {
        None => ui::Judgement::None,
        Some(Judgement::Inaccuracy) => ui::Judgement::Inaccuracy,
        Some(Judgement::Mistake) => ui::Judgement::Mistake,
        Some(Judgement::Blunder) => ui::Judgement::Blunder,
    }
}

/// How the markup names the built-in engine in place of an index into the added ones.
pub const BUILT_IN: i32 = -1;

pub fn engine_index(program: Option<&Program>, added: &[Program]) -> i32 {
    let index = program.and_then(|program| added.iter().position(|engine| engine.path == program.path));
    index.map_or(BUILT_IN, |index| index as i32)
}

pub fn engine_at(index: i32, added: &[Program]) -> Option<Program> {
    added.get(usize::try_from(index).ok()?).cloned()
}

/// As in `+12` and `−9`.
pub fn signed(points: i32) -> SharedString {
    slint::format!("{}{}", if points < 0 { "−" } else { "+" }, points.abs())
}

pub fn model<T: Clone + 'static>(rows: impl Iterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(rows.collect::<VecModel<T>>())
}

pub fn result_row((name, tally): (&str, Tally)) -> ui::ResultRow {
    ui::ResultRow {
        name: name.into(),
        games: tally.games() as i32,
        counts: [tally.wins, tally.draws, tally.losses].map(|count| count as i32).into(),
        percentages: tally.percentages().map(|share| share as i32).into(),
    }
}

pub fn result_rows<'a>(tallies: impl Iterator<Item = (&'a str, Tally)>) -> ModelRc<ui::ResultRow> {
    model(tallies.map(result_row))
}

pub fn ending(outcome: Outcome) -> ui::Ending {
    match outcome {
        Outcome::Win(_, WinReason::Checkmate) => ui::Ending::Checkmate,
        Outcome::Win(_, WinReason::Resignation) => ui::Ending::Resignation,
        Outcome::Win(_, WinReason::Timeout) => ui::Ending::Timeout,
        Outcome::Draw(DrawReason::Stalemate) => ui::Ending::Stalemate,
        Outcome::Draw(DrawReason::InsufficientMaterial) => ui::Ending::InsufficientMaterial,
        Outcome::Draw(DrawReason::ThreefoldRepetition) => ui::Ending::ThreefoldRepetition,
        Outcome::Draw(DrawReason::FivefoldRepetition) => ui::Ending::FivefoldRepetition,
        Outcome::Draw(DrawReason::FiftyMoves) => ui::Ending::FiftyMoves,
        Outcome::Draw(DrawReason::SeventyFiveMoves) => ui::Ending::SeventyFiveMoves,
        Outcome::Draw(DrawReason::Agreement) => ui::Ending::Agreement,
        Outcome::Draw(DrawReason::TimeoutVsInsufficientMaterial) => ui::Ending::TimeoutWithoutMaterial,
        Outcome::Draw(DrawReason::DeadPosition) => ui::Ending::DeadPosition,
        Outcome::Win(_, WinReason::NoMen) => ui::Ending::NoMen,
        Outcome::Win(_, WinReason::NoMoves) => ui::Ending::NoMoves,
        Outcome::Win(_, WinReason::Promotion) => ui::Ending::Promotion,
        Outcome::Draw(DrawReason::OnlyKingMoves) => ui::Ending::OnlyKingMoves,
        Outcome::Draw(DrawReason::LoneKing) => ui::Ending::LoneKing,
    }
}

pub fn verdict(verdict: &Verdict) -> ui::Judgement {
    match verdict {
        Verdict::Praised(Praise::Good) => ui::Judgement::Good,
        Verdict::Praised(Praise::Book) => ui::Judgement::Book,
        Verdict::Praised(Praise::Best) => ui::Judgement::Best,
        Verdict::Praised(Praise::Only) => ui::Judgement::Only,
        Verdict::Praised(Praise::Sacrifice) => ui::Judgement::Sacrifice,
        Verdict::Faulted(fault) => judgement(Some(fault.mistake.judgement)),
    }
}

/// For one of `!`, `?` and their pairs.
pub fn glyph(nag: Nag) -> ui::Judgement {
    use ui::Judgement::*;
    [None, Only, Mistake, Sacrifice, Blunder, Interesting, Inaccuracy].get(usize::from(nag.0)).copied().unwrap_or(None)
}

/// One paragraph, as the markup words it.
pub fn words<'a>(window: &ui::AppWindow, sentences: impl IntoIterator<Item = &'a Sentence>) -> SharedString {
    let word = |sentence: &Sentence| {
        let [first, second] = [0, 1].map(|index| {
            let named = |it: &Target| ui::NamedPiece {
                role: piece(Piece::new(Color::White, it.role), false).role,
                square: it.square.to_shared_string(),
            };
            sentence.pieces.get(index).map(named).unwrap_or_default()
        });
        let (phrase, moves, [count, other_count]) =
            (sentence.phrase as i32, sentence.moves.as_str().into(), sentence.numbers.map(|it| it as i32));
        let square = sentence.square.map(|it| it.to_shared_string()).unwrap_or_default();
        let shown =
            ui::Sentence { phrase, is_missed: sentence.is_missed, moves, first, second, square, count, other_count };
        window.global::<ui::Phrases>().invoke_text(shown).to_string()
    };
    sentences.into_iter().map(word).collect::<Vec<_>>().join(" ").into()
}
