//! What each side has captured, and who is ahead.

use crate::rules::{Color, History, Position, Role};

/// What `color` took in the first `ply` half-moves, pawns first.
pub fn captures(history: &History, color: Color, ply: usize) -> Vec<Role> {
    let played = history.positions().iter().zip(&history.moves()[..ply]);
    let own = played.filter(|(position, _)| position.side_to_move() == color);
    let mut roles: Vec<Role> = own.filter_map(|(position, &mv)| position.captured(mv)).collect();
    roles.sort();
    roles
}

/// How many pawns' worth `color` is ahead, promotions counted; 0 if not ahead.
pub fn material_lead(position: &Position, color: Color) -> usize {
    let points = |color| -> usize {
        Role::ALL
            .into_iter()
            .zip([1, 3, 3, 5, 9, 0])
            .map(|(role, each)| each * position.pieces(color, role).len())
            .sum()
    };
    points(color).saturating_sub(points(!color))
}
