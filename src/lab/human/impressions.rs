//! The engine's quick look at every move of every game. It is the slow part of a fit, so it is kept on disk.

use std::path::Path;

use super::games::RatedGame;
use crate::engine::Stop;
use crate::engine::search::{self, Impression, Memory};
use crate::engine::table::Table;
use crate::engine::value::Value;
use crate::lab::{Result, work};
use crate::rules::{History, Move};

const GAMES_IN_A_FILE: usize = 200;

/// For each game, those of each position in turn.
pub fn of(games: &[RatedGame], folder: &Path, threads: usize) -> Result<Vec<Vec<Impression>>> {
    let batches: Vec<_> = games.chunks(GAMES_IN_A_FILE).enumerate().collect();
    let bar = work::progress(games.len(), "games");
    let surveyed = work::share(
        &batches,
        threads,
        || Ok(()),
        |(), &(number, games)| {
            let path = folder.join(format!("{number:04}.impressions"));
            if !path.exists() {
                let all = games.iter().map(survey).collect::<Result<Vec<_>>>()?;
                work::write(&path, &all.iter().flatten().flat_map(encode).collect::<Vec<u8>>())?;
            }
            let bytes = work::read(&path)?;
            let counts: Vec<usize> = games.iter().map(count).collect();
            if bytes.len() != 8 * counts.iter().sum::<usize>() {
                return Err(format!("{} was made from other games: delete it", path.display()).into());
            }
            bar.inc(games.len() as u64);
            let mut impressions = bytes.as_chunks().0.iter().map(decode);
            Ok(counts.into_iter().map(|count| impressions.by_ref().take(count).collect()).collect::<Vec<_>>())
        },
    )?;
    bar.finish_and_clear();
    Ok(surveyed.into_iter().flatten().collect())
}

fn count(game: &RatedGame) -> usize {
    game.history.positions().iter().rev().skip(1).map(|position| position.count_legal_moves()).sum()
}

fn survey(game: &RatedGame) -> Result<Vec<Impression>> {
    let (table, mut memory, mut so_far) = (Table::new(1)?, Memory::default(), History::default());
    let mut impressions = Vec::new();
    for &mv in game.history.moves() {
        impressions.extend(search::survey(&so_far, &table, &mut memory, &Stop::new()));
        so_far.play(mv)?;
    }
    Ok(impressions)
}

fn encode(&Impression { at_face, settled, answered, reply }: &Impression) -> impl Iterator<Item = u8> + use<> {
    let numbers = [at_face.0 as u16, settled.0 as u16, answered.0 as u16, reply.map_or(0, Move::to_bits)];
    numbers.into_iter().flat_map(u16::to_le_bytes)
}

fn decode(bytes: &[u8; 8]) -> Impression {
    let [at_face, settled, answered, reply] = [0, 2, 4, 6].map(|at| i16::from_le_bytes([bytes[at], bytes[at + 1]]));
    let [at_face, settled, answered] = [at_face, settled, answered].map(|value| Value(value.into()));
    Impression { at_face, settled, answered, reply: Move::from_bits(reply.cast_unsigned()) }
}
