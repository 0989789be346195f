//! The names of openings, found by position so that transpositions count.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::rules::{Move, Position};

/// Made by `build.rs`, which describes it.
const TABLE: &str = include_str!(concat!(env!("OUT_DIR"), "/openings.tsv"));
/// No named position has fewer pieces, so a game need not be followed further.
const FEWEST_PIECES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    pub eco: &'static str,
    pub name: &'static str,
}

/// A position that is only on the way to a named one has `None`.
static BY_POSITION: LazyLock<HashMap<u64, Option<Opening>>> = LazyLock::new(|| {
    let (mut line, mut known) = (vec![Position::default()], HashMap::new());
    let mut read = |row: &'static str| {
        let mut fields = row.split('\t');
        line.truncate(fields.next()?.parse::<usize>().ok()? + 1);
        for san in fields.next()?.split(' ') {
            let last = line.last()?;
            line.push(last.play_unchecked(last.parse_move(san).ok()?));
            known.entry(line.last()?.key().0).or_insert(None);
        }
        known.insert(line.last()?.key().0, Some(Opening { eco: fields.next()?, name: fields.next()? }))
    };
    TABLE.lines().for_each(|row| _ = read(row));
    known
});

/// The moves of each opening whose name `is_wanted`.
pub(crate) fn lines(is_wanted: impl Fn(&str) -> bool) -> Vec<Vec<Move>> {
    let mut sans: Vec<&str> = Vec::new();
    let read = |row: &'static str| {
        let mut fields = row.split('\t');
        sans.truncate(fields.next()?.parse().ok()?);
        sans.extend(fields.next()?.split(' '));
        fields.nth(1).filter(|name| is_wanted(name))?;
        let mut position = Position::default();
        let play = |san: &&str| position.parse_move(san).ok().inspect(|&mv| position = position.play_unchecked(mv));
        sans.iter().map(play).collect()
    };
    TABLE.lines().filter_map(read).collect()
}

/// The shortest way to an opening whose name begins so.
pub fn way_to(family: &str) -> Vec<Move> {
    lines(|name| name.starts_with(family)).into_iter().min_by_key(Vec::len).unwrap_or_default()
}

pub fn named(position: &Position) -> Option<Opening> {
    BY_POSITION.get(&position.key().0).copied().flatten()
}

/// Whether some named opening passes through it.
pub fn is_in_book(position: &Position) -> bool {
    BY_POSITION.contains_key(&position.key().0)
}

/// The last named one among the positions of a game.
pub fn reached<'a>(positions: impl IntoIterator<Item = &'a Position>) -> Option<Opening> {
    let is_early = |position: &&Position| position.board().occupied().len() >= FEWEST_PIECES;
    // The usual start has no name, so a game with no moves never waits for the table.
    let may_be_named = |position: &&Position| **position != Position::default();
    positions.into_iter().take_while(is_early).filter(may_be_named).filter_map(named).last()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_the_table_is_read() {
        assert_eq!(BY_POSITION.values().flatten().count(), TABLE.lines().count());
        assert!(BY_POSITION.len() > 3000);
    }
}
