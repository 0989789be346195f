//! Lichess's puzzle CSV, read as a stream however a spreadsheet has saved it.

use std::cell::RefCell;
use std::io::{self, Read};

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::{Puzzle, PuzzleError, Themes};
use crate::rules::{FenError, Position};
use crate::text::{Source, cause, excerpt, translatable};

pub const HEADER: &str = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";
const COLUMNS: usize = 10;
const ID: usize = 0;
const FEN: usize = 1;
const MOVES: usize = 2;
const RATING: usize = 3;
const DEVIATION: usize = 4;
const POPULARITY: usize = 5;
const PLAYS: usize = 6;
const THEMES: usize = 7;
const DELIMITERS: [u8; 4] = [b'|', b'\t', b';', b','];
const HIGHEST_RATING: f32 = 4000.0;
/// Columns past this many make a row too long.
const MOST_COLUMNS: usize = 256;

/// A puzzle with the columns that came with it, so that it can be written back whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub puzzle: Puzzle,
    fields: [String; COLUMNS],
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("it has no {0}")]
    Missing(&'static str),
    #[error("{0}")]
    Fen(#[from] FenError),
    #[error("{0}")]
    Moves(#[from] PuzzleError),
    #[error("the rating should be a number from 0 to {HIGHEST_RATING}, not {0:?}")]
    Rating(String),
    #[error("it is longer than 16 KB or {MOST_COLUMNS} columns, or a quotation mark is not closed")]
    TooLong,
    #[error("two rows have run together on one line")]
    Joined,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", if id.is_empty() { cause!("line {line}: {fault}") } else { cause!("line {line} (puzzle {id:?}): {fault}") })]
pub struct BadRow {
    pub line: usize,
    pub id: String,
    pub fault: Fault,
}

impl Row {
    /// `prefix` and part of its key make its id.
    pub fn new(prefix: &str, puzzle: Puzzle) -> Row {
        let mut fields: [String; COLUMNS] = Default::default();
        fields[ID] = format!("{prefix}{:010x}", puzzle.key().0 >> 24);
        fields[FEN] = puzzle.start().fen();
        fields[MOVES] = puzzle.moves_in_uci();
        fields[RATING] = puzzle.rating.map(|rating| rating.to_string()).unwrap_or_default();
        fields[THEMES] = puzzle.themes.words();
        Row { puzzle, fields }
    }

    /// For a rating that no play has tested.
    pub fn estimated(mut self, deviation: u16) -> Row {
        self.fields[DEVIATION] = deviation.to_string();
        (self.fields[POPULARITY], self.fields[PLAYS]) = ("0".into(), "0".into());
        self
    }

    fn of(mut fields: [String; COLUMNS]) -> Result<Row, Fault> {
        let given = |column: usize, name| Some(&fields[column]).filter(|it| !it.is_empty()).ok_or(Fault::Missing(name));
        let mut puzzle = Puzzle::parse(Position::from_fen(given(FEN, "FEN")?)?, given(MOVES, translatable("moves"))?)?;
        let rating = |text: &String| number(text).ok_or_else(|| Fault::Rating(excerpt(text)));
        puzzle.rating = given(RATING, "rating").ok().map(rating).transpose()?;
        puzzle.themes =
            if fields[THEMES].is_empty() { Themes::of(&puzzle) } else { Themes::from_words(&fields[THEMES]) };
        fields[FEN] = puzzle.start().fen();
        fields[MOVES] = puzzle.moves_in_uci();
        fields[RATING] = puzzle.rating.map(|rating| rating.to_string()).unwrap_or_default();
        if fields[THEMES].is_empty() {
            fields[THEMES] = puzzle.themes.words();
        }
        Ok(Row { puzzle, fields })
    }

    pub fn id(&self) -> &str {
        &self.fields[ID]
    }

    /// How unsure Lichess is of the rating.
    pub fn deviation(&self) -> Option<u16> {
        number(&self.fields[DEVIATION])
    }

    /// In the order of [`HEADER`], on one line, with its end.
    pub fn line(&self) -> String {
        let quoted = |field: &String| match field.replace('\n', " ") {
            field if field.contains([',', '"']) => format!("\"{}\"", field.replace('"', "\"\"")),
            field => field,
        };
        self.fields.iter().map(quoted).collect::<Vec<_>>().join(",") + "\n"
    }
}

/// A spreadsheet may write 1798 as `1798.0`, `1798,00`, `1,798`, `1.798` or `1.798E+03`.
fn number(text: &str) -> Option<u16> {
    let plain = match text.split_once([',', '.', ' ', '\u{a0}', '\u{202f}', '\'']) {
        _ if text.contains(['E', 'e']) => text.into(),
        Some((thousands, rest)) if thousands.len() == 1 && rest.len() >= 3 => format!("{thousands}{rest}"),
        _ => text.into(),
    };
    let value: f32 = plain.replace(',', ".").parse().ok()?;
    (0.0..=HIGHEST_RATING).contains(&value).then(|| value.round() as u16)
}

/// Where each of Lichess's columns is in a file.
type Layout = [Option<usize>; COLUMNS];

fn layout_of_header(record: &[String]) -> Option<Layout> {
    let letters = |name: &str| name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase();
    let names: Vec<String> = record.iter().map(|name| letters(name)).collect();
    let mut wanted = HEADER.split(',').map(letters);
    let mut layout: Layout = std::array::from_fn(|_| wanted.next().and_then(|it| names.iter().position(|n| *n == it)));
    for (column, other_name) in [(ID, "id"), (MOVES, "solution"), (RATING, "elo"), (RATING, "puzzlerating")] {
        layout[column] = layout[column].or_else(|| names.iter().position(|name| name == other_name));
    }
    layout[FEN].and(layout[MOVES]).map(|_| layout)
}

/// Without a header, Lichess's order is assumed on both sides of the FEN.
fn layout_around_fen(record: &[String]) -> Option<Layout> {
    let fen = record.iter().position(|field| looks_like_fen(field))?;
    Some(std::array::from_fn(|column| (fen + column).checked_sub(FEN)))
}

fn looks_like_fen(field: &str) -> bool {
    field.split(' ').next().is_some_and(|board| board.bytes().filter(|&byte| byte == b'/').count() == 7)
}

/// Reads back what [`Row::line`] wrote.
pub fn parse_line(line: &str) -> Result<Row, Fault> {
    thread_local!(static SPLITTER: RefCell<Splitter> = RefCell::new(Splitter::new(b',')));
    let (record, _) = SPLITTER.with_borrow_mut(|splitter| splitter.split(line, true)).ok_or(Fault::TooLong)?;
    let mut fields = record.into_iter();
    Row::of(std::array::from_fn(|_| fields.next().unwrap_or_default()))
}

pub struct Reader<R> {
    source: Source<R>,
    splitter: Splitter,
    layout: Option<Layout>,
}

struct Splitter {
    delimiter: u8,
    parser: csv_core::Reader,
    unquoted: Vec<u8>,
}

impl Splitter {
    fn new(delimiter: u8) -> Splitter {
        Splitter { delimiter, parser: ReaderBuilder::new().delimiter(delimiter).build(), unquoted: Vec::new() }
    }

    /// The first record of `text` and its length. `is_all` says that no more text follows.
    fn split(&mut self, text: &str, is_all: bool) -> Option<(Vec<String>, usize)> {
        let mut ends = [0; MOST_COLUMNS];
        self.unquoted.resize(self.unquoted.len().max(text.len() + 1), 0);
        self.parser.reset();
        let (mut result, read, written, mut count) =
            self.parser.read_record(text.as_bytes(), &mut self.unquoted, &mut ends);
        if result == ReadRecordResult::InputEmpty && is_all {
            let last = self.parser.read_record(b"\n", &mut self.unquoted[written..], &mut ends[count..]);
            (result, count) = (last.0, count + last.3);
        }
        let field = |index: usize| {
            let start = index.checked_sub(1).map_or(0, |previous| ends[previous]);
            let field = String::from_utf8_lossy(&self.unquoted[start..ends[index]]);
            let trimmed = field.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
            // After a space, quotation marks are not seen as such.
            let inner =
                trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| field.starts_with(' '));
            inner.unwrap_or(trimmed).trim().to_owned()
        };
        // A stray quotation mark must not take the rows after it along.
        let has_run_on =
            || text[..read].lines().skip(1).any(|line| line.split(DELIMITERS.map(char::from)).any(looks_like_fen));
        (result == ReadRecordResult::Record && !has_run_on()).then(|| ((0..count).map(field).collect(), read))
    }
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Reader<R> {
        Reader { source: Source::new(input), splitter: Splitter::new(b','), layout: None }
    }

    /// The record at the start of what is left. Files joined together may change their delimiter.
    fn record(&mut self) -> Option<(Vec<String>, usize)> {
        let (text, is_all) = (self.source.ahead(), self.source.is_at_last_stretch());
        let record = self.splitter.split(text, is_all);
        if self.layout.is_some() && record.as_ref().is_some_and(|(fields, _)| fields.len() > MOVES) {
            return record;
        }
        let line = text.lines().next().unwrap_or_default();
        let uses = |delimiter: &u8| line.bytes().filter(|byte| byte == delimiter).count();
        match DELIMITERS.into_iter().max_by_key(uses).filter(|&commonest| commonest != self.splitter.delimiter) {
            Some(commonest) if uses(&commonest) > 0 => self.splitter = Splitter::new(commonest),
            _ => return record,
        }
        self.splitter.split(text, is_all)
    }

    fn skip_line(&mut self) -> io::Result<()> {
        loop {
            let rest = self.source.rest();
            let (end, is_done) = rest.find('\n').map_or((rest.len(), rest.is_empty()), |at| (at + 1, true));
            self.source.advance(end);
            if is_done {
                return Ok(());
            }
            self.source.fill()?;
        }
    }

    fn read(&mut self) -> io::Result<Option<Result<Row, BadRow>>> {
        loop {
            self.source.fill()?;
            let Some(text) = self.source.ahead().lines().next() else { return Ok(None) };
            let is_blank = text.chars().all(|letter| letter.is_whitespace() || ",;|\"\u{feff}\u{1a}".contains(letter));
            let is_remark = text.trim_start_matches(['\u{feff}', '"']).starts_with("sep=")
                || (text.trim_start_matches('\u{feff}').starts_with('#') && !text.contains(['/', ',', ';']));
            if is_blank || is_remark {
                self.skip_line()?;
                continue;
            }
            let line = self.source.line;
            let Some((record, length)) = self.record() else {
                self.skip_line()?;
                return Ok(Some(Err(BadRow { line, id: String::new(), fault: Fault::TooLong })));
            };
            let around_fen = layout_around_fen(&record);
            if let Some(layout) = around_fen.is_none().then(|| layout_of_header(&record)).flatten() {
                self.layout = Some(layout);
                self.source.advance(length);
                continue;
            }
            self.layout = self.layout.or(around_fen);
            // Files that were joined may differ in their columns.
            let fits = |layout: &Layout| layout[FEN].and_then(|at| record.get(at)).is_some_and(|it| looks_like_fen(it));
            let layout = self.layout.filter(fits).or(around_fen).or(self.layout).unwrap_or(std::array::from_fn(Some));
            let is_joined =
                record.len() == 2 * COLUMNS - 1 && [FEN, COLUMNS].iter().all(|&at| looks_like_fen(&record[at]));
            let fields = layout.map(|at| at.and_then(|at| record.get(at)).cloned().unwrap_or_default());
            let id = excerpt(&fields[ID]);
            let row = if is_joined { Err(Fault::Joined) } else { Row::of(fields) }.map_err(|fault| BadRow {
                line,
                id,
                fault,
            });
            match row {
                Ok(_) => self.source.advance(length),
                Err(_) => self.skip_line()?,
            }
            return Ok(Some(row));
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    /// After an error of the stream there is no more to be had; after a bad row there is.
    type Item = io::Result<Result<Row, BadRow>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
