//! Playing through a movetext under one game's rules.

use super::{Item, Transcript, kind};
use crate::rules::pgn::syntax::{Token, Word};
use crate::rules::pgn::{Cause, GameResult, MAX_HALF_MOVES, MAX_NESTING, Remedy, Tags};
use crate::text::cause;
use crate::variants::{History, Position, Rules};

pub struct Lexeme {
    pub token: Token,
    pub line: usize,
    pub text: String,
}

/// With its line.
pub type Fault = (usize, Cause);

pub struct Built {
    pub transcript: Transcript,
    pub repairs: Vec<(Fault, Remedy)>,
}

impl Built {
    /// Where the main line breaks off, if it does.
    pub fn break_off(&self) -> Option<&Fault> {
        self.repairs.iter().find(|(_, remedy)| *remedy == Remedy::RestAsComment).map(|(fault, _)| fault)
    }
}

struct Builder<'a> {
    lexemes: &'a [Lexeme],
    at: usize,
    half_moves: usize,
    items: Vec<Item>,
    repairs: Vec<(Fault, Remedy)>,
}

/// `line` is that of the game's first tag, and `last` the word that ended its moves.
pub fn build(rules: Rules, mut tags: Tags, lexemes: &[Lexeme], last: &str, line: usize) -> Result<Built, Fault> {
    let start = tags.known("FEN").map_or(Ok(Position::start(rules)), |fen| Position::read(rules, fen));
    let start = start.map_err(|error| (line, Cause::OtherGame(cause!("the FEN tag is wrong: {error}"))))?;
    let mut builder = Builder { lexemes, at: 0, half_moves: 0, items: Vec::new(), repairs: Vec::new() };
    let mut history = History::new(start);
    match builder.line(&mut history, 0) {
        Ok(()) => {}
        Err(fault @ (_, Cause::TooManyMoves | Cause::TooDeep)) => return Err(fault),
        Err(fault) => builder.keep_as_comment(builder.at, lexemes.len(), fault, Remedy::RestAsComment),
    }

    let stated = tags.known("Result").map(String::from);
    let by_tag = stated.as_deref().and_then(|text| kind::read_result(text, rules));
    if let Some(text) = stated.filter(|_| by_tag.is_none()) {
        tags.set("StatedResult", text);
    }
    let result = by_tag.filter(|&it| it != GameResult::Open).or(kind::read_result(last, rules)).unwrap_or_default();
    Ok(Built { transcript: Transcript { tags, result, history, items: builder.items }, repairs: builder.repairs })
}

impl Builder<'_> {
    /// Reads to the end of a line of play. After a fault, `at` is where it lies.
    fn line(&mut self, history: &mut History, depth: usize) -> Result<(), Fault> {
        while let Some(Lexeme { token, line, text }) = self.lexemes.get(self.at) {
            match token {
                Token::Word(Word::Move | Word::Pass) => self.play(history, text).map_err(|cause| (*line, cause))?,
                Token::Word(Word::Nag(nag)) => self.items.push(Item::Nag(*nag)),
                Token::Comment => self.items.push(Item::Comment(text.clone())),
                Token::Fault(Cause::OpenComment) => {
                    self.keep_as_comment(self.at, self.at + 1, (*line, Cause::OpenComment), Remedy::Closed);
                }
                Token::Fault(cause) => {
                    self.keep_as_comment(self.at, self.at + 1, (*line, cause.clone()), Remedy::WordsAsComment)
                }
                Token::Open if depth == MAX_NESTING => return Err((*line, Cause::TooDeep)),
                Token::Open => self.variation(history, depth)?,
                Token::Close if depth > 0 => return Ok(()),
                Token::Close => self.repairs.push(((*line, Cause::StrayClose), Remedy::Skipped)),
                Token::Word(_) | Token::Tag { .. } | Token::End => {}
            }
            self.at += 1;
        }
        Ok(())
    }

    fn play(&mut self, history: &mut History, text: &str) -> Result<(), Cause> {
        self.half_moves += 1;
        if self.half_moves > MAX_HALF_MOVES {
            return Err(Cause::TooManyMoves);
        }
        let before = history.position().clone();
        let wrong =
            |error: &dyn ToString| Cause::OtherGame(cause!("move {}: {}", before.move_number(), error.to_string()));
        let mv = before.parse_move(&text.replace('–', "-")).map_err(|error| wrong(&error))?;
        history.play(mv).map_err(|error| wrong(&error))?;
        self.items.push(Item::of_move(&before, before.notation(mv)));
        Ok(())
    }

    /// From an opening bracket to its closing one.
    fn variation(&mut self, history: &History, depth: usize) -> Result<(), Fault> {
        let (open, line, first_item, repairs) =
            (self.at, self.lexemes[self.at].line, self.items.len(), self.repairs.len());
        let (mut level, mut has_moves) = (0, false);
        let close = self.lexemes[open..].iter().position(|lexeme| {
            level += i32::from(lexeme.token == Token::Open) - i32::from(lexeme.token == Token::Close);
            // PDN also writes the marks of a move in brackets.
            has_moves |= level == 1 && matches!(lexeme.token, Token::Word(Word::Move | Word::Pass));
            level == 0
        });
        let close = close.map_or(self.lexemes.len(), |length| open + length);
        let before = history.positions().iter().rev().nth(usize::from(has_moves));

        self.items.extend(has_moves.then_some(Item::Open));
        self.at += 1;
        let played = before.map(|before| self.line(&mut History::new(before.clone()), depth + 1));
        match played.unwrap_or(Err((line, Cause::EarlyVariation))) {
            Ok(()) => self.items.extend(has_moves.then_some(Item::Close)),
            Err(fault @ (_, Cause::TooManyMoves | Cause::TooDeep)) => return Err(fault),
            Err(fault) => {
                self.items.truncate(first_item);
                self.repairs.truncate(repairs);
                self.keep_as_comment(open, self.lexemes.len().min(close + 1), fault, Remedy::VariationAsComment);
            }
        }
        if close == self.lexemes.len() {
            self.repairs.push(((line, Cause::OpenVariation), Remedy::Closed));
        }
        self.at = close;
        Ok(())
    }

    fn keep_as_comment(&mut self, from: usize, to: usize, fault: Fault, remedy: Remedy) {
        let words =
            self.lexemes[from..to].iter().flat_map(|lexeme| lexeme.text.split(crate::rules::pgn::syntax::is_space));
        self.items.push(Item::Comment(words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")));
        self.repairs.push((fault, remedy));
    }
}
