//! The network's loss and its gradient.
//!
//! The forward pass runs the engine's own integer code on rounded weights, so training sees the
//! network as it will be played.

use arrayvec::ArrayVec;

use super::sample::Sample;
use crate::cpu;
use crate::engine::eval::network::{self, INPUTS, Network, OUTPUT_CENTIPAWNS, OUTPUT_ONE, OUTPUTS, PIECE_SQUARES};
use crate::engine::eval::vector::{HIDDEN_ONE, InputRow, Row, Vectors, WIDTH};

/// The weights in training, in order: rows for the inputs, the bias and the outputs, and the outputs' biases. Then come
/// shared rows, which are added to each king bucket's so that a rare one learns from the others.
pub const WEIGHTS: usize = SHARED + PIECE_SQUARES * WIDTH;
const SHARED: usize = ROWS * WIDTH + OUTPUTS;
pub const BIAS_ROW: usize = INPUTS;
const OUTPUT_ROWS: usize = INPUTS + 1;
const ROWS: usize = OUTPUT_ROWS + 2 * OUTPUTS;

/// The backward pass takes this many neurons of this many samples at a time, to stay in the cache.
const STRIP: usize = 64;
const GROUP: usize = 256;

/// The loss is the squared error of the expected score, on these scales in centipawns and with these
/// weights. The second keeps some interest in positions that are won.
const SCALES: [(f32, f32); 2] = [(150.0, 1.0), (600.0, 0.25)];

/// Makes the network's file.
pub fn round(weights: &[f32], bytes: &mut [u8; Network::BYTES]) {
    // Adding 1.5 × 2²³ leaves the nearest integer in the low bits, far faster than `round` does.
    let nearest = |weight: f32, one: i32| (weight * one as f32 + 12_582_912.0).to_bits();
    let (inputs, rest) = bytes.split_at_mut(INPUTS * WIDTH);
    for (bytes, own) in inputs.chunks_mut(PIECE_SQUARES * WIDTH).zip(weights.chunks(PIECE_SQUARES * WIDTH)) {
        for ((byte, own), shared) in bytes.iter_mut().zip(own).zip(&weights[SHARED..]) {
            *byte = nearest((own + shared).clamp(-1.0, 1.0), HIDDEN_ONE.into()) as u8;
        }
    }
    for (bytes, index) in rest.as_chunks_mut().0.iter_mut().zip(INPUTS * WIDTH..) {
        let one = match index / WIDTH {
            BIAS_ROW => HIDDEN_ONE.into(),
            ROWS => OUTPUT_CENTIPAWNS,
            _ => OUTPUT_ONE,
        };
        *bytes = (nearest(weights[index], one) as i16).to_le_bytes();
    }
}

/// Samples with the same key use the same rows, so they are best trained on together.
pub fn locality(sample: &Sample) -> [usize; 2] {
    sample.perspectives().map(|it| it.index() / 4)
}

/// One sample on its way through the network. Each pair has the mover first.
#[derive(Clone)]
struct Activations {
    sums: [Row; 2],
    inputs: [ArrayVec<u16, 32>; 2],
    output: usize,
    /// Of the loss, by the output.
    slope: f32,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Strip([f32; STRIP]);

/// One thread's share of a gradient.
pub struct Gradient {
    /// By strip, then by row.
    strips: Vec<Vec<Strip>>,
    output_biases: [f32; OUTPUTS],
    activations: Vec<Activations>,
}

impl Default for Gradient {
    fn default() -> Gradient {
        let sums = [Row([0; WIDTH]), Row([0; WIDTH])];
        Gradient {
            strips: vec![vec![Strip([0.0; STRIP]); ROWS]; WIDTH / STRIP],
            output_biases: [0.0; OUTPUTS],
            activations: vec![Activations { sums, inputs: Default::default(), output: 0, slope: 0.0 }; GROUP],
        }
    }
}

impl Gradient {
    /// The summed loss of `samples`.
    pub fn loss(&mut self, network: &Network, samples: &[Sample]) -> f64 {
        samples.iter().map(|sample| f64::from(self.activations[0].forward(network, sample))).sum()
    }

    /// Adds the gradient for `samples`, and returns their summed loss.
    pub fn add(&mut self, network: &Network, samples: &[Sample]) -> f64 {
        let mut loss = 0.0;
        for group in samples.chunks(GROUP) {
            let activations = &mut self.activations[..group.len()];
            for (activation, sample) in activations.iter_mut().zip(group) {
                loss += f64::from(activation.forward(network, sample));
                self.output_biases[activation.output] += activation.slope;
            }
            for (strip, rows) in self.strips.iter_mut().enumerate() {
                cpu::at_best(
                    #[inline(always)]
                    || {
                        for activation in activations.iter() {
                            activation.backward(network, strip, rows);
                        }
                    },
                );
            }
        }
        loss
    }

    /// Moves what has been added into `total`, which is in the order of the weights.
    pub fn drain_into(&mut self, total: &mut [f32]) {
        let (total, shared) = total.split_at_mut(SHARED);
        let (rows, biases) = total.as_chunks_mut::<STRIP>();
        let shared = shared.as_chunks_mut::<STRIP>().0;
        for (index, total) in rows.iter_mut().enumerate() {
            let (row, strip) = (index / (WIDTH / STRIP), index % (WIDTH / STRIP));
            let part = std::mem::replace(&mut self.strips[strip][row].0, [0.0; STRIP]);
            add(total, &part);
            if row < INPUTS {
                add(&mut shared[index % shared.len()], &part);
            }
        }
        biases.iter_mut().zip(&mut self.output_biases).for_each(|(total, part)| *total += std::mem::take(part));
    }
}

impl Activations {
    /// Returns the loss.
    fn forward(&mut self, network: &Network, sample: &Sample) -> f32 {
        let pieces: ArrayVec<_, 32> = sample.pieces().collect();
        let vectors = Vectors::best();
        self.output = network::output_for(pieces.len());
        let mut total = 0.0;
        for (side, perspective) in sample.perspectives().into_iter().enumerate() {
            let (inputs, sums) = (&mut self.inputs[side], &mut self.sums[side]);
            *inputs = pieces.iter().map(|&(square, piece)| perspective.input(square, piece) as u16).collect();
            let rows: ArrayVec<&InputRow, 32> =
                inputs.iter().map(|&input| &network.inputs[usize::from(input)]).collect();
            vectors.combine(sums, &network.bias, &rows, &[]);
            total += vectors.weigh(sums, &network.outputs[self.output][side]) as f32;
        }
        let per_unit = OUTPUT_CENTIPAWNS as f32;
        let centipawns = total * per_unit / (f32::from(HIDDEN_ONE).powi(2) * OUTPUT_ONE as f32)
            + f32::from(network.output_biases[self.output]);

        let mut loss = 0.0;
        self.slope = 0.0;
        for (scale, weight) in SCALES {
            let [said, wanted] = [centipawns, sample.centipawns().into()].map(|x| 1.0 / (1.0 + (-x / scale).exp()));
            loss += weight * (said - wanted).powi(2);
            self.slope += weight * 2.0 * (said - wanted) * said * (1.0 - said) * per_unit / scale;
        }
        loss
    }

    #[inline(always)]
    fn backward(&self, network: &Network, strip: usize, rows: &mut [Strip]) {
        for side in 0..2 {
            let sums = &self.sums[side].0.as_chunks::<STRIP>().0[strip];
            let weights = &network.outputs[self.output][side].0.as_chunks::<STRIP>().0[strip];
            let (slope, per_one) = (self.slope, 1.0 / f32::from(HIDDEN_ONE));
            // Plain loops with no branch, which the compiler turns into vector code.
            let (mut by_weight, mut by_sum) = ([0.0; STRIP], [0.0; STRIP]);
            for neuron in 0..STRIP {
                let sum = i32::from(sums[neuron]);
                let clipped = sum.max(0).min(HIDDEN_ONE.into()) as f32 * per_one;
                let weight = (i32::from(weights[neuron]) * i32::from(sum < HIDDEN_ONE.into())) as f32;
                by_weight[neuron] = slope * clipped * clipped;
                by_sum[neuron] = slope * (2.0 / OUTPUT_ONE as f32) * clipped * weight;
            }
            add(&mut rows[OUTPUT_ROWS + 2 * self.output + side].0, &by_weight);
            add(&mut rows[BIAS_ROW].0, &by_sum);
            for &input in &self.inputs[side] {
                add(&mut rows[usize::from(input)].0, &by_sum);
            }
        }
    }
}

#[inline(always)]
fn add(total: &mut [f32; STRIP], part: &[f32; STRIP]) {
    for (total, part) in total.iter_mut().zip(part) {
        *total += part;
    }
}
