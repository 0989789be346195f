//! A person's moves and premoves.

use std::time::Instant;

use super::computer::Reply;
use super::{Hold, Session};
use crate::game::Player;
use crate::rules::{Bitboard, Color, Move, MoveError, Position, Role, Square, premove};

/// A piece taken from one square to another, before the rules have judged it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intent {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Intent {
    pub fn resolve(self, position: &Position) -> Option<Move> {
        let fits = |mv: &Move| mv.from() == self.from && mv.is_entered_by(self.to) && mv.promotion() == self.promotion;
        position.legal_moves().iter().copied().find(fits)
    }

    /// What a typed move asks for. A promotion may leave its piece out.
    pub fn typed(position: &Position, text: &str) -> Result<Intent, MoveError> {
        let (mv, names_piece) = match position.parse_move(text) {
            Err(MoveError::PromotionMissing(_)) => {
                (position.parse_move(&format!("{}Q", text.trim_end_matches(['+', '#', '!', '?', ' '])))?, false)
            }
            parsed => (parsed?, true),
        };
        Ok(Intent { from: mv.from(), to: mv.to(), promotion: mv.promotion().filter(|_| names_piece) })
    }

    /// During the opponent's turn a typed move is read as a premove, as if the opponent had passed.
    pub fn typed_in_play(
        position: &Position,
        text: &str,
        is_own_turn: bool,
        premoves: bool,
    ) -> Result<Intent, MoveError> {
        match position {
            _ if is_own_turn => Intent::typed(position, text),
            _ if premoves && !position.is_check() => Intent::typed(&position.pass_unchecked(), text),
            _ => Err(MoveError::Illegal(text.into())),
        }
    }

    /// With a queen for a promotion that names no piece, or `None` if the player has to be asked.
    pub fn completed(self, position: &Position, auto_queen: bool) -> Option<Intent> {
        let promotes =
            position.board().role_at(self.from) == Some(Role::Pawn) && Bitboard::BACK_RANKS.contains(self.to);
        if promotes && self.promotion.is_none() {
            auto_queen.then_some(Intent { promotion: Some(Role::Queen), ..self })
        } else {
            Some(self)
        }
    }
}

/// The squares that a legal move can take the piece on `from` to.
pub fn legal_targets(position: &Position, from: Square) -> Bitboard {
    let moves = position.legal_moves();
    let own = moves.iter().filter(|mv| mv.from() == from);
    own.flat_map(|&mv| [mv.to(), mv.destination()].into_iter().filter(move |&to| mv.is_entered_by(to))).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Played,
    Premoved,
    /// Try again with the piece that the player picks.
    NeedsPromotion,
    Refused,
}

impl Session {
    /// The side that a person at this device is playing now, on their turn or not.
    pub fn acting_side(&self) -> Option<Color> {
        match self.game.mover()? {
            Player::Person { .. } => Some(self.game.position().side_to_move()),
            Player::Computer { .. } | Player::Engine(_) => self.game.setup().lone_person(),
        }
    }

    pub fn is_persons_turn(&self) -> bool {
        self.game.mover().is_some_and(Player::is_person)
    }

    /// Whether the piece on `square` may be picked up. It may during the computer's turn too, to be
    /// premoved or held until the reply comes.
    pub fn can_pick_up(&self, square: Square) -> bool {
        self.viewed.is_none()
            && self.game.position().piece_at(square).is_some_and(|piece| Some(piece.color) == self.acting_side())
    }

    /// The squares the piece on `from` may be taken to.
    pub fn targets(&self, from: Square) -> Bitboard {
        let position = self.game.position();
        if !self.can_pick_up(from) {
            Bitboard::EMPTY
        } else if self.is_persons_turn() {
            legal_targets(position, from)
        } else if self.settings.premoves {
            premove::targets(position, from)
        } else {
            Bitboard::EMPTY
        }
    }

    pub fn premove(&self) -> Option<Intent> {
        self.premove
    }

    pub fn cancel_premove(&mut self) {
        self.premove = None;
    }

    /// The player is back at the board: shows the present, and lets waiting clocks run.
    pub fn touch(&mut self, now: Instant) {
        self.viewed = None;
        if self.hold == Hold::AwaitingTap {
            self.hold = Hold::None;
        }
        if matches!(self.reply, Reply::Failed) {
            self.reply = Reply::None;
        }
        self.tick(now);
    }

    pub fn attempt(&mut self, intent: Intent, now: Instant) -> Attempt {
        self.touch(now);
        let position = *self.game.position();
        if !self.targets(intent.from).contains(intent.to) {
            self.premove = None;
            return Attempt::Refused;
        }
        let Some(intent) = intent.completed(&position, self.settings.auto_queen) else {
            return Attempt::NeedsPromotion;
        };
        if !self.is_persons_turn() {
            self.premove = Some(intent);
            return Attempt::Premoved;
        }
        let is_played = intent.resolve(&position).is_some_and(|mv| self.play(mv, now));
        self.tick(now);
        if is_played { Attempt::Played } else { Attempt::Refused }
    }

    pub fn read_typed(&self, text: &str) -> Result<Intent, MoveError> {
        Intent::typed_in_play(self.game.position(), text, self.is_persons_turn(), self.settings.premoves)
    }
}
