//! Deleting a game, and putting it back.

use std::{fs, io};

use super::GameId;
use super::pack::Line;
use crate::store::{Store, file};
use crate::text::translatable;

/// All that it takes to undo a deletion.
#[derive(Clone, Debug)]
pub struct Removed {
    id: GameId,
    /// The game's file, or its line in a pack.
    bytes: Vec<u8>,
    /// Where that line was.
    place: usize,
    notes: Option<Vec<u8>>,
}

impl Store {
    pub fn remove(&self, id: &GameId) -> io::Result<Removed> {
        let _lock = self.lock()?;
        let (notes, gone) = (self.notes_bytes(id)?, || io::Error::other(translatable("the game is no longer there")));
        let (bytes, place) = match id {
            GameId::Played(name) => {
                let bytes = file::read(&self.games_folder().join(name))?.ok_or_else(gone)?;
                fs::remove_file(self.games_folder().join(name))?;
                self.unmark(name);
                (bytes, 0)
            }
            GameId::Imported { pack, fingerprint } => {
                let mut lines = self.pack_lines(pack).map_err(io::Error::other)?;
                let is_it = |line: &Vec<u8>| Line::decode(line).is_ok_and(|line| line.id == *fingerprint);
                let place = lines.iter().position(is_it).ok_or_else(gone)?;
                let bytes = lines.remove(place);
                self.write_pack(pack, &lines)?;
                self.forget_pack(pack);
                (bytes, place)
            }
        };
        let _ = fs::remove_file(self.notes_path(id));
        Ok(Removed { id: id.clone(), bytes, place, notes })
    }

    pub fn restore(&self, removed: &Removed) -> io::Result<()> {
        let _lock = self.lock()?;
        let Removed { id, bytes, place, notes } = removed;
        match id {
            // Another running copy may have saved it again, with more moves.
            GameId::Played(name) if self.games_folder().join(name).exists() => {}
            GameId::Played(name) => {
                // Start-up drops the mark if the game turns out to be over.
                self.mark_unfinished_behind(name)?;
                file::replace(&self.games_folder().join(name), bytes)?;
            }
            GameId::Imported { pack, .. } => {
                let mut lines = self.pack_lines(pack).map_err(io::Error::other)?;
                if !lines.contains(bytes) {
                    lines.insert(lines.len().min(*place), bytes.clone());
                    self.write_pack(pack, &lines)?;
                }
            }
        }
        notes.as_ref().map_or(Ok(()), |notes| file::replace(&self.notes_path(id), notes))
    }
}
