//! What must hold of each parser of ours, whatever it is given. Above all it does not panic.
//!
//! `cargo test` tries each on seeded mutations of its samples, and `cargo xtask fuzz` under libFuzzer.

mod languages;
mod objects;
mod spdy;

/// One parser under test.
pub struct Parser {
    /// What `cargo xtask fuzz` calls it.
    pub name: &'static str,
    /// Panics if a property does not hold for an input.
    pub check: fn(&[u8]),
    /// Good inputs to start from, and those that once failed.
    pub samples: fn() -> Vec<Vec<u8>>,
}

/// Every parser.
pub const PARSERS: &[Parser] = &[
    objects::PROTOBUF,
    objects::PATCHES,
    objects::FIELD_SETS,
    objects::YAML,
    languages::SELECTORS,
    languages::QUANTITIES,
    languages::JSONPATH,
    languages::CEL,
    spdy::STREAM_FRAMES,
];

const POD: &str = include_str!("../../../schema/src/codec/protobuf/recorded/pod.json");

fn texts(samples: &[&str]) -> Vec<Vec<u8>> {
    samples.iter().map(|sample| sample.as_bytes().into()).collect()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::PARSERS;

    /// Puts a part of one sample, or a stray byte, in place of a part of another.
    fn mutation(samples: &[Vec<u8>], random: &mut Rng) -> Vec<u8> {
        let [mut input, donor] = [(); 2].map(|()| samples[random.usize(..samples.len())].clone());
        let mut part_of = |bytes: &[u8]| {
            let start = random.usize(..=bytes.len());
            start..bytes.len().min(start + random.usize(..8))
        };
        let (cut, graft) = (part_of(&input), part_of(&donor));
        let graft = if random.bool() { donor[graft].to_vec() } else { vec![random.u8(..)] };
        input.splice(cut, graft);
        input
    }

    #[test]
    fn each_parser_keeps_its_properties_on_mutated_samples() {
        for parser in PARSERS {
            let (samples, mut random) = ((parser.samples)(), Rng::with_seed(1));
            for input in samples.iter().cloned().chain((0..500).map(|_| mutation(&samples, &mut random))) {
                let outcome = std::panic::catch_unwind(|| (parser.check)(&input));
                assert!(outcome.is_ok(), "{} failed on {}", parser.name, input.escape_ascii());
            }
        }
    }
}
