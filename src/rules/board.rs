//! Where the pieces stand, with no rules about whose turn it is.

use super::{Bitboard, Color, Piece, Role, Square, attacks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    roles: [Bitboard; 6],
    colors: [Bitboard; 2],
    squares: [Option<Role>; 64],
}

impl Board {
    pub const EMPTY: Board = Board { roles: [Bitboard::EMPTY; 6], colors: [Bitboard::EMPTY; 2], squares: [None; 64] };

    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.squares[square as usize]
    }

    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.color(Color::White).contains(square) { Color::White } else { Color::Black };
        self.role_at(square).map(|role| Piece::new(color, role))
    }

    #[inline]
    pub fn color(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    #[inline]
    pub fn role(&self, role: Role) -> Bitboard {
        self.roles[role as usize]
    }

    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.color(color) & self.role(role)
    }

    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// Bishops and queens of both sides.
    #[inline]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    /// Rooks and queens of both sides.
    #[inline]
    pub fn orthogonal_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    /// The squares on which the two boards differ.
    #[inline]
    pub fn difference(&self, other: &Board) -> Bitboard {
        let pairs = self.roles.iter().zip(&other.roles).chain(self.colors.iter().zip(&other.colors));
        pairs.fold(Bitboard::EMPTY, |changed, (&own, &other)| changed | (own ^ other))
    }

    /// Puts a piece on an empty square.
    #[inline]
    pub fn put(&mut self, square: Square, piece: Piece) {
        debug_assert_eq!(self.role_at(square), None);
        self.roles[piece.role as usize] ^= square;
        self.colors[piece.color as usize] ^= square;
        self.squares[square as usize] = Some(piece.role);
    }

    /// Lifts a piece known to be on `square`.
    #[inline]
    pub fn take(&mut self, square: Square, piece: Piece) {
        debug_assert_eq!(self.piece_at(square), Some(piece));
        self.roles[piece.role as usize] ^= square;
        self.colors[piece.color as usize] ^= square;
        self.squares[square as usize] = None;
    }

    /// The pieces of `by` that would attack `square` if only `occupied` blocked their way.
    #[inline]
    pub fn attackers(&self, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        self.color(by)
            & (attacks::pawn(!by, square) & self.role(Role::Pawn)
                | attacks::knight(square) & self.role(Role::Knight)
                | attacks::king(square) & self.role(Role::King)
                | attacks::bishop(square, occupied) & self.diagonal_sliders()
                | attacks::rook(square, occupied) & self.orthogonal_sliders())
    }

    /// The squares that `by` would attack if only `occupied` blocked the way.
    #[inline(always)]
    pub fn attacked(&self, by: Color, occupied: Bitboard) -> Bitboard {
        let mut attacked = attacks::pawns(by, self.pieces(by, Role::Pawn));
        for square in self.pieces(by, Role::King) {
            attacked |= attacks::king(square);
        }
        for square in self.pieces(by, Role::Knight) {
            attacked |= attacks::knight(square);
        }
        for square in self.color(by) & self.diagonal_sliders() {
            attacked |= attacks::bishop(square, occupied);
        }
        for square in self.color(by) & self.orthogonal_sliders() {
            attacked |= attacks::rook(square, occupied);
        }
        attacked
    }
}
