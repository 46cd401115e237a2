//! libFuzzer's entry, for the parser that `$PARSER` names. `cargo xtask fuzz` builds and runs it.

#![no_main]

use std::{env, fs, path::PathBuf, sync::LazyLock};

use coracle_parsers::{PARSERS, Parser};

static PARSER: LazyLock<&Parser> = LazyLock::new(|| {
    let name = env::var("PARSER").unwrap_or_default();
    let names = || PARSERS.iter().map(|parser| parser.name).collect::<Vec<_>>();
    PARSERS.iter().find(|parser| parser.name == name).unwrap_or_else(|| panic!("{name:?} is none of {:?}", names()))
});

fn seed_corpus() {
    let corpus = PathBuf::from(env::args_os().next_back().expect("the last argument is the corpus"));
    for (number, sample) in (PARSER.samples)().into_iter().enumerate() {
        fs::write(corpus.join(format!("sample-{number}")), sample).expect("the corpus can be written to");
    }
}

libfuzzer_sys::fuzz_target!(init: seed_corpus(), |input: &[u8]| (PARSER.check)(input));
