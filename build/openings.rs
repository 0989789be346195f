//! Writes the catalogue of openings that `src/study/openings.rs` reads, from the data files of the crate `esca`.
//!
//! `esca` can look a position up but cannot list its catalogue, and linking it would bring a second set of rules
//! into the app. So it is a build dependency only, which makes Cargo download it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::Result;

/// The version is the one in `Cargo.toml`.
const NEEDS_ESCA: &str = r#"
workspace = {}
package = { name = "needs-esca", edition = "2024" }
lib = { path = "none.rs" }
dependencies = { esca = "=0.4.0" }
"#;

pub fn write(out: &Path) -> Result<()> {
    let folder = esca_folder(out)?.join("data/openings");
    let volumes = ["a", "b", "c", "d", "e"].map(|volume| fs::read_to_string(folder.join(format!("{volume}.tsv"))));
    let volumes = volumes.into_iter().collect::<std::io::Result<Vec<String>>>()?;
    Ok(fs::write(out.join("openings.tsv"), table(&volumes)?)?)
}

/// Asks Cargo where it has put `esca`. The question is about a package with no other dependency, so that it needs
/// nothing that this build has not downloaded.
fn esca_folder(out: &Path) -> Result<PathBuf> {
    let manifest = out.join("Cargo.toml");
    fs::write(&manifest, NEEDS_ESCA)?;
    let arguments = ["metadata", "--offline", "--format-version=1", "--manifest-path"];
    let answer = Command::new(env::var("CARGO")?).args(arguments).arg(manifest).output()?;
    if !answer.status.success() {
        return Err(format!("cargo metadata failed: {}", String::from_utf8_lossy(&answer.stderr)).into());
    }
    let metadata: serde_json::Value = serde_json::from_slice(&answer.stdout)?;
    let esca = metadata["packages"].as_array().and_then(|all| all.iter().find(|package| package["name"] == "esca"));
    let manifest = esca.and_then(|esca| esca["manifest_path"].as_str()).ok_or("Cargo does not list esca")?;
    Ok(Path::new(manifest).with_file_name(""))
}

/// A row for each opening: how many moves it shares with the row above, its other moves, its code and its name.
fn table(volumes: &[String]) -> Result<String> {
    let mut rows = Vec::new();
    for line in volumes.iter().flat_map(|volume| volume.lines().skip(1)) {
        let [eco, name, moves] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("{line:?} is not a code, a name and moves").into());
        };
        rows.push((moves.split_whitespace().filter(|word| !word.ends_with('.')).collect::<Vec<_>>(), eco, name));
    }
    rows.sort();

    let (mut table, mut above) = (String::new(), &[][..]);
    for (moves, eco, name) in &rows {
        let shared = moves.iter().zip(above).take_while(|(one, other)| one == other).count();
        table += &format!("{shared}\t{}\t{eco}\t{name}\n", moves[shared..].join(" "));
        above = moves;
    }
    Ok(table)
}
