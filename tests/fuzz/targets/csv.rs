//! Each row that is read can be written, and read again as it was written.
#![no_main]

use touchmove::puzzles::csv::{Reader, parse_line};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for row in Reader::new(bytes).map_while(Result::ok).flatten() {
        assert_eq!(parse_line(&row.line()).unwrap().puzzle.key(), row.puzzle.key());
    }
});
