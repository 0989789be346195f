//! Sixteen neurons at a time.

use std::arch::x86_64::*;

use super::{HIDDEN_ONE, InputRow, Pairs, Row, SECOND_WIDTH, WIDTH};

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

#[inline]
fn bytes(pairs: &Pairs) -> &[__m256i; VECTORS] {
    // SAFETY: as for `vectors`.
    unsafe { &*std::ptr::from_ref(pairs).cast() }
}

#[target_feature(enable = "avx2")]
pub fn weigh([ours, theirs]: [&Row; 2], weights: &[Pairs; SECOND_WIDTH]) -> [i32; SECOND_WIDTH] {
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE));
    let activation = |sums| {
        let clipped = _mm256_min_epi16(_mm256_max_epi16(sums, zero), one);
        _mm256_mulhrs_epi16(_mm256_slli_epi16::<8>(clipped), clipped)
    };
    let mut inputs = [zero; VECTORS];
    for ((inputs, &ours), &theirs) in inputs.iter_mut().zip(vectors(ours)).zip(vectors(theirs)) {
        *inputs = _mm256_or_si256(activation(ours), _mm256_slli_epi16::<8>(activation(theirs)));
    }
    let mut results = [zero; SECOND_WIDTH / 8];
    for (result, weights) in results.iter_mut().zip(weights.as_chunks::<8>().0) {
        let mut totals = [zero; 8];
        for (index, &inputs) in inputs.iter().enumerate() {
            for (total, weights) in totals.iter_mut().zip(weights) {
                let products = _mm256_maddubs_epi16(inputs, bytes(weights)[index]);
                *total = _mm256_add_epi32(*total, _mm256_madd_epi16(products, _mm256_set1_epi16(1)));
            }
        }
        let [a, b, c, d, e, f, g, h] = totals;
        let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
        let second = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
        let (low, high) =
            (_mm256_permute2x128_si256::<0x20>(first, second), _mm256_permute2x128_si256::<0x31>(first, second));
        *result = _mm256_add_epi32(low, high);
    }
    // SAFETY: the sizes are equal, and any bits make integers.
    unsafe { std::mem::transmute::<[__m256i; SECOND_WIDTH / 8], [i32; SECOND_WIDTH]>(results) }
}
