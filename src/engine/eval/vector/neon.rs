//! Eight neurons at a time.

use std::arch::aarch64::*;

use super::{HIDDEN_ONE, InputRow, Row, WIDTH};

const VECTORS: usize = WIDTH / 8;
/// Half of the registers; the rest hold weights.
const TILE: usize = 16;

#[inline]
fn vectors(row: &Row) -> &[int16x8_t; VECTORS] {
    // SAFETY: a row has this size and more than this alignment, and any bits make a vector.
    unsafe { &*std::ptr::from_ref(row).cast() }
}

#[inline]
fn vectors_mut(row: &mut Row) -> &mut [int16x8_t; VECTORS] {
    // SAFETY: as above, and any bits make a row.
    unsafe { &mut *std::ptr::from_mut(row).cast() }
}

#[inline]
fn halves(row: &InputRow) -> &[int8x8_t; VECTORS] {
    // SAFETY: as for `vectors`.
    unsafe { &*std::ptr::from_ref(row).cast() }
}

#[target_feature(enable = "neon")]
pub fn combine(sums: &mut Row, base: &Row, added: &[&InputRow], removed: &[&InputRow]) {
    for (index, sums) in vectors_mut(sums).as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
        let mut tile = vectors(base).as_chunks::<TILE>().0[index];
        for row in added {
            for (sum, &weights) in tile.iter_mut().zip(&halves(row).as_chunks::<TILE>().0[index]) {
                *sum = vaddw_s8(*sum, weights);
            }
        }
        for row in removed {
            for (sum, &weights) in tile.iter_mut().zip(&halves(row).as_chunks::<TILE>().0[index]) {
                *sum = vsubw_s8(*sum, weights);
            }
        }
        *sums = tile;
    }
}

#[target_feature(enable = "neon")]
pub fn weigh(sums: &Row, weights: &Row) -> i32 {
    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(HIDDEN_ONE));
    // Several totals, so that no multiplication waits for the one before.
    let mut totals = [[vdupq_n_s32(0); 2]; 2];
    for (sums, weights) in vectors(sums).as_chunks::<2>().0.iter().zip(vectors(weights).as_chunks::<2>().0) {
        for (([low, high], &sums), &weights) in totals.iter_mut().zip(sums).zip(weights) {
            let clipped = vminq_s16(vmaxq_s16(sums, zero), one);
            let weighted = vmulq_s16(clipped, weights);
            *low = vmlal_s16(*low, vget_low_s16(weighted), vget_low_s16(clipped));
            *high = vmlal_high_s16(*high, weighted, clipped);
        }
    }
    let [first, second] = totals.map(|[low, high]| vaddq_s32(low, high));
    vaddvq_s32(vaddq_s32(first, second))
}
