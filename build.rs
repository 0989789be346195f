use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    write_openings()?;
    #[cfg(feature = "gui")]
    compile_interface()?;
    Ok(())
}

/// Writes the catalogue that `src/study/openings.rs` reads: for each opening, how many moves it shares
/// with the row above, its other moves, its code and its name.
///
/// `esca` can look a position up but not list its catalogue, and linking it would bring a second set of
/// rules into the app. Its rows are plain text inside this very program, so they are taken from there,
/// and `esca` then confirms that they are its own and that none is missing.
fn write_openings() -> Result<(), Box<dyn Error>> {
    let program = fs::read(env::current_exe()?)?;
    let mut rows: Vec<(Vec<&str>, &str, &str)> = program.split(|&byte| byte == b'\n').filter_map(row).collect();
    rows.sort();
    rows.dedup();

    let (mut table, mut above, mut count) = (String::new(), &[][..], 0);
    for (moves, eco, name) in &rows {
        let mut game = esca::Game::new(esca::classic());
        let is_played = moves.iter().all(|san| game.play_san(san).is_ok());
        if is_played && esca::openings::lookup(game.position()).is_some_and(|own| (own.eco, own.name) == (eco, name)) {
            let shared = moves.iter().zip(above).take_while(|(one, other)| one == other).count();
            table += &format!("{shared}\t{}\t{eco}\t{name}\n", moves[shared..].join(" "));
            (above, count) = (moves, count + 1);
        }
    }
    if count != esca::openings::count() {
        return Err(format!("found {count} of esca's {} openings", esca::openings::count()).into());
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("openings.tsv"), table)?)
}

fn row(line: &[u8]) -> Option<(Vec<&str>, &str, &str)> {
    let [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9', b'\t', ..] = line else { return None };
    let mut fields = str::from_utf8(line).ok()?.split('\t');
    let (eco, name, moves) = (fields.next()?, fields.next()?, fields.next()?);
    Some((moves.split_whitespace().filter(|word| !word.ends_with('.')).collect(), eco, name))
}

#[cfg(feature = "gui")]
fn compile_interface() -> Result<(), Box<dyn Error>> {
    // Tests find controls by their accessible names, which needs the debug information. None runs on a phone.
    let is_tested = std::env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("android");
    let config = slint_build::CompilerConfiguration::new().with_style("fluent".into()).with_debug_info(is_tested);
    if let Err(error) = slint_build::compile_with_config("ui/app.slint", config) {
        panic!("ui/app.slint does not compile: {error}");
    }
    if env::var("RUSTC_WORKSPACE_WRAPPER").is_ok_and(|wrapper| wrapper.contains("clippy")) {
        let out = Path::new(&env::var("OUT_DIR")?).to_owned();
        let outline = without_bodies(fs::read_to_string(out.join("app.rs"))?.parse()?);
        fs::write(out.join("outline.rs"), outline.to_string())?;
    }
    Ok(())
}

/// Slint generates 18 MB of code and turns every lint off in it, yet clippy would take minutes to go through it.
#[cfg(feature = "gui")]
fn without_bodies(code: proc_macro2::TokenStream) -> proc_macro2::TokenStream {
    use proc_macro2::{Delimiter::Brace, Group, Ident, Span, TokenStream, TokenTree};
    let (mut follows_fn, mut in_signature) = (false, false);
    let outline = |token: TokenTree| {
        match &token {
            TokenTree::Group(group) if group.delimiter() == Brace => {
                let never: [TokenTree; 2] =
                    [Ident::new("loop", Span::call_site()).into(), Group::new(Brace, TokenStream::new()).into()];
                let is_body = std::mem::take(&mut in_signature);
                let inside = if is_body { never.into_iter().collect() } else { without_bodies(group.stream()) };
                return Group::new(Brace, inside).into();
            }
            // Only its body tells the type of a function that returns `impl`.
            TokenTree::Ident(word) => in_signature = (in_signature || follows_fn) && word != "impl",
            TokenTree::Punct(mark) => in_signature &= mark.as_char() != ';',
            _ => {}
        }
        follows_fn = matches!(&token, TokenTree::Ident(word) if word == "fn");
        token
    };
    code.into_iter().map(outline).collect()
}
