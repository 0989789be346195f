//! The weights as training holds them: one list of unrounded numbers.
//!
//! First come rows as wide as the hidden layer: the inputs', the bias, and one for each side for each neuron of each head's
//! second layer. Then come shared rows, which are added to each king bucket's so that a rare one learns from the others.
//! The heads' tails are last.

use crate::engine::eval::head::{Tail, WEIGHT_ONE};
use crate::engine::eval::network::{HEADS, INPUTS, KING_BUCKETS, Network, PIECE_SQUARES};
use crate::engine::eval::vector::{HIDDEN_ONE, SECOND_WIDTH, WIDTH};

pub const BIAS_ROW: usize = INPUTS;
pub const SECOND_ROWS: usize = BIAS_ROW + 1;
pub const SHARED_ROWS: usize = SECOND_ROWS + HEADS * 2 * SECOND_WIDTH;
pub const TAILS: usize = (SHARED_ROWS + PIECE_SQUARES) * WIDTH;
pub const COUNT: usize = TAILS + HEADS * Tail::NUMBERS;
/// The second layer's weights must round to less than 128.
pub const LIMIT: f32 = 1.98;

const BUCKET: usize = PIECE_SQUARES * WIDTH;

/// The row of a head's first neuron. The others follow it.
pub fn second_row(head: usize, side: usize) -> usize {
    SECOND_ROWS + (2 * head + side) * SECOND_WIDTH
}

pub fn random() -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(1);
    let weight = |index: usize| match index / WIDTH {
        // The king buckets start alike.
        ..BIAS_ROW => 0.0,
        // A positive bias, so that no neuron starts dead.
        BIAS_ROW => 0.1,
        _ => 0.12 * (random.f32() - 0.5),
    };
    (0..COUNT).map(weight).collect()
}

/// Those that round to `network`.
pub fn of(network: &Network) -> Vec<f32> {
    let hidden = |weight: i16| f32::from(weight) / f32::from(HIDDEN_ONE);
    let mut weights: Vec<f32> = network.inputs.iter().flat_map(|row| row.0).map(|it| hidden(it.into())).collect();
    let mean = |index: usize| weights[index..].iter().step_by(BUCKET).sum::<f32>() / KING_BUCKETS as f32;
    let shared: Vec<f32> = (0..BUCKET).map(mean).collect();
    weights.iter_mut().zip(shared.iter().cycle()).for_each(|(own, shared)| *own -= shared);
    weights.extend(network.bias.0.map(hidden));
    for (head, side) in network.heads.iter().flat_map(|head| [(head, 0), (head, 1)]) {
        weights.extend(head.second_weights.iter().flat_map(|row| row.0).map(|pair| f32::from(pair[side]) / WEIGHT_ONE));
    }
    weights.extend(shared);
    network.heads.iter().for_each(|head| weights.extend(head.tail.clone().numbers().map(|number| *number)));
    weights
}

/// Makes the network's file.
pub fn round(weights: &[f32], bytes: &mut [u8; Network::BYTES]) {
    // Adding 1.5 × 2²³ leaves the nearest integer in the low bits, far faster than `round` does.
    let nearest = |weight: f32, one: f32| (weight * one + 12_582_912.0).to_bits();
    let rows = weights.as_chunks::<WIDTH>().0;
    let (inputs, rest) = bytes.split_at_mut(INPUTS * WIDTH);
    let mut earlier = vec![0_u8; BUCKET];
    for (bytes, own) in inputs.chunks_mut(BUCKET).zip(weights.chunks(BUCKET)) {
        for (((byte, own), shared), earlier) in
            bytes.iter_mut().zip(own).zip(&weights[SHARED_ROWS * WIDTH..]).zip(&mut earlier)
        {
            let weight = nearest((own + shared).clamp(-1.0, 1.0), HIDDEN_ONE.into()) as u8;
            (*byte, *earlier) = (weight.wrapping_sub(*earlier), weight);
        }
    }
    let mut later = Vec::with_capacity(rest.len());
    later.extend(rows[BIAS_ROW].iter().flat_map(|&bias| (nearest(bias, HIDDEN_ONE.into()) as i16).to_le_bytes()));
    for (head, tail) in weights[TAILS..].chunks(Tail::NUMBERS).enumerate() {
        for (ours, theirs) in rows[second_row(head, 0)..][..SECOND_WIDTH].iter().zip(&rows[second_row(head, 1)..]) {
            later.extend(ours.iter().zip(theirs).flat_map(|(&a, &b)| [a, b].map(|it| nearest(it, WEIGHT_ONE) as u8)));
        }
        later.extend(tail.iter().flat_map(|number| number.to_le_bytes()));
    }
    rest.copy_from_slice(&later);
}
