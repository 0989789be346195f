//! The high-contrast pieces: the Staunton drawings in pure black and white, with a heavier line and a white rim.

use crate::rules::Color;

/// The drawings' own colours. Each side has a body, a line, and a shade that the plain version does without.
const WHITE: [(&str, &str); 3] =
    [("url(#body)", "#ffffff"), ("#2b231d", "#000000"), (r##"fill="#8a6a3a""##, r#"fill="none""#)];
const BLACK: [(&str, &str); 4] =
    [("url(#body)", "#000000"), ("#0f0e10", "#000000"), ("#cfcac2", "#ffffff"), ("#d9d5ce", "#ffffff")];
const LINE: &str = r#"stroke-width="2.6""#;

/// The rim, and the piece that goes over it.
pub fn layers(drawing: &str, side: Color) -> [String; 2] {
    let recolour = |text: String, (from, to): &(&str, &str)| text.replace(from, to);
    let plain = if side == Color::White { &WHITE[..] } else { &BLACK }.iter().fold(drawing.to_owned(), recolour);
    let rim = plain.replace("#000000", "#ffffff").replace(LINE, r#"stroke-width="7""#);
    [rim, plain.replace(LINE, if side == Color::White { r#"stroke-width="4""# } else { LINE })]
}
