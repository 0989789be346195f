//! Every puzzle there is to choose from, built in or imported. A card for each is in memory, at 16 bytes.

use std::io::{self, Write};

use crate::puzzles::built_in::{self, Packed};
use crate::puzzles::{Card, Puzzle, PuzzleKey, Theme, Topic, Wish};
use crate::store::{Problem, Store};

pub struct Collection {
    store: Store,
    built_in: (Vec<Packed>, Vec<Card>),
    /// By the name of the pack.
    imported: Vec<(String, Vec<Card>)>,
}

/// How many puzzles there are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stock {
    pub all: usize,
    pub imported: usize,
    pub by_theme: [usize; Theme::ALL.len()],
}

impl Store {
    pub fn collection(&self, problems: &mut Vec<Problem>) -> Collection {
        let packed: Vec<Packed> = built_in::packed().collect();
        let cards = packed.iter().enumerate().filter_map(|(place, it)| Some(Card::of(&it.unpack()?, place))).collect();
        let names = self.puzzle_pack_names(problems);
        let with_cards = |name: String| {
            let cards = self.cards(&name, problems);
            (name, cards)
        };

        let imported = names.into_iter().map(with_cards).collect();
        Collection { store: self.clone(), built_in: (packed, cards), imported }
    }

    /// The imported puzzles as rows of CSV, in the order in which they came.
    pub fn export_puzzles(&self, out: &mut dyn Write, left_out: &mut Vec<Problem>) -> io::Result<()> {
        for name in self.puzzle_pack_names(left_out) {
            self.read_puzzle_pack(&name, left_out, |row, _| out.write_all(row.line().as_bytes()))?;
        }
        Ok(())
    }
}

impl Collection {
    fn decks(&self) -> impl Iterator<Item = &[Card]> {
        self.imported.iter().map(|(_, cards)| &cards[..]).chain([&self.built_in.1[..]])
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = PuzzleKey> {
        self.decks().flatten().map(|card| card.key)
    }

    pub fn stock(&self) -> Stock {
        let all = self.decks().map(<[Card]>::len).sum();
        let mut stock = Stock { all, imported: all - self.built_in.1.len(), ..Stock::default() };
        for card in self.decks().flatten() {
            Theme::ALL.into_iter().for_each(|it| stock.by_theme[it as usize] += usize::from(card.themes.has(it)));
        }
        stock
    }

    /// `None` if the topic has no puzzles. A pack that can no longer be read is reported and dropped.
    pub fn next(&mut self, wish: &Wish, problems: &mut Vec<Problem>) -> Option<Puzzle> {
        loop {
            let count = self.imported.len() + usize::from(wish.topic != Topic::Imported);
            let (deck, card) = wish.choose(&self.decks().take(count).collect::<Vec<_>>())?;
            let Some((name, _)) = self.imported.get(deck) else { return self.built_in.0[card.place as usize].unpack() };
            match self.store.read_puzzle(name, card) {
                Ok(puzzle) => return Some(puzzle),
                Err(problem) => problems.push(problem),
            }
            self.imported.remove(deck);
        }
    }
}
