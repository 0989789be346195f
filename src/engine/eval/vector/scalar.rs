//! The plain version, for older processors and as the measure of the others.

use super::{InputRow, Pairs, Row, SECOND_WIDTH, WIDTH, activation};

pub fn combine(sums: &mut Row, base: &Row, added: &[&InputRow], removed: &[&InputRow]) {
    sums.clone_from(base);
    for row in added {
        sums.0.iter_mut().zip(&row.0).for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight.into()));
    }
    for row in removed {
        sums.0.iter_mut().zip(&row.0).for_each(|(sum, &weight)| *sum = sum.wrapping_sub(weight.into()));
    }
}

pub fn weigh([ours, theirs]: [&Row; 2], weights: &[Pairs; SECOND_WIDTH]) -> [i32; SECOND_WIDTH] {
    let inputs: [[i16; 2]; WIDTH] = std::array::from_fn(|neuron| [ours.0[neuron], theirs.0[neuron]].map(activation));
    weights.each_ref().map(|weights| {
        let pairs = inputs.as_flattened().iter().zip(weights.0.as_flattened());
        pairs.map(|(&input, &weight)| i32::from(input) * i32::from(weight)).sum()
    })
}
