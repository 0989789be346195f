//! The network's small layers, which turn both sides' hidden neurons into a score.
//!
//! They use only additions, multiplications and comparisons in a fixed order, so every processor gets the same result.

use super::vector::{Pairs, Row, SECOND_WIDTH, SQUARED_ONE, Vectors};
use crate::cpu;

pub const THIRD_WIDTH: usize = 32;
/// What stands for 1 among the second layer's weights.
pub const WEIGHT_ONE: f32 = 64.0;
/// The slope of the rectifier below zero. It keeps a neuron from dying in training.
pub const LEAK: f32 = 0.125;

pub struct Head {
    pub second_weights: [Pairs; SECOND_WIDTH],
    pub tail: Tail,
}

/// What follows the second layer's weights.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub struct Tail {
    pub second_biases: [f32; SECOND_WIDTH],
    pub third_weights: [[f32; THIRD_WIDTH]; SECOND_WIDTH],
    pub third_biases: [f32; THIRD_WIDTH],
    pub output_weights: [f32; THIRD_WIDTH],
}

/// The rectified neurons of each layer, and the output.
#[derive(Clone, Default)]
pub struct Pass {
    #[cfg(feature = "lab")]
    pub second: [f32; SECOND_WIDTH],
    #[cfg(feature = "lab")]
    pub third: [f32; THIRD_WIDTH],
    pub output: f32,
}

impl Tail {
    pub const NUMBERS: usize = SECOND_WIDTH + (SECOND_WIDTH + 2) * THIRD_WIDTH;

    /// In the order of the fields.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let weights = self.third_weights.as_flattened_mut();
        self.second_biases.iter_mut().chain(weights).chain(&mut self.third_biases).chain(&mut self.output_weights)
    }
}

impl Head {
    /// The mover's sums come first.
    #[inline(always)]
    pub fn run(&self, vectors: Vectors, sums: [&Row; 2]) -> Pass {
        let (totals, tail) = (vectors.weigh(sums, &self.second_weights), &self.tail);
        cpu::at_best(
            #[inline(always)]
            move || {
                let rectify = |sum: f32| if sum > LEAK * sum { sum } else { LEAK * sum };
                let sums: [f32; SECOND_WIDTH] = std::array::from_fn(|neuron| {
                    totals[neuron] as f32 * (1.0 / (SQUARED_ONE * WEIGHT_ONE)) + tail.second_biases[neuron]
                });
                let second = std::array::from_fn::<_, SECOND_WIDTH, _>(|neuron| rectify(sums[neuron]));
                let mut third = tail.third_biases;
                for (input, weights) in second.iter().zip(&tail.third_weights) {
                    third.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += input * weight);
                }
                third.iter_mut().for_each(|sum| *sum = rectify(*sum));
                let mut terms: [f32; THIRD_WIDTH] =
                    std::array::from_fn(|neuron| third[neuron] * tail.output_weights[neuron]);
                for half in [16, 8, 4, 2, 1] {
                    (0..half).for_each(|index| terms[index] += terms[index + half]);
                }
                Pass {
                    #[cfg(feature = "lab")]
                    second,
                    #[cfg(feature = "lab")]
                    third,
                    // The first neuron also goes straight to the output, and the rest only correct it.
                    output: sums[0] + terms[0],
                }
            },
        )
    }
}
