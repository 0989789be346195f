//! The plain version, for older processors and as the measure of the others.

use super::{HIDDEN_ONE, InputRow, Row};

pub fn combine(sums: &mut Row, base: &Row, added: &[&InputRow], removed: &[&InputRow]) {
    sums.clone_from(base);
    for row in added {
        sums.0.iter_mut().zip(&row.0).for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight.into()));
    }
    for row in removed {
        sums.0.iter_mut().zip(&row.0).for_each(|(sum, &weight)| *sum = sum.wrapping_sub(weight.into()));
    }
}

pub fn weigh(sums: &Row, weights: &Row) -> i32 {
    sums.0.iter().zip(&weights.0).fold(0, |total, (&sum, &weight)| {
        let clipped = sum.clamp(0, HIDDEN_ONE);
        total.wrapping_add(i32::from(clipped * weight) * i32::from(clipped))
    })
}
