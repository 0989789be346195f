//! Adding the lines of a PGN file to a repertoire.

use std::io::{self, Read};
use std::path::Path;

use super::{Repertoire, RepertoireError};
use crate::archive;
use crate::rules::pgn::{ReadError, Reader};
use crate::text::cause;

const FAULTS_KEPT: usize = 20;

/// Keeps what it can, and gives the first faults. It stops when the repertoire is full. `name` may be empty, and
/// `scratch` is a folder for unpacking in.
pub fn import(repertoire: &mut Repertoire, name: &str, source: impl Read, scratch: &Path) -> Vec<String> {
    let mut faults = Vec::new();
    let outcome = archive::each_file(source, &[".pgn", ".txt"], scratch, &mut |_, file| {
        let (mut reader, mut number) = (Reader::new(file), 0);
        while let Some(read) = reader.next() {
            number += 1;
            match read.map(|sheet| repertoire.add(&sheet.tree)) {
                Ok(Ok(_)) => faults.extend(reader.repairs().iter().map(ToString::to_string)),
                Ok(Err(error @ RepertoireError::Elsewhere)) => faults.push(cause!("game {number}: {error}")),
                Ok(Err(error)) => return Err(io::Error::other(cause!("game {number} and the rest: {error}")).into()),
                Err(ReadError::Game(bad)) => faults.push(bad.to_string()),
                Err(error) => return Err(error),
            }
            faults.truncate(FAULTS_KEPT);
        }
        Ok(())
    });
    faults.extend(outcome.err().map(|error| error.to_string()));
    faults.into_iter().map(|fault| if name.is_empty() { fault } else { format!("{name}: {fault}") }).collect()
}
