//! Thirty-two neurons at a time. A whole row fits in the registers.

use std::arch::x86_64::*;

use super::{HIDDEN_ONE, InputRow, Pairs, Row, SECOND_WIDTH, WIDTH};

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

#[inline]
fn bytes(pairs: &Pairs) -> &[__m512i; VECTORS] {
    // SAFETY: as for `vectors`.
    unsafe { &*std::ptr::from_ref(pairs).cast() }
}

#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn weigh([ours, theirs]: [&Row; 2], weights: &[Pairs; SECOND_WIDTH]) -> [i32; SECOND_WIDTH] {
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE));
    let activation = |sums| {
        let clipped = _mm512_min_epi16(_mm512_max_epi16(sums, zero), one);
        _mm512_mulhrs_epi16(_mm512_slli_epi16::<8>(clipped), clipped)
    };
    let mut totals = [zero; SECOND_WIDTH];
    for (index, (&ours, &theirs)) in vectors(ours).iter().zip(vectors(theirs)).enumerate() {
        let inputs = _mm512_or_si512(activation(ours), _mm512_slli_epi16::<8>(activation(theirs)));
        for (total, weights) in totals.iter_mut().zip(weights) {
            *total = _mm512_dpbusd_epi32(*total, inputs, bytes(weights)[index]);
        }
    }
    // Each round adds neighbouring lanes, and leaves half as many vectors.
    let evens = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    let odds = _mm512_add_epi32(evens, _mm512_set1_epi32(1));
    for left in [8, 4, 2, 1] {
        for index in 0..left {
            let lanes = |which| _mm512_permutex2var_epi32(totals[2 * index], which, totals[2 * index + 1]);
            totals[index] = _mm512_add_epi32(lanes(evens), lanes(odds));
        }
    }
    // SAFETY: the sizes are equal, and any bits make integers.
    unsafe { std::mem::transmute::<__m512i, [i32; SECOND_WIDTH]>(totals[0]) }
}
