//! Renders every screen and dialog to PNG at each size, light and dark.
//!
//! `cargo run --example screenshots [-- FOLDER [SCENE...]]`; the folder is `target/screenshots` by default.

#[path = "../tests/scenes/mod.rs"]
mod scenes;
#[path = "../tests/support/mod.rs"]
mod support;

use std::path::PathBuf;

use clap::Parser;
use slint::ComponentHandle;
use slint::language::ColorScheme;
use touchmove::app::ui;

/// Width, height and scale. The last three are the awkward shapes, for the game screen alone.
const SIZES: [(u32, u32, f32); 7] = [
    (360, 800, 2.0),
    (800, 360, 2.0),
    (320, 568, 2.0),
    (1280, 800, 1.0),
    (756, 904, 1.0),
    (600, 600, 1.0),
    (412, 400, 2.0),
];

#[derive(Parser)]
struct Arguments {
    #[arg(default_value = "target/screenshots")]
    folder: PathBuf,
    scenes: Vec<String>,
    /// Such as de. The pseudo-language is qps
    #[arg(long, default_value = "en")]
    language: String,
    /// In percent
    #[arg(long, default_value_t = 100)]
    text_size: i32,
    /// Only the size with this width
    #[arg(long)]
    width: Option<u32>,
}

fn main() -> std::io::Result<()> {
    let Arguments { folder, scenes: wanted, language, text_size, width: only } = Arguments::parse();
    std::fs::create_dir_all(&folder)?;
    for scene @ (name, ..) in scenes::all().filter(|(name, ..)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        let sizes = &SIZES[..if name == "game" { SIZES.len() } else { 4 }];
        for &(width, height, scale) in sizes.iter().filter(|size| only.is_none_or(|only| only == size.0)) {
            let rig = scenes::stage(scene, (width, height), scale);
            rig.set_language(&language);
            rig.set_text_size(text_size);
            for (theme, scheme) in [("light", ColorScheme::Light), ("dark", ColorScheme::Dark)] {
                rig.app.window().global::<ui::Device>().set_color_scheme(scheme);
                rig.save_picture(&folder.join(format!("{name}-{width}x{height}-{theme}.png")));
            }
        }
        println!("{name}");
    }
    Ok(())
}
