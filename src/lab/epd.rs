//! Files of positions, one on each line, in FEN or EPD.

use std::path::Path;

use super::{Result, work};
use crate::rules::{Move, Position};

pub struct Entry {
    pub line: usize,
    pub position: Position,
    /// From the `bm` operation, if there is one.
    pub best_moves: Vec<Move>,
}

pub fn read(path: &Path) -> Result<Vec<Entry>> {
    let text = work::read_text(path)?.replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).zip(1..).filter(|(text, _)| !text.trim().is_empty());
    let entry =
        |(text, line)| Ok(parse(text, line).map_err(|cause| format!("{}, line {line}: {cause}", path.display()))?);
    let entries = lines.map(entry).collect::<Result<Vec<_>>>()?;
    if entries.is_empty() { Err(format!("{} has no positions", path.display()).into()) } else { Ok(entries) }
}

fn parse(text: &str, line: usize) -> Result<Entry> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let (fen, operations) = words.split_at(words.len().min(4));
    let (position, operations) = (Position::from_fen(&fen.join(" "))?, operations.join(" "));
    let named = operations.split(';').find_map(|operation| operation.trim().strip_prefix("bm ")).unwrap_or_default();
    let best_moves = named.split_whitespace().map(|text| position.parse_move(text)).collect::<Result<_, _>>()?;
    Ok(Entry { line, position, best_moves })
}
