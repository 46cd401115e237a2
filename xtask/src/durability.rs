//! Kills a server, cuts its power and fills its disk, and checks that nothing acknowledged is lost.

use std::path::PathBuf;

use anyhow::{Context, Result};
use coracle_harness::durability::{self, Volume};

use crate::process::binary_or_release;

/// How many faults of each kind.
#[derive(clap::Args)]
pub struct Options {
    /// How often to kill the server
    #[arg(long, default_value_t = 500)]
    kills: u32,
    /// How often to cut its power, which takes root
    #[arg(long, default_value_t = 20)]
    power_cuts: u32,
    /// How often to fill its disk, which takes root
    #[arg(long, default_value_t = 20)]
    full_disks: u32,
    /// Chooses the writes, and after which of them each fault comes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Test this binary, instead of building one
    #[arg(long)]
    binary: Option<PathBuf>,
}

/// Prints a line for each kind of fault.
pub fn run(options: &Options) -> Result<()> {
    let Options { kills, power_cuts, full_disks, seed, .. } = *options;
    let binary = &binary_or_release(options.binary.as_deref())?;
    report(power_cuts, "power cuts", || durability::power_cuts(binary, &mut Volume::mount()?, power_cuts, seed))?;
    report(full_disks, "full disks", || durability::full_disks(binary, &Volume::mount()?, full_disks, seed))?;
    report(kills, "kills", || durability::kills(binary, kills, seed))
}

fn report(count: u32, faults: &str, inject: impl FnOnce() -> Result<usize>) -> Result<()> {
    if count > 0 {
        let writes = inject().with_context(|| format!("under {faults}"))?;
        println!("{count} {faults} lost none of {writes} acknowledged writes");
    }
    Ok(())
}
