//! Eight neurons at a time.

use std::arch::aarch64::*;

use super::{HIDDEN_ONE, InputRow, Pairs, Row, SECOND_WIDTH, WIDTH};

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

#[inline]
fn bytes(pairs: &Pairs) -> &[int8x16_t; VECTORS] {
    // SAFETY: as for `vectors`.
    unsafe { &*std::ptr::from_ref(pairs).cast() }
}

#[inline]
#[target_feature(enable = "neon")]
fn activations(ours: int16x8_t, theirs: int16x8_t) -> int8x16_t {
    let activation = |sums| {
        let clipped = vminq_s16(vmaxq_s16(sums, vdupq_n_s16(0)), vdupq_n_s16(HIDDEN_ONE));
        vrshrq_n_s16::<7>(vmulq_s16(clipped, clipped))
    };
    vreinterpretq_s8_s16(vsliq_n_s16::<8>(activation(ours), activation(theirs)))
}

#[target_feature(enable = "neon")]
pub fn weigh([ours, theirs]: [&Row; 2], weights: &[Pairs; SECOND_WIDTH]) -> [i32; SECOND_WIDTH] {
    let mut totals = [vdupq_n_s32(0); SECOND_WIDTH];
    for (index, (&ours, &theirs)) in vectors(ours).iter().zip(vectors(theirs)).enumerate() {
        let inputs = activations(ours, theirs);
        for (total, weights) in totals.iter_mut().zip(weights) {
            let weights = bytes(weights)[index];
            let products = vmlal_high_s8(vmull_s8(vget_low_s8(inputs), vget_low_s8(weights)), inputs, weights);
            *total = vpadalq_s16(*total, products);
        }
    }
    totals.map(|total| vaddvq_s32(total))
}

#[target_feature(enable = "neon,dotprod")]
pub fn weigh_by_dot_products([ours, theirs]: [&Row; 2], weights: &[Pairs; SECOND_WIDTH]) -> [i32; SECOND_WIDTH] {
    let mut totals = [vdupq_n_s32(0); SECOND_WIDTH];
    for (index, (&ours, &theirs)) in vectors(ours).iter().zip(vectors(theirs)).enumerate() {
        let inputs = activations(ours, theirs);
        for (total, weights) in totals.iter_mut().zip(weights) {
            // SAFETY: it touches only these registers. Its intrinsic is not in stable Rust.
            unsafe {
                std::arch::asm!(
                    "sdot {:v}.4s, {:v}.16b, {:v}.16b",
                    inout(vreg) *total,
                    in(vreg) inputs,
                    in(vreg) bytes(weights)[index],
                    options(pure, nomem, nostack, preserves_flags)
                );
            }
        }
    }
    totals.map(|total| vaddvq_s32(total))
}
