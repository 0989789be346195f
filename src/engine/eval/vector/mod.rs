//! The network's arithmetic, once for each instruction set. All give exactly the same numbers.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;

/// The neurons in one side's hidden layer.
pub const WIDTH: usize = 512;
/// What stands for 1 in the hidden layer.
pub const HIDDEN_ONE: i16 = 127;

/// The neurons in the second layer.
pub const SECOND_WIDTH: usize = 16;
/// What stands for 1 once a hidden neuron has been squared.
pub const SQUARED_ONE: f32 = (HIDDEN_ONE * HIDDEN_ONE) as f32 / 128.0;

/// One number for each hidden neuron.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDTH]);

/// One input's weights. They are bytes, so that twice as many stay in the cache.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct InputRow(pub [i8; WIDTH]);

/// A byte for each hidden neuron of the mover, and beside it one for the other side's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Pairs(pub [[i8; 2]; WIDTH]);

/// A sum clipped to 0..=[`HIDDEN_ONE`] and squared. It is below 127, so two products with it fit in 16 bits.
#[inline(always)]
pub fn activation(sum: i16) -> i16 {
    let clipped = sum.clamp(0, HIDDEN_ONE);
    (clipped * clipped + 64) >> 7
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vectors(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_arch = "aarch64")]
    DotProduct,
}

impl Vectors {
    pub fn best() -> Vectors {
        #[cfg(target_arch = "x86_64")]
        if crate::cpu::is_modern() {
            use std::arch::is_x86_feature_detected as has;
            return Vectors(if has!("avx512bw") && has!("avx512vnni") { Set::Avx512 } else { Set::Avx2 });
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            return Vectors(if std::arch::is_aarch64_feature_detected!("dotprod") {
                Set::DotProduct
            } else {
                Set::Neon
            });
        }
        Vectors(Set::Scalar)
    }

    /// Sets `sums` to `base` with some rows added and others taken away. Sums wrap.
    #[inline]
    pub fn combine(self, sums: &mut Row, base: &Row, added: &[&InputRow], removed: &[&InputRow]) {
        match self.0 {
            Set::Scalar => scalar::combine(sums, base, added, removed),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `best` makes this set, after seeing that the processor has it.
            Set::Avx2 => unsafe { avx2::combine(sums, base, added, removed) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as for AVX2.
            Set::Avx512 => unsafe { avx512::combine(sums, base, added, removed) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as for AVX2.
            Set::Neon | Set::DotProduct => unsafe { neon::combine(sums, base, added, removed) },
        }
    }

    /// For each neuron of the second layer, the total of each sum's [`activation`] times its weight. The mover's sums come first.
    #[inline]
    pub fn weigh(self, sums: [&Row; 2], weights: &[Pairs; SECOND_WIDTH]) -> [i32; SECOND_WIDTH] {
        match self.0 {
            Set::Scalar => scalar::weigh(sums, weights),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `best` makes this set, after seeing that the processor has it.
            Set::Avx2 => unsafe { avx2::weigh(sums, weights) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as for AVX2.
            Set::Avx512 => unsafe { avx512::weigh(sums, weights) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as for AVX2.
            Set::Neon => unsafe { neon::weigh(sums, weights) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as for AVX2.
            Set::DotProduct => unsafe { neon::weigh_by_dot_products(sums, weights) },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The best, and those that it implies.
    fn sets() -> Vec<Set> {
        match Vectors::best().0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => vec![Set::Avx512, Set::Avx2],
            #[cfg(target_arch = "aarch64")]
            Set::DotProduct => vec![Set::DotProduct, Set::Neon],
            set => vec![set],
        }
    }

    #[test]
    fn vector_code_equals_scalar_code() {
        // CI names the set, so that this cannot pass by comparing scalar code with itself.
        if let Ok(expected) = std::env::var("TOUCHMOVE_EXPECT_VECTORS") {
            assert_eq!(format!("{:?}", Vectors::best().0), expected);
        }
        let plain = Vectors(Set::Scalar);
        let mut random = fastrand::Rng::with_seed(4);
        let mixed = std::array::from_fn(|_| Pairs(std::array::from_fn(|_| [random.i8(..), random.i8(..)])));
        let [least, most] = [i8::MIN, i8::MAX].map(|weight| std::array::from_fn(|_| Pairs([[weight; 2]; WIDTH])));
        let mut row = |limit: i16| Row(std::array::from_fn(|_| random.i16(-limit..=limit)));
        for (case, limit) in [1, 60, 300, 2_000, i16::MAX].into_iter().cycle().take(100).enumerate() {
            let rows: Vec<InputRow> = (0..case % 37).map(|_| InputRow(row(limit).0.map(|it| it as i8))).collect();
            let rows: Vec<&InputRow> = rows.iter().collect();
            let (added, removed) = rows.split_at(case % (rows.len() + 1));
            let (base, mut fast, mut slow) = (row(limit), row(9), row(9));
            plain.combine(&mut slow, &base, added, removed);
            for vectors in sets().into_iter().map(Vectors) {
                vectors.combine(&mut fast, &base, added, removed);
                assert_eq!(fast, slow);
                for weights in [&mixed, &least, &most] {
                    assert_eq!(vectors.weigh([&fast, &base], weights), plain.weigh([&slow, &base], weights));
                }
            }
        }
    }
}
