//! The instruction sets that there are kernels for.

/// Each token is proof that the processor has its instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    Avx512(fearless_simd::Avx512),
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    Avx2(fearless_simd::Avx2),
    #[cfg(all(feature = "std", target_arch = "aarch64"))]
    Neon(fearless_simd::Neon),
    Scalar,
}

impl Backend {
    /// Those that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        let [faster, slower] = {
            let level = fearless_simd::Level::new();
            let wide = level.as_avx512().map(Self::Avx512);
            let narrow = level.as_avx2().map(Self::Avx2);
            // AVX-512 wins on Zen 5, which has this extension, and not on Zen 4, which splits each vector in two.
            match std::is_x86_feature_detected!("avx512vp2intersect") {
                true => [wide, narrow],
                false => [narrow, wide],
            }
        };
        let backends = [
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            faster,
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            slower,
            #[cfg(all(feature = "std", target_arch = "aarch64"))]
            fearless_simd::Level::new().as_neon().map(Self::Neon),
            Some(Self::Scalar),
        ];
        backends.into_iter().flatten()
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Self::Avx512(_) => "avx512",
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Self::Avx2(_) => "avx2",
            #[cfg(all(feature = "std", target_arch = "aarch64"))]
            Self::Neon(_) => "neon",
            Self::Scalar => "scalar",
        }
    }
}
