//! Legal move generation. Pins and checks mask the targets, so no move has to be tried and taken back.

use super::{Bitboard, CastlingSide, Color, Move, MoveList, Position, Rank, Role, Square, attacks};

/// Receives moves a set at a time, so that counting them needs no list.
pub trait Sink {
    fn one(&mut self, mv: Move);

    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.one(Move::normal(from, to));
        }
    }

    /// Each pawn comes from `step` squares before its target.
    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        for to in targets & !Bitboard::BACK_RANKS {
            self.one(Move::normal(to.step_unchecked(-step), to));
        }
        for to in targets & Bitboard::BACK_RANKS {
            for role in Role::PROMOTIONS {
                self.one(Move::promoting(to.step_unchecked(-step), to, role));
            }
        }
    }
}

impl Sink for MoveList {
    #[inline]
    fn one(&mut self, mv: Move) {
        self.0.push(mv);
    }
}

struct Count(usize);

impl Sink for Count {
    #[inline]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline]
    fn piece(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.len();
        if (targets & Bitboard::BACK_RANKS).any() {
            self.0 += 3 * (targets & Bitboard::BACK_RANKS).len();
        }
    }
}

struct Find {
    wanted: Move,
    found: bool,
}

impl Sink for Find {
    #[inline]
    fn one(&mut self, mv: Move) {
        self.found |= mv == self.wanted;
    }

    #[inline]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        if targets.contains(self.wanted.to()) {
            self.one(Move::normal(from, self.wanted.to()));
        }
    }
}

/// Which moves to generate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kinds {
    All,
    /// Captures and promotions.
    Noisy,
    Quiet,
}

impl Position {
    /// Every legal move of the side to move, in no particular order. It is empty only at checkmate or stalemate.
    ///
    /// Each piece that a pawn can promote to makes a move of its own.
    ///
    /// ```
    /// use touchmove::rules::Position;
    ///
    /// assert_eq!(Position::default().legal_moves().len(), 20);
    /// assert!(Position::from_fen("7k/5Q2/6K1/8/8/8/8/8 b")?.legal_moves().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        self.generate(Kinds::All, Bitboard::FULL, &mut moves);
        moves
    }

    /// Whether `mv` is one of the [legal moves](Position::legal_moves). It may come from any position.
    ///
    /// ```
    /// use touchmove::rules::Position;
    ///
    /// let start = Position::default();
    /// let e4 = start.parse_move("e4")?;
    /// assert!(start.is_legal(e4));
    /// assert!(!start.play(e4)?.is_legal(e4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_legal(&self, mv: Move) -> bool {
        let mut search = Find { wanted: mv, found: false };
        self.generate(Kinds::All, mv.from().into(), &mut search);
        search.found
    }

    #[inline(always)]
    pub(crate) fn count_legal_moves(&self) -> usize {
        let mut count = Count(0);
        self.generate(Kinds::All, Bitboard::FULL, &mut count);
        count.0
    }

    /// Hands `sink` the legal moves of the given kinds that start on one of `origins`.
    #[inline(always)]
    pub(crate) fn generate(&self, kinds: Kinds, origins: Bitboard, sink: &mut impl Sink) {
        let (us, board) = (self.side_to_move(), self.board());
        let (king, occupied) = (self.king(us), board.occupied());
        let wanted = match kinds {
            Kinds::All => !board.color(us),
            Kinds::Noisy => board.color(!us),
            Kinds::Quiet => !occupied,
        };
        if origins.contains(king) {
            self.king_moves(wanted, kinds != Kinds::Noisy, sink);
        }
        if self.checkers().has_several() {
            return;
        }

        let safe = match self.checkers().first() {
            Some(checker) => attacks::between(king, checker) | checker,
            None => Bitboard::FULL,
        };
        let targets = wanted & safe;
        let movers = board.color(us) & origins;
        let free = movers & !self.pinned();

        self.pawn_moves(free & board.role(Role::Pawn), safe, kinds, sink);
        for from in free & board.role(Role::Knight) {
            sink.piece(from, attacks::knight(from) & targets);
        }
        for from in free & board.diagonal_sliders() {
            sink.piece(from, attacks::bishop(from, occupied) & targets);
        }
        for from in free & board.orthogonal_sliders() {
            sink.piece(from, attacks::rook(from, occupied) & targets);
        }
        for from in movers & self.pinned() {
            let along_pin = attacks::line(king, from);
            match board.piece_at(from) {
                Some(piece) if piece.role != Role::Pawn => {
                    sink.piece(from, attacks::of(piece, from, occupied) & targets & along_pin);
                }
                _ => self.pawn_moves(from.into(), safe & along_pin, kinds, sink),
            }
        }
        if let Some(to) = self.en_passant().filter(|_| kinds != Kinds::Quiet) {
            for from in self.en_passant_capturers(to) & origins {
                sink.one(Move::en_passant(from, to));
            }
        }
    }

    #[inline(always)]
    fn pawn_moves(&self, pawns: Bitboard, safe: Bitboard, kinds: Kinds, sink: &mut impl Sink) {
        let us = self.side_to_move();
        let (empty, step) = (!self.board().occupied(), 8 * us.forward());
        let ahead = pawns.forward(us);
        let pushes = match kinds {
            Kinds::All => Bitboard::FULL,
            Kinds::Noisy => Bitboard::BACK_RANKS,
            Kinds::Quiet => !Bitboard::BACK_RANKS,
        };
        sink.pawns(step, ahead & empty & safe & pushes);
        if kinds != Kinds::Noisy {
            let on_third = ahead & empty & Bitboard::rank(us.relative_rank(Rank::Third));
            sink.pawns(2 * step, on_third.forward(us) & empty & safe);
        }
        if kinds != Kinds::Quiet {
            let victims = self.board().color(!us) & safe;
            sink.pawns(step - 1, ahead.west() & victims);
            sink.pawns(step + 1, ahead.east() & victims);
        }
    }

    #[inline(always)]
    fn king_moves(&self, wanted: Bitboard, with_castling: bool, sink: &mut impl Sink) {
        let (us, board) = (self.side_to_move(), self.board());
        let king = self.king(us);
        let steps = attacks::king(king) & wanted;
        let mut rooks = Bitboard::EMPTY;
        if with_castling && !self.is_check() {
            rooks =
                self.castling_rooks(us).into_iter().filter(|&rook| self.is_clear_to_castle(us, king, rook)).collect();
        }
        if (steps | rooks).is_empty() {
            return;
        }
        // The king is lifted, so that it cannot hide behind itself from a slider.
        let attacked = board.attacked(!us, board.occupied() ^ king);
        sink.piece(king, steps & !attacked);
        for rook in rooks {
            let target = CastlingSide::between(king, rook).king_target(us);
            // In Chess960 the castling rook may be what shields the king.
            if ((attacks::between(king, target) | target) & attacked).is_empty() && !self.pinned().contains(rook) {
                sink.one(Move::castle(king, rook));
            }
        }
    }

    #[inline(always)]
    fn is_clear_to_castle(&self, us: Color, king: Square, rook: Square) -> bool {
        let side = CastlingSide::between(king, rook);
        let king_path = attacks::between(king, side.king_target(us)) | side.king_target(us);
        let rook_path = attacks::between(rook, side.rook_target(us)) | side.rook_target(us);
        ((king_path | rook_path) & (self.board().occupied() ^ king ^ rook)).is_empty()
    }

    /// The pawns that can legally capture on a square just skipped. Two pieces leave the rank at
    /// once, which the usual pin test misses, so each capture is tried out.
    #[inline]
    pub(super) fn en_passant_capturers(&self, to: Square) -> Bitboard {
        let (us, board) = (self.side_to_move(), self.board());
        let victim = Bitboard::square(to).forward(!us);
        (attacks::pawn(!us, to) & self.pieces(us, Role::Pawn))
            .into_iter()
            .filter(|&from| {
                let occupied = board.occupied() ^ from ^ to ^ victim;
                (board.attackers(self.king(us), !us, occupied) & !victim).is_empty()
            })
            .collect()
    }
}
