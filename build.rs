//! Writes the table of openings and the catalogues of translations.

#[cfg(feature = "languages")]
#[path = "build/catalogues.rs"]
mod catalogues;
#[path = "build/openings.rs"]
mod openings;

use std::env;
use std::error::Error;
use std::path::PathBuf;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // Windows gives the main thread 1 MB of stack, and Slint advises 8.
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:8000000");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    #[cfg(feature = "languages")]
    catalogues::write(&out)?;
    openings::write(&out)
}
