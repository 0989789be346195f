//! What a puzzle is about, found from its solution.

use serde::{Deserialize, Serialize};

use super::Puzzle;
use crate::engine::exchange::worth;
use crate::rules::{Position, Role};
use crate::study::motif::{self, Motif};

/// An endgame has at most this many pieces besides kings and pawns.
const ENDGAME_PIECES: usize = 6;

/// The order is stored, as the bits of [`Themes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Theme {
    MateIn1,
    MateIn2,
    MateIn3,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    HangingPiece,
    BackRankMate,
    Promotion,
    Endgame,
}

impl Theme {
    pub const ALL: [Theme; 11] = [
        Theme::MateIn1,
        Theme::MateIn2,
        Theme::MateIn3,
        Theme::Fork,
        Theme::Pin,
        Theme::Skewer,
        Theme::DiscoveredAttack,
        Theme::HangingPiece,
        Theme::BackRankMate,
        Theme::Promotion,
        Theme::Endgame,
    ];

    /// Lichess's word for it.
    pub fn word(self) -> &'static str {
        self.texts().0
    }

    pub fn name(self) -> &'static str {
        self.texts().1
    }

    fn texts(self) -> (&'static str, &'static str) {
        match self {
            Theme::MateIn1 => ("mateIn1", "Mate in 1"),
            Theme::MateIn2 => ("mateIn2", "Mate in 2"),
            Theme::MateIn3 => ("mateIn3", "Mate in 3"),
            Theme::Fork => ("fork", "Fork"),
            Theme::Pin => ("pin", "Pin"),
            Theme::Skewer => ("skewer", "Skewer"),
            Theme::DiscoveredAttack => ("discoveredAttack", "Discovered attack"),
            Theme::HangingPiece => ("hangingPiece", "Hanging piece"),
            Theme::BackRankMate => ("backRankMate", "Back rank"),
            Theme::Promotion => ("promotion", "Promotion"),
            Theme::Endgame => ("endgame", "Endgame"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Themes(pub u16);

impl Themes {
    pub const NONE: Themes = Themes(0);

    pub fn has(self, theme: Theme) -> bool {
        self.0 >> theme as u16 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Theme> {
        Theme::ALL.into_iter().filter(move |&theme| self.has(theme))
    }

    /// Words that name no theme of ours are passed over.
    pub fn from_words(words: &str) -> Themes {
        let theme = |word: &str| Theme::ALL.into_iter().find(|theme| theme.word().eq_ignore_ascii_case(word));
        words.split(|letter: char| !letter.is_alphanumeric()).filter_map(theme).collect()
    }

    pub fn words(self) -> String {
        self.iter().map(Theme::word).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn of(puzzle: &Puzzle) -> Themes {
        let (positions, moves) = (puzzle.positions(), puzzle.moves());
        let (posed, end) = (&positions[1], &positions[moves.len()]);
        let own_plies = || (1..moves.len()).step_by(2);
        let mut themes = Vec::new();
        if motif::is_mate(end) {
            themes.extend([Theme::MateIn1, Theme::MateIn2, Theme::MateIn3].get(moves.len() / 2 - 1));
            themes.extend(motif::is_back_rank_mate(end).then_some(Theme::BackRankMate));
        } else {
            let traded = positions[0].captured(moves[0]).map_or(0, worth);
            let theme = |ply: usize, motif: Motif| match motif {
                // Taking back, or collecting what an earlier move won, is no theme.
                Motif::Hanging(target) if ply == 1 && worth(target.role) > traded.max(worth(Role::Pawn)) => {
                    Some(Theme::HangingPiece)
                }
                Motif::Hanging(_) | Motif::Underdefended(_) => None,
                Motif::Fork(_) => Some(Theme::Fork),
                Motif::Pin { .. } | Motif::PinExploited { .. } => Some(Theme::Pin),
                Motif::Skewer { .. } => Some(Theme::Skewer),
                Motif::Discovery { .. } => Some(Theme::DiscoveredAttack),
            };
            for ply in own_plies() {
                themes.extend(motif::all(&positions[ply], &moves[ply..]).into_iter().filter_map(|it| theme(ply, it)));
            }
        }
        themes.extend(own_plies().any(|ply| moves[ply].promotion().is_some()).then_some(Theme::Promotion));
        themes.extend(is_endgame(posed).then_some(Theme::Endgame));
        themes.into_iter().collect()
    }
}

fn is_endgame(position: &Position) -> bool {
    let board = position.board();
    (board.occupied() & !board.role(Role::Pawn) & !board.role(Role::King)).len() <= ENDGAME_PIECES
}

impl FromIterator<Theme> for Themes {
    fn from_iter<I: IntoIterator<Item = Theme>>(themes: I) -> Themes {
        Themes(themes.into_iter().fold(0, |bits, theme| bits | 1 << theme as u16))
    }
}

impl From<String> for Themes {
    fn from(words: String) -> Themes {
        Themes::from_words(&words)
    }
}

impl From<Themes> for String {
    fn from(themes: Themes) -> String {
        themes.words()
    }
}
