//! Sixteen neurons at a time.

use std::arch::x86_64::*;

use super::{HIDDEN_ONE, InputRow, Row, WIDTH};

const VECTORS: usize = WIDTH / 16;
/// As many as there are registers.
const TILE: usize = 16;

#[inline]
fn vectors(row: &Row) -> &[__m256i; VECTORS] {
    // SAFETY: a row has this size and more than this alignment, and any bits make a vector.
    unsafe { &*std::ptr::from_ref(row).cast() }
}

#[inline]
fn vectors_mut(row: &mut Row) -> &mut [__m256i; VECTORS] {
    // SAFETY: as above, and any bits make a row.
    unsafe { &mut *std::ptr::from_mut(row).cast() }
}

#[inline]
fn halves(row: &InputRow) -> &[__m128i; VECTORS] {
    // SAFETY: as for `vectors`.
    unsafe { &*std::ptr::from_ref(row).cast() }
}

#[target_feature(enable = "avx2")]
pub fn combine(sums: &mut Row, base: &Row, added: &[&InputRow], removed: &[&InputRow]) {
    for (index, sums) in vectors_mut(sums).as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
        let mut tile = vectors(base).as_chunks::<TILE>().0[index];
        for row in added {
            for (sum, &weights) in tile.iter_mut().zip(&halves(row).as_chunks::<TILE>().0[index]) {
                *sum = _mm256_add_epi16(*sum, _mm256_cvtepi8_epi16(weights));
            }
        }
        for row in removed {
            for (sum, &weights) in tile.iter_mut().zip(&halves(row).as_chunks::<TILE>().0[index]) {
                *sum = _mm256_sub_epi16(*sum, _mm256_cvtepi8_epi16(weights));
            }
        }
        *sums = tile;
    }
}

#[target_feature(enable = "avx2")]
pub fn weigh(sums: &Row, weights: &Row) -> i32 {
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE));
    let mut totals = zero;
    for (&sums, &weights) in vectors(sums).iter().zip(vectors(weights)) {
        let clipped = _mm256_min_epi16(_mm256_max_epi16(sums, zero), one);
        totals = _mm256_add_epi32(totals, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights), clipped));
    }
    let four = _mm_add_epi32(_mm256_castsi256_si128(totals), _mm256_extracti128_si256::<1>(totals));
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}
