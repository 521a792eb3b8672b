//! The settings of every property test.

use proptest::test_runner::{Config, RngSeed};

/// A quick run from a fixed seed. `NUMGAME_SEED` picks another seed, and `NUMGAME_SCALE` multiplies
/// the number of cases, for a long run.
pub fn seeded(cases: u32) -> Config {
    let setting = |name: &str| std::env::var(name).map_or(1, |text| text.parse().expect(name));
    Config {
        cases: cases * setting("NUMGAME_SCALE"),
        rng_seed: RngSeed::Fixed(setting("NUMGAME_SEED").into()),
        failure_persistence: None,
        max_shrink_time: 20_000,
        max_global_rejects: u32::MAX,
        ..Config::default()
    }
}
