//! The transposition table: what earlier searches found, shared between threads without locks.

use std::collections::TryReserveError;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::value::Value;
use crate::rules::{Key, Move};

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact = 1,
    Lower = 2,
    Upper = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Two positions can share a slot and its check bits, so this may be illegal.
    pub mv: Option<Move>,
    pub value: Value,
    pub bound: Bound,
    pub depth: i32,
    /// Whether the position has ever been a PV node.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the bound shows the true value to lie on the same side of `threshold` as the stored one.
    pub fn settles(&self, threshold: Value) -> bool {
        self.bound != if self.value >= threshold { Bound::Upper } else { Bound::Lower }
    }

    /// The stored value where it is better informed than `evaluation`.
    pub fn refine(&self, evaluation: Value) -> Value {
        if self.settles(evaluation) && !self.value.is_mate() { self.value } else { evaluation }
    }
}

/// An entry is one word, so it is never torn. From the lowest bit: 16 check bits of the key, the
/// move (16), the value (16), the depth (8), the bound (2, zero when empty), whether it was
/// a PV node (1) and the age (5).
#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

const AGES: u64 = 32;

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u64,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Result<TranspositionTable, TryReserveError> {
        let count = megabytes.max(1).saturating_mul((1 << 20) / size_of::<Bucket>());
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count)?;
        crate::cpu::prefer_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Ok(TranspositionTable { buckets, age: 0 })
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Marks what is stored so far as the first to be replaced.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    fn bucket(&self, key: Key) -> &[AtomicU64; 4] {
        &self.buckets[((u128::from(key.0) * self.buckets.len() as u128) >> 64) as usize].0
    }

    #[inline]
    pub fn prefetch(&self, key: Key) {
        crate::cpu::prefetch(self.bucket(key));
    }

    #[inline]
    pub fn probe(&self, key: Key, ply: usize) -> Option<Entry> {
        let word = self.bucket(key).iter().map(|slot| slot.load(Relaxed)).find(|&word| holds(word, key))?;
        let bound = match word >> 56 & 3 {
            1 => Bound::Exact,
            2 => Bound::Lower,
            _ => Bound::Upper,
        };
        let value = Value(((word >> 32) as i16).into()).further_by(ply as i32);
        Some(Entry {
            mv: Move::from_bits((word >> 16) as u16),
            value,
            bound,
            depth: depth_of(word),
            was_pv: word >> 58 & 1 == 1,
        })
    }

    pub fn store(&self, key: Key, ply: usize, entry: Entry) {
        let worth = |word: u64| match word {
            0 => i32::MIN + 1,
            _ if holds(word, key) => i32::MIN,
            _ => depth_of(word) - 4 * ((AGES + self.age - (word >> 59)) % AGES) as i32,
        };
        let slots = self.bucket(key).iter().map(|slot| (slot, slot.load(Relaxed)));
        let Some((slot, old)) = slots.min_by_key(|&(_, word)| worth(word)) else { return };

        let mut mv = entry.mv.map_or(0, Move::to_bits);
        if holds(old, key) {
            if entry.bound != Bound::Exact && old >> 59 == self.age && entry.depth + 4 <= depth_of(old) {
                return;
            }
            if mv == 0 {
                mv = (old >> 16) as u16;
            }
        }
        let value = entry.value.further_by(-(ply as i32)).0 as u16;
        let word = key.0 & 0xffff
            | u64::from(mv) << 16
            | u64::from(value) << 32
            | (entry.depth.clamp(0, 255) as u64) << 48
            | (entry.bound as u64) << 56
            | u64::from(entry.was_pv) << 58
            | self.age << 59;
        slot.store(word, Relaxed);
    }
}

fn holds(word: u64, key: Key) -> bool {
    word != 0 && word as u16 == key.0 as u16
}

fn depth_of(word: u64) -> i32 {
    ((word >> 48) as u8).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_keeps_its_distance_from_the_position_it_was_found_in() {
        let table = TranspositionTable::new(1).unwrap();
        let entry = Entry { mv: None, value: Value::mated_at(7), bound: Bound::Exact, depth: 5, was_pv: true };
        table.store(Key(0x1234_5678_9abc_def0), 3, entry);
        assert_eq!(table.probe(Key(0x1234_5678_9abc_def0), 5), Some(Entry { value: Value::mated_at(9), ..entry }));
        assert_eq!(table.probe(Key(0x1234_5678_9abc_def1), 5), None);
    }
}
