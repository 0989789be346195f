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

/// One number for each hidden neuron.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDTH]);

/// One input's weights. They are bytes, so that twice as many stay in the cache.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct InputRow(pub [i8; WIDTH]);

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
}

impl Vectors {
    pub fn best() -> Vectors {
        #[cfg(target_arch = "x86_64")]
        if crate::cpu::is_modern() {
            return Vectors(if std::arch::is_x86_feature_detected!("avx512bw") { Set::Avx512 } else { Set::Avx2 });
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            return Vectors(Set::Neon);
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
            Set::Neon => unsafe { neon::combine(sums, base, added, removed) },
        }
    }

    /// The total of each sum, clipped to 0..=[`HIDDEN_ONE`] and squared, times its weight. A weight
    /// is within ±127. The total wraps.
    #[inline]
    pub fn weigh(self, sums: &Row, weights: &Row) -> i32 {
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
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vector_code_equals_scalar_code() {
        let (vectors, plain) = (Vectors::best(), Vectors(Set::Scalar));
        // CI names the set, so that this cannot pass by comparing scalar code with itself.
        if let Ok(expected) = std::env::var("TOUCHMOVE_EXPECT_VECTORS") {
            assert_eq!(format!("{:?}", vectors.0), expected);
        }
        let mut random = fastrand::Rng::with_seed(4);
        let mut row = |limit: i16| Row(std::array::from_fn(|_| random.i16(-limit..=limit)));
        for (case, limit) in [1, 60, 300, 2_000, i16::MAX].into_iter().cycle().take(100).enumerate() {
            let rows: Vec<InputRow> = (0..case % 37).map(|_| InputRow(row(limit).0.map(|it| it as i8))).collect();
            let rows: Vec<&InputRow> = rows.iter().collect();
            let (added, removed) = rows.split_at(case % (rows.len() + 1));
            let (base, mut fast, mut slow) = (row(limit), row(9), row(9));
            vectors.combine(&mut fast, &base, added, removed);
            plain.combine(&mut slow, &base, added, removed);
            assert_eq!(fast, slow);
            for weights in [row(127), Row([127; WIDTH]), Row([-127; WIDTH])] {
                assert_eq!(vectors.weigh(&fast, &weights), plain.weigh(&slow, &weights));
            }
        }
    }
}
