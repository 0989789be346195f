//! Games from Chess960's positions, or from a FEN.

use crate::online::protocol::{Fault, Start, StartChoice};
use crate::rules::{DrawRules, History, Position, Variant};
use crate::server::Result;
use crate::text::cause;

fn playable(fen: &str) -> Result<Position> {
    let unreadable = |error| Fault::NotAllowed.because(cause!("That position cannot be used: {error}."));
    let position = Position::from_fen(fen.trim()).map_err(unreadable)?;
    match History::new(position).ruling(DrawRules::Automatic) {
        Some(_) => Err(Fault::NotAllowed.because("In that position the game is already over.")),
        None => Ok(position),
    }
}

/// With its FEN as this server writes it. `None` is the usual start.
pub fn checked_start(choice: Option<StartChoice>) -> Result<Option<StartChoice>> {
    let Some(StartChoice::Fen(fen)) = choice else { return Ok(choice) };
    let fen = playable(&fen)?.fen();
    Ok((fen != Position::default().fen()).then_some(StartChoice::Fen(fen)))
}

pub fn drawn_start(choice: Option<&StartChoice>) -> Result<Option<Box<Start>>> {
    let start = match choice {
        None => return Ok(None),
        Some(StartChoice::Chess960) => {
            Start { position: Position::chess960(fastrand::u16(..960)).unwrap_or_default(), variant: Variant::Chess960 }
        }
        Some(StartChoice::Fen(fen)) => {
            let position = playable(fen)?;
            Start { position, variant: position.implied_variant() }
        }
    };
    Ok(Some(Box::new(start)))
}
