//! The network's loss and its gradient.
//!
//! The forward pass runs the engine's own code on rounded weights, so training sees the
//! network as it will be played.

use arrayvec::ArrayVec;

use super::sample::Sample;
use super::weights::{BIAS_ROW, SECOND_ROWS, SHARED_ROWS, TAILS, second_row};
use crate::cpu;
use crate::engine::eval::head::{LEAK, Pass, THIRD_WIDTH, Tail};
use crate::engine::eval::network::{self, HEADS, INPUTS, Network, OUTPUT_CENTIPAWNS};
use crate::engine::eval::vector::{HIDDEN_ONE, InputRow, Row, SECOND_WIDTH, Vectors, WIDTH};

/// The backward pass takes this many neurons of this many samples at a time, to stay in the cache.
const STRIP: usize = 64;
const GROUP: usize = 8192;
/// So many samples with one head add to its gradient together.
const RUN: usize = 16;

/// The loss is the squared error of the expected score, on these scales in centipawns and with these
/// weights. The second keeps some interest in positions that are won.
const SCALES: [(f32, f32); 2] = [(150.0, 1.0), (600.0, 0.25)];

/// Samples with the same key use the same rows, so they are best trained on together.
pub fn locality(sample: &Sample) -> [u8; 3] {
    let [ours, theirs] = sample.perspectives().map(|it| it.index() as u8 / 4);
    [ours, theirs, network::head_for(sample.piece_count()) as u8]
}

/// One sample on its way through the network. Each pair has the mover first.
struct Forward {
    sums: [Row; 2],
    inputs: [ArrayVec<u16, 32>; 2],
    head: usize,
    pass: Pass,
    loss: f32,
    /// Of the loss, by the output.
    slope: f32,
}

/// What the large layers need to know of a sample on its way back, besides its sums.
struct Backward {
    inputs: [ArrayVec<u16, 32>; 2],
    head: usize,
    /// Of the loss, by the second layer's sums.
    second_slopes: [f32; SECOND_WIDTH],
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Strip([f32; STRIP]);

/// One thread's share of a gradient.
pub struct Gradient {
    /// By strip, then by row.
    strips: Vec<Vec<Strip>>,
    tails: [Tail; HEADS],
    group: Vec<Backward>,
    /// The group's, by strip and then by sample.
    sums: [Vec<[[i16; STRIP]; 2]>; WIDTH / STRIP],
}

impl Default for Gradient {
    fn default() -> Gradient {
        Gradient {
            strips: vec![vec![Strip([0.0; STRIP]); SHARED_ROWS]; WIDTH / STRIP],
            tails: Default::default(),
            group: Vec::new(),
            sums: Default::default(),
        }
    }
}

/// The summed loss of `samples`.
pub fn loss(network: &Network, samples: &[Sample]) -> f64 {
    samples.iter().map(|sample| f64::from(Forward::of(network, sample).loss)).sum()
}

impl Gradient {
    /// Adds the gradient for `samples`, and returns their summed loss. `network` is `weights` rounded.
    pub fn add(&mut self, network: &Network, weights: &[f32], samples: &[Sample]) -> f64 {
        let second_layer = weights[SECOND_ROWS * WIDTH..SHARED_ROWS * WIDTH].as_chunks().0;
        let strip_of = |strip: usize| second_layer[strip..].iter().step_by(WIDTH / STRIP).copied().map(Strip).collect();
        let second_layer: Vec<Vec<Strip>> = (0..WIDTH / STRIP).map(strip_of).collect();
        let mut loss = 0.0;
        for samples in samples.chunks(GROUP) {
            for sample in samples {
                let forward = Forward::of(network, sample);
                loss += f64::from(forward.loss);
                for (strip, sums) in self.sums.iter_mut().enumerate() {
                    sums.push([0, 1].map(|side| forward.sums[side].0.as_chunks().0[strip]));
                }
                let head = forward.head;
                let second_slopes = forward.back_through_tail(&network.heads[head].tail, &mut self.tails[head]);
                self.group.push(Backward { inputs: forward.inputs, head, second_slopes });
            }
            for ((rows, sums), second_layer) in self.strips.iter_mut().zip(&mut self.sums).zip(&second_layer) {
                let mut done = 0;
                for run in self.group.chunk_by(|a, b| a.head == b.head).flat_map(|same| same.chunks(RUN)) {
                    cpu::at_best(
                        #[inline(always)]
                        || back_through_strip(run, &sums[done..], second_layer, rows),
                    );
                    done += run.len();
                }
                sums.clear();
            }
            self.group.clear();
        }
        loss
    }

    /// Moves what has been added into `total`, which is in the order of the weights.
    pub fn drain_into(&mut self, total: &mut [f32]) {
        let (total, tails) = total.split_at_mut(TAILS);
        let (rows, shared) = total.as_chunks_mut::<STRIP>().0.split_at_mut(SHARED_ROWS * WIDTH / STRIP);
        for (index, total) in rows.iter_mut().enumerate() {
            let (row, strip) = (index / (WIDTH / STRIP), index % (WIDTH / STRIP));
            let part = std::mem::replace(&mut self.strips[strip][row].0, [0.0; STRIP]);
            add(total, &part);
            if row < INPUTS {
                add(&mut shared[index % shared.len()], &part);
            }
        }
        let parts = self.tails.iter_mut().flat_map(Tail::numbers);
        tails.iter_mut().zip(parts).for_each(|(total, part)| *total += std::mem::take(part));
    }
}

impl Forward {
    #[inline(always)]
    fn of(network: &Network, sample: &Sample) -> Forward {
        let pieces: ArrayVec<_, 32> = sample.pieces().collect();
        let vectors = Vectors::best();
        let inputs: [ArrayVec<u16, 32>; 2] = sample
            .perspectives()
            .map(|perspective| pieces.iter().map(|&(square, piece)| perspective.input(square, piece) as u16).collect());
        let mut sums = [Row([0; WIDTH]), Row([0; WIDTH])];
        for (sums, inputs) in sums.iter_mut().zip(&inputs) {
            let rows: ArrayVec<&InputRow, 32> =
                inputs.iter().map(|&input| &network.inputs[usize::from(input)]).collect();
            vectors.combine(sums, &network.bias, &rows, &[]);
        }
        let head = network::head_for(pieces.len());
        let pass = network.heads[head].run(vectors, sums.each_ref());
        let centipawns = pass.output * OUTPUT_CENTIPAWNS;

        let (mut loss, mut slope) = (0.0, 0.0);
        for (scale, weight) in SCALES {
            let [said, wanted] = [centipawns, sample.centipawns().into()].map(|x| 1.0 / (1.0 + (-x / scale).exp()));
            loss += weight * (said - wanted).powi(2);
            slope += weight * 2.0 * (said - wanted) * said * (1.0 - said) * OUTPUT_CENTIPAWNS / scale;
        }
        Forward { sums, inputs, head, pass, loss, slope }
    }

    /// Returns the slopes of the loss by the second layer's sums.
    fn back_through_tail(&self, tail: &Tail, gradient: &mut Tail) -> [f32; SECOND_WIDTH] {
        let mut second_slopes = [0.0; SECOND_WIDTH];
        let Pass { second, third, .. } = &self.pass;
        let passed = |rectified: f32| if rectified > 0.0 { 1.0 } else { LEAK };
        let third_slopes: [f32; THIRD_WIDTH] =
            std::array::from_fn(|neuron| self.slope * tail.output_weights[neuron] * passed(third[neuron]));
        add_times(&mut gradient.output_weights, third, self.slope);
        add(&mut gradient.third_biases, &third_slopes);
        for (neuron, weights) in tail.third_weights.iter().enumerate() {
            add_times(&mut gradient.third_weights[neuron], &third_slopes, second[neuron]);
            let mut terms: [f32; THIRD_WIDTH] = std::array::from_fn(|index| weights[index] * third_slopes[index]);
            for half in [16, 8, 4, 2, 1] {
                (0..half).for_each(|index| terms[index] += terms[index + half]);
            }
            second_slopes[neuron] = terms[0] * passed(second[neuron]);
        }
        second_slopes[0] += self.slope;
        add(&mut gradient.second_biases, &second_slopes);
        second_slopes
    }
}

/// Plain loops with no branch, which the compiler turns into vector code. The samples in `run` share a head.
#[inline(always)]
fn back_through_strip(run: &[Backward], sums: &[[[i16; STRIP]; 2]], second_layer: &[Strip], rows: &mut [Strip]) {
    for side in 0..2 {
        let first = second_row(run[0].head, side);
        let weights = &second_layer[first - SECOND_ROWS..][..SECOND_WIDTH];
        let mut squares = ArrayVec::<Strip, RUN>::new();
        for (sample, sums) in run.iter().zip(sums) {
            let mut by_sum = [0.0; STRIP];
            for (weights, &slope) in weights.iter().zip(&sample.second_slopes) {
                add_times(&mut by_sum, &weights.0, slope);
            }
            let (sums, mut squared) = (&sums[side], [0.0; STRIP]);
            for neuron in 0..STRIP {
                let sum = i32::from(sums[neuron]);
                let clipped = sum.max(0).min(HIDDEN_ONE.into()) as f32 * (1.0 / f32::from(HIDDEN_ONE));
                squared[neuron] = clipped * clipped;
                by_sum[neuron] *= clipped * (2 * i32::from(sum < HIDDEN_ONE.into())) as f32;
            }
            squares.push(Strip(squared));
            add(&mut rows[BIAS_ROW].0, &by_sum);
            for &input in &sample.inputs[side] {
                add(&mut rows[usize::from(input)].0, &by_sum);
            }
        }
        for (neuron, row) in rows[first..][..SECOND_WIDTH].iter_mut().enumerate() {
            let mut total = row.0;
            for (sample, squared) in run.iter().zip(&squares) {
                add_times(&mut total, &squared.0, sample.second_slopes[neuron]);
            }
            row.0 = total;
        }
    }
}

#[inline(always)]
fn add<const N: usize>(total: &mut [f32; N], part: &[f32; N]) {
    add_times(total, part, 1.0);
}

#[inline(always)]
fn add_times<const N: usize>(total: &mut [f32; N], part: &[f32; N], factor: f32) {
    let mut sum = *total;
    for (sum, part) in sum.iter_mut().zip(part) {
        *sum += factor * part;
    }
    *total = sum;
}
