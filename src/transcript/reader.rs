//! Reading a stream that may hold games of any kind.

use std::io::{self, Read};

use super::build::{Built, Fault, Lexeme, build};
use super::kind::Kind;
use super::{Sheet, word};
use crate::rules::pgn::syntax::{Begun, Token, Word};
use crate::rules::pgn::{self, BadGame, Cause, MAX_GAME_BYTES, ReadError, Repair, Tags};
use crate::text::cause;
use crate::variants::Rules;

/// With no tag to name it, a game that goes wrong sooner than this is taken for some other kind of draughts.
const TELLING_HALF_MOVES: usize = 6;

/// The games of a PGN or PDN stream, one at a time, as [`pgn::Reader`] gives those of chess.
pub struct Reader<R> {
    pgn: pgn::Reader<R>,
    /// Of the last game of draughts. It settles a position that could be of either game.
    last_draughts: Rules,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Reader<R> {
        Reader { pgn: pgn::Reader::new(input).also_starting_at(starts_draughts), last_draughts: Rules::Checkers }
    }

    /// What had to be done to keep the game that was read last.
    pub fn repairs(&self) -> &[Repair] {
        self.pgn.repairs()
    }

    /// The name of the stream's encoding, if it has had to be guessed.
    pub fn guessed_encoding(&self) -> Option<&'static str> {
        self.pgn.guessed_encoding()
    }

    /// A fault found later in the game that was read last.
    pub fn blame(&self, cause: Cause) -> BadGame {
        self.pgn.blame(cause)
    }
}

/// A line with no tags above it begins a game if it has a first move and nothing that is prose.
fn starts_draughts(line: &str) -> bool {
    let moves = word::first_move(line);
    let rest = word::draughts_move_length(moves).map(|length| moves[length..].trim_start_matches(['!', '?', ' ']));
    rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic) && (moves.len() < line.len() || !rest.is_empty()))
}

/// The movetext, and the word that ends it.
fn read_moves<R: Read>(
    pgn: &mut pgn::Reader<R>,
    begun: &Begun,
    is_draughts: bool,
) -> io::Result<(Vec<Lexeme>, String)> {
    let comment = |text: &String| Lexeme { token: Token::Comment, line: begun.line, text: text.clone() };
    let (mut lexemes, mut depth, mut has_moves) =
        (begun.comments().iter().map(comment).collect::<Vec<_>>(), 0_usize, false);
    let (mut last, mut highest_number) = (None, 0);
    while !begun.is_all && (last.is_none() || pgn.has_comment_on_result()) {
        let token = pgn.token_by(|text| word::first(text, is_draughts))?;
        let (line, text, breaks) = pgn.last_token();
        let lexeme = Lexeme { token, line, text: text.into() };
        match lexeme.token {
            Token::Word(Word::Result(_)) if depth == 0 => {
                last = Some(lexeme.text);
                continue;
            }
            Token::Word(Word::Number { number, is_whites }) if depth == 0 => {
                if number == 1 && is_whites && has_moves && breaks > 0 && (highest_number > 1 || breaks > 1) {
                    pgn.hold(lexeme.token);
                    break;
                }
                highest_number = highest_number.max(number);
            }
            Token::Tag { .. } | Token::End => {
                pgn.hold(lexeme.token);
                break;
            }
            Token::Word(Word::Move) => has_moves = true,
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        lexemes.extend((!pgn.is_past_limit(begun) && lexemes.len() < MAX_GAME_BYTES).then_some(lexeme));
    }
    Ok((lexemes, last.unwrap_or_default()))
}

/// The game in which the moves are legal, or else legal for longest. `likely` wins a tie.
fn build_either(likely: Rules, tags: &Tags, lexemes: &[Lexeme], last: &str, line: usize) -> Result<Built, Fault> {
    let other = if likely == Rules::Checkers { Rules::Draughts } else { Rules::Checkers };
    let reach = |built: &Result<Built, Fault>| {
        built.as_ref().ok().map(|built| (built.break_off().is_none(), built.transcript.history.moves().len()))
    };
    let [first, second] = [likely, other].map(|rules| build(rules, tags.clone(), lexemes, last, line));
    let is_international_first = likely == Rules::Draughts;
    let best = match reach(&first).cmp(&reach(&second)) {
        // Of two errors, the one about the larger board is the true one.
        std::cmp::Ordering::Equal if first.is_err() && !is_international_first => second,
        std::cmp::Ordering::Less => second,
        _ => first,
    }?;
    match best.break_off().filter(|_| best.transcript.history.moves().len() < TELLING_HALF_MOVES) {
        Some((line, cause)) => {
            let why = cause!("it has no GameType tag, and is neither checkers nor international draughts: {cause}");
            Err((*line, Cause::OtherGame(why)))
        }
        None => Ok(best),
    }
}

fn read_game<R: Read>(pgn: &mut pgn::Reader<R>, begun: Begun, last_draughts: &mut Rules) -> Result<Sheet, ReadError> {
    let Some(kind) = Kind::of(begun.tags(), pgn.moves_ahead()) else { return pgn.finish(begun).map(Sheet::Chess) };
    let is_draughts = !matches!(kind, Kind::Stated(rules) if !rules.is_draughts());
    pgn.put_back_word();
    let (lexemes, last) = read_moves(pgn, &begun, is_draughts)?;
    let built = match (kind, begun.fault_in_any_game()) {
        (Kind::Refused(why), _) => Err((begun.line, Cause::OtherGame(why))),
        (_, Some(fault)) => Err(fault.clone()),
        _ if pgn.is_past_limit(&begun) => Err((begun.line, Cause::TooLong)),
        (Kind::Draughts, _) => build_either(*last_draughts, begun.tags(), &lexemes, &last, begun.line),
        (Kind::Stated(rules), _) => build(rules, begun.tags().clone(), &lexemes, &last, begun.line).and_then(|built| {
            let at_first_move = built.break_off().filter(|_| built.transcript.history.moves().is_empty()).cloned();
            at_first_move.map_or(Ok(built), Err)
        }),
    };
    let transcript = pgn.settle(built.map(|Built { transcript, repairs }| (transcript, repairs)))?;
    if is_draughts {
        *last_draughts = transcript.rules();
    }
    Ok(Sheet::Other(transcript))
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Sheet, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.pgn.next_by(|pgn, begun| read_game(pgn, begun, &mut self.last_draughts))
    }
}
