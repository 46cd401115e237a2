//! What processes use, as Linux reports it.

use std::fs;

use anyhow::{Context, Result};

/// Linux reports CPU time in hundredths of a second.
const MICROSECONDS_PER_TICK: f64 = 1e4;

pub fn resident_bytes(pids: &[u32]) -> Result<f64> {
    pids.iter().map(|pid| resident_bytes_in(&fs::read_to_string(format!("/proc/{pid}/status"))?)).sum()
}

/// Reads the text of a process's `status` file.
pub fn resident_bytes_in(status: &str) -> Result<f64> {
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"));
    Ok(kibibytes.context("the process has no VmRSS")?.trim().parse::<f64>()? * 1024.0)
}

pub fn cpu_microseconds(pids: &[u32]) -> Result<f64> {
    let of = |pid| {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
        // The user and system times are the 12th and 13th fields after the name.
        let times = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2);
        Ok(times.map(str::parse::<f64>).sum::<Result<f64, _>>()? * MICROSECONDS_PER_TICK)
    };
    pids.iter().map(of).sum()
}
