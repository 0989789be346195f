//! Why a move was bad, in one sentence that the position bears out.

use super::Appraisal;
use super::motif::{self, Motif, Target};
use crate::engine::exchange::worth;
use crate::rules::{Color, Move, Position, Role};

/// Half-moves of the better line that are shown.
const SHOWN_LINE: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// `None` when no plain cause was found.
    pub sentence: Option<String>,
    /// The better move and what follows it, in SAN with move numbers.
    pub line: String,
}

impl Explanation {
    pub fn of(position: &Position, played: Move, before: &Appraisal, after: &Appraisal) -> Explanation {
        let line = line_text(position, &before.line[..before.line.len().min(SHOWN_LINE)]);
        Explanation { sentence: cause(position, played, before, after), line }
    }
}

/// As in `12... Nf6 13. e5`.
pub fn line_text(position: &Position, line: &[Move]) -> String {
    let positions = motif::follow(position, line);
    let word = |(index, (pair, &mv)): (usize, (&[Position], &Move))| {
        let (san, number) = (pair[0].san_unchecked(mv, &pair[1]), pair[0].move_number());
        match pair[0].side_to_move() {
            Color::White => format!("{number}. {san}"),
            Color::Black if index == 0 => format!("{number}... {san}"),
            Color::Black => san,
        }
    };
    positions.windows(2).zip(line).enumerate().map(word).collect::<Vec<_>>().join(" ")
}

fn cause(position: &Position, played: Move, before: &Appraisal, after: &Appraisal) -> Option<String> {
    let (us, next) = (position.side_to_move(), position.play(played).ok()?);
    let better = position.san(*before.line.first()?).ok()?;
    let reply = after.line.first().and_then(|&mv| next.san(mv).ok());

    match (after.eval.mate_by(!us), before.eval.mate_by(us), after.eval.mate_by(us)) {
        (Some(1), _, _) => return Some(format!("This allows mate at once with {}.", reply?)),
        (Some(moves), _, _) => return Some(format!("This allows mate in {moves}, starting with {}.", reply?)),
        (_, Some(1), None) => return Some(format!("This misses mate at once with {better}.")),
        (_, Some(moves), None) => return Some(format!("This misses mate in {moves}, starting with {better}.")),
        _ => {}
    }

    let now = motif::material(position, us);
    let (at_best, as_played) =
        (motif::material_after(position, &before.line, us), motif::material_after(&next, &after.line, us));
    let pawn = worth(Role::Pawn);
    // A pawn does not explain a collapse; the cause is then something that was not found.
    let drop = before.eval.centipawns(us)?.clamp(-1000, 1000) - after.eval.centipawns(us)?.clamp(-1000, 1000);
    let cost = at_best - as_played;
    if cost < pawn || cost < drop / 4 {
        return None;
    }
    let allowed = || {
        // Taking back on the square of a capture is a trade, unless the trade itself is the loss.
        let is_retaken = position.captured(played).is_some() && after.line.first()?.to() == played.to();
        let found = motif::find(&next, &after.line).filter(|_| as_played <= now - pawn)?;
        match (found, position.captured(played)) {
            (Motif::Hanging(lost) | Motif::Underdefended(lost), Some(won)) if is_retaken => {
                (worth(lost.role) > worth(won)).then(|| {
                    Some(format!("This gives up a {} for a {}, after {}.", name(lost.role), name(won), reply.as_ref()?))
                })?
            }
            _ => Some(allowing(found, reply.as_ref()?)),
        }
    };
    let missed = || {
        let found = motif::find(position, &before.line).filter(|_| at_best >= now + pawn)?;
        let takes_it_too = matches!(found, Motif::Hanging(it) | Motif::Underdefended(it) if it.square == played.to());
        (!takes_it_too).then(|| missing(found, &better))
    };
    if now - as_played >= at_best - now { allowed().or_else(missed) } else { missed().or_else(allowed) }
}

fn allowing(motif: Motif, reply: &str) -> String {
    match motif {
        Motif::Hanging(target) => format!("This leaves the {} hanging to {reply}.", on(target)),
        Motif::Underdefended(target) => format!("This loses material to {reply}, which takes the {}.", on(target)),
        _ => format!("This allows {reply}, which {}.", does(motif)),
    }
}

fn missing(motif: Motif, better: &str) -> String {
    format!("This misses {better}, which {}.", does(motif))
}

fn does(motif: Motif) -> String {
    match motif {
        Motif::Hanging(target) => format!("takes the hanging {}", on(target)),
        Motif::Underdefended(target) => format!("wins material by taking the {}", on(target)),
        Motif::Fork([one, other]) => format!("forks the {} and the {}", on(one), on(other)),
        Motif::Pin { front, behind } => format!("pins the {} to the {}", on(front), on(behind)),
        Motif::PinExploited { front, behind } => format!("exploits the pin of the {} to the {}", on(front), on(behind)),
        Motif::Skewer { front, behind } => format!("skewers the {} to the {}", on(front), on(behind)),
        Motif::Discovery { by, on: target } => format!("uncovers the {}'s attack on the {}", name(by), on(target)),
    }
}

fn on(target: Target) -> String {
    if target.role == Role::King { "king".into() } else { format!("{} on {}", name(target.role), target.square) }
}

fn name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize]
}
