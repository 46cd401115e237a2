//! Power cuts and full disks, on a loop device. Where none can be mounted they are reported as ignored, with why.

use std::path::Path;

use anyhow::Result;
use coracle_harness::durability::{self, Volume};
use libtest_mimic::{Completion, Trial};

const ROUNDS: u32 = 3;
const SEED: u64 = 1;

pub fn trials() -> [Trial; 2] {
    [
        trial("durability/power-cuts", |binary, volume| durability::power_cuts(binary, volume, ROUNDS, SEED)),
        trial("durability/full-disks", |binary, volume| durability::full_disks(binary, volume, ROUNDS, SEED)),
    ]
}

fn trial(name: &str, faults: fn(&Path, &mut Volume) -> Result<usize>) -> Trial {
    let run = move || match Volume::mount() {
        Ok(mut volume) => match faults(env!("CARGO_BIN_EXE_coracle").as_ref(), &mut volume) {
            Ok(_) => Ok(Completion::Completed),
            Err(error) => Err(format!("{error:#}").into()),
        },
        Err(why) => Ok(Completion::ignored_with(format_args!("{why:#}"))),
    };
    Trial::ignorable_test(name, run).with_ignored_flag(true)
}
