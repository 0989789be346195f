//! Dates and numbers. A catalogue gives each format as an example or a pattern.

use std::borrow::Cow;

use super::Language;

/// Puts each value where the pattern has its number in braces.
pub fn fill(pattern: &str, values: &[impl AsRef<str>]) -> String {
    let mut parts = pattern.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let filled =
            part.split_once('}').and_then(|(index, rest)| Some((values.get(index.parse::<usize>().ok()?)?, rest)));
        text.extend(filled.map_or(["{", part], |(value, rest)| [value.as_ref(), rest]));
    }
    text
}

impl Language {
    /// From `2026-12-31` or `2026-12`. Anything else stays as it is.
    pub fn date(self, date: &str) -> String {
        match date.split('-').collect::<Vec<_>>()[..] {
            [year, month, day] => fill(&self.date_pattern(), &[year, month, day]),
            [year, month] => fill(&self.text(Some("date: year and month"), "{0}-{1}"), &[year, month]),
            _ => date.into(),
        }
    }

    fn date_pattern(self) -> Cow<'static, str> {
        self.text(Some("date: year, month and day"), "{0}-{1}-{2}")
    }

    /// The other way, for a whole date.
    pub fn read_date(self, text: &str) -> Option<String> {
        let (pattern, numbers) = (self.date_pattern(), text.split(|it: char| !it.is_ascii_digit()));
        let numbers: Vec<&str> = numbers.filter(|number| !number.is_empty()).collect();
        let order: Vec<char> = pattern.chars().filter(char::is_ascii_digit).collect();
        let part = |index| numbers.get(order.iter().position(|&it| it == index)?);
        let date = format!("{}-{}-{}", part('0')?, part('1')?, part('2')?);
        (self.date(&date) == text).then_some(date)
    }

    /// From plain digits, grouped in thousands.
    pub fn number(self, digits: &str) -> String {
        let example = self.text(Some("number: ten thousand"), "10,000");
        let Ok(number) = digits.parse() else { return digits.into() };
        indicatif::HumanCount(number).to_string().replace(',', example.trim_matches(['0', '1']))
    }

    /// From a figure with a decimal point.
    pub fn decimal(self, figure: &str) -> String {
        figure.replace('.', self.text(Some("number: one and a half"), "1.5").trim_matches(['1', '5']))
    }
}
