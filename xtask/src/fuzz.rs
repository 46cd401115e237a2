//! Runs a parser's properties under libFuzzer.

use std::{fs, process::Command};

use anyhow::{Result, ensure};

use crate::process::{cargo, executable, output};

/// Coverage needs no nightly compiler. A sanitizer would, and has nothing to find in code without `unsafe`.
const INSTRUMENTATION: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares -Copt-level=1";

/// What to fuzz, and for how long.
#[derive(clap::Args)]
pub struct Options {
    /// Names from tests/parsers, such as protobuf or selectors
    #[arg(required = true)]
    parsers: Vec<String>,
    /// How long to fuzz each
    #[arg(long, default_value_t = 10)]
    minutes: u32,
}

/// Stops at the first finding, which it leaves in `target/fuzz`.
pub fn run(options: &Options) -> Result<()> {
    // With a target named, build scripts and macros are not instrumented.
    let host = output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let mut build = cargo();
    build.args(["build", "--package", "coracle-parsers", "--features", "libfuzzer-sys", "--target", host.trim()]);
    let fuzzer = executable(build.env("RUSTFLAGS", INSTRUMENTATION))?;

    let folder = coracle_harness::repository().join("target/fuzz");
    for parser in &options.parsers {
        fs::create_dir_all(folder.join(parser))?;
        let mut fuzz = Command::new(&fuzzer);
        fuzz.current_dir(&folder).env("PARSER", parser);
        fuzz.args(["-timeout=10", &format!("-max_total_time={}", options.minutes.saturating_mul(60)), parser]);
        ensure!(fuzz.status()?.success(), "{parser} failed: the input is in {folder:?}");
    }
    Ok(())
}
