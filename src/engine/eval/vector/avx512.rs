//! Thirty-two neurons at a time. A whole row fits in the registers.

use std::arch::x86_64::*;

use super::{HIDDEN_ONE, InputRow, Row, WIDTH};

const VECTORS: usize = WIDTH / 32;

#[inline]
fn vectors(row: &Row) -> &[__m512i; VECTORS] {
    // SAFETY: a row has this size and this alignment, and any bits make a vector.
    unsafe { &*std::ptr::from_ref(row).cast() }
}

#[inline]
fn vectors_mut(row: &mut Row) -> &mut [__m512i; VECTORS] {
    // SAFETY: as above, and any bits make a row.
    unsafe { &mut *std::ptr::from_mut(row).cast() }
}

#[inline]
fn halves(row: &InputRow) -> &[__m256i; VECTORS] {
    // SAFETY: as for `vectors`.
    unsafe { &*std::ptr::from_ref(row).cast() }
}

#[target_feature(enable = "avx512bw")]
pub fn combine(sums: &mut Row, base: &Row, added: &[&InputRow], removed: &[&InputRow]) {
    let mut tile = *vectors(base);
    for row in added {
        for (sum, &weights) in tile.iter_mut().zip(halves(row)) {
            *sum = _mm512_add_epi16(*sum, _mm512_cvtepi8_epi16(weights));
        }
    }
    for row in removed {
        for (sum, &weights) in tile.iter_mut().zip(halves(row)) {
            *sum = _mm512_sub_epi16(*sum, _mm512_cvtepi8_epi16(weights));
        }
    }
    *vectors_mut(sums) = tile;
}

#[target_feature(enable = "avx512bw")]
pub fn weigh(sums: &Row, weights: &Row) -> i32 {
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE));
    let mut totals = zero;
    for (&sums, &weights) in vectors(sums).iter().zip(vectors(weights)) {
        let clipped = _mm512_min_epi16(_mm512_max_epi16(sums, zero), one);
        totals = _mm512_add_epi32(totals, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weights), clipped));
    }
    _mm512_reduce_add_epi32(totals)
}
