//! The causes of errors, which arrive as finished English: from other threads, inside other errors, and from servers
//! of any version. Each is recognised by the message of the template that it was made from.

use std::io::{Error, ErrorKind};

use super::Language;
use super::catalogue::{CAUSES, NAMES};
use super::formats::fill;
use crate::text::{capitalised, cause, translatable};

/// What joins a cause to the one that it explains.
const JOINTS: [&str; 2] = [": ", "; "];
/// A line longer than this is somebody's data.
const LONGEST_LINE: usize = 2000;

impl Language {
    /// What is not recognised, such as a file's name, stays as it is.
    pub fn cause(self, english: &str) -> String {
        if self == Language::ENGLISH {
            return english.into();
        }
        let line = |line: &str| self.recognise(line).unwrap_or_else(|| line.into());
        english.split('\n').map(line).collect::<Vec<_>>().join("\n")
    }

    /// A name that Touchmove gave a player or an event, such as `Level 3`. Any other stays as it is.
    pub fn name_of(self, english: &str) -> String {
        let is_number = |value: &&str| value.bytes().all(|byte| byte.is_ascii_digit());
        let known = NAMES.iter().find_map(|name| Some((name, values(name, english)?)));
        match known.filter(|(_, values)| values.iter().all(is_number)) {
            Some((name, values)) => fill(&self.text(Some("name"), name), &values),
            None => english.into(),
        }
    }

    fn recognise(self, text: &str) -> Option<String> {
        if text.len() > LONGEST_LINE || text.starts_with(['"', '\'', '“']) && text.ends_with(['"', '\'', '”']) {
            return None;
        }
        let uncapitalised = || {
            let rest = text.strip_prefix(|first: char| first.is_ascii_uppercase())?;
            Some(capitalised(&self.whole(&(text[..1].to_ascii_lowercase() + rest))?))
        };
        let restated = || self.whole(&restate(text)?);
        // JSON's "invalid type: …" is one cause, though it has a joint.
        let restated_whole = || text.starts_with("invalid ").then(restated)?;
        self.whole(text)
            .or_else(uncapitalised)
            .or_else(restated_whole)
            .or_else(|| self.in_parts(text))
            .or_else(restated)
    }

    /// The template lists the messages with the most words of their own first.
    fn whole(self, text: &str) -> Option<String> {
        let (message, values) = CAUSES.iter().find_map(|message| Some((message, values(message, text)?)))?;
        let translate = |(index, value): (usize, &&str)| {
            let is_quoted = message.contains(&format!("“{{{index}}}"));
            self.recognise(value).filter(|_| !is_quoted).unwrap_or_else(|| (*value).into())
        };
        Some(fill(&self.text(Some("cause"), message), &values.iter().enumerate().map(translate).collect::<Vec<_>>()))
    }

    fn in_parts(self, text: &str) -> Option<String> {
        let at = first_joint(text)?;
        let (before, after) = (&text[..at], &text[at + 2..]);
        let parts = [before, after].map(|part| self.recognise(part));
        let [first, second] = parts.each_ref().map(Option::as_deref);
        first.or(second).map(|_| [first.unwrap_or(before), &text[at..at + 2], second.unwrap_or(after)].concat())
    }
}

/// Where the first joint outside quotation marks is.
fn first_joint(text: &str) -> Option<usize> {
    let mut is_quoted = false;
    let mut is_joint = |&(at, letter): &(usize, char)| {
        is_quoted ^= matches!(letter, '"' | '“' | '”');
        !is_quoted && JOINTS.iter().any(|joint| text[at..].starts_with(joint))
    };
    text.char_indices().find(|it| is_joint(it)).map(|(at, _)| at)
}

/// What stands in `text` for each placeholder of `message`, if it was made from that. Only a value after a joint can
/// hold a joint of its own.
fn values<'a>(message: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let Some((words, rest)) = message.split_once('{') else { return (message == text).then(Vec::new) };
    let (text, rest) = (text.strip_prefix(words)?, rest.split_once('}')?.1);
    let next_words = rest.split('{').next().unwrap_or_default();
    let longest = first_joint(text).filter(|_| !words.ends_with(": ")).unwrap_or(text.len());
    let ends: Vec<usize> = match rest {
        "" => vec![text.len()],
        _ => text.match_indices(next_words).map(|(at, _)| at).collect(),
    };
    ends.into_iter()
        .filter(|&end| (1..=longest).contains(&end))
        .find_map(|end| Some([vec![&text[..end]], values(rest, &text[end..])?].concat()))
}

/// The system's errors and those of reading JSON are in other people's words, so they are said again in ours.
fn restate(text: &str) -> Option<String> {
    if let Some((line, column)) = text.rsplit_once(" at line ").and_then(|(_, place)| place.split_once(" column ")) {
        return Some(cause!("it cannot be understood at line {line}, column {column}"));
    }
    let number = text.strip_suffix(')')?.rsplit_once(" (os error ")?.1.parse().ok()?;
    let reason = match Error::from_raw_os_error(number).kind() {
        ErrorKind::NotFound => translatable("there is no such file or folder"),
        ErrorKind::PermissionDenied => translatable("the system does not allow it"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => translatable("the disk is full"),
        ErrorKind::ReadOnlyFilesystem => translatable("the disk is read-only"),
        ErrorKind::IsADirectory => translatable("a folder is in the place of a file"),
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => translatable("a file is in the way"),
        ErrorKind::ConnectionRefused => translatable("the connection was refused"),
        ErrorKind::TimedOut => translatable("there was no answer in time"),
        _ => return Some(cause!("the system reports error {number}")),
    };
    Some(reason.into())
}
