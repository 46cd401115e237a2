//! Kills, power cuts and full disks under concurrent writes, after which nothing acknowledged may be lost.

mod ledger;
mod volume;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use tempfile::TempDir;

use self::ledger::Ledger;
pub use self::volume::Volume;
use crate::{Daemon, Served};

/// The most writes that are acknowledged between one fault and the next.
const MOST_WRITES: usize = 24;

/// One data folder, and all that its servers have acknowledged.
struct Trial {
    binary: PathBuf,
    /// Holds the kubeconfig and the log, which need not be durable.
    folder: TempDir,
    data_dir: PathBuf,
    ledger: Ledger,
    token: Option<String>,
    /// How long the last start took.
    start_time: Duration,
    rng: Rng,
}

/// Kills a server so many times, as it writes or as it starts. It gives the number of writes acknowledged.
pub fn kills(binary: &Path, count: u32, seed: u64) -> Result<usize> {
    let data = TempDir::new()?;
    Trial::new(binary, data.path(), seed)?.repeat(count, |trial| {
        if trial.rng.u8(..8) == 0 {
            trial.kill_a_start()?;
        }
        trial.kill_amid_writes()
    })
}

/// As [`kills`], and each time the volume also loses whatever was not synced.
pub fn power_cuts(binary: &Path, volume: &mut Volume, count: u32, seed: u64) -> Result<usize> {
    Trial::new(binary, &volume.path().join("power-cuts"), seed)?.repeat(count, |trial| {
        trial.kill_amid_writes()?;
        volume.cut_power()
    })
}

/// Fills the volume under a server so many times. It must refuse writes, serve reads, and go on when there is room.
pub fn full_disks(binary: &Path, volume: &Volume, count: u32, seed: u64) -> Result<usize> {
    Trial::new(binary, &volume.path().join("full-disks"), seed)?.repeat(count, |trial| {
        let served = trial.start()?;
        let (before, spare_bytes) = (trial.rng.usize(..MOST_WRITES), trial.rng.u64(..1 << 20));
        let ballast = trial.ledger.write_until_refused(&served.endpoint, before, || volume.fill(spare_bytes))?;
        trial.ledger.verify(&served.endpoint).context("while the disk was full")?;
        if trial.rng.bool() {
            // It is killed while the disk is still full.
            drop(served);
            return Ok(());
        }
        drop(ballast);
        trial.ledger.write_some(&served.endpoint, MOST_WRITES).context("once there was room again")
    })
}

impl Trial {
    fn new(binary: &Path, data_dir: &Path, seed: u64) -> Result<Self> {
        let (binary, data_dir, mut rng) = (binary.into(), data_dir.into(), Rng::with_seed(seed));
        let (folder, ledger) = (TempDir::new()?, Ledger::new(&mut rng));
        Ok(Self { binary, folder, data_dir, ledger, token: None, start_time: Duration::ZERO, rng })
    }

    fn repeat(mut self, count: u32, mut fault: impl FnMut(&mut Self) -> Result<()>) -> Result<usize> {
        (1..=count).try_for_each(|round| fault(&mut self).with_context(|| format!("in round {round}")))?;
        self.start().context("after the last round")?;
        fs::remove_dir_all(&self.data_dir)?;
        Ok(self.ledger.acknowledged())
    }

    fn flags(&self) -> Result<[&str; 4]> {
        Ok(["--controllers", "none", "--data-dir", self.data_dir.to_str().context("the folder's name is not UTF-8")?])
    }

    /// Starts a server, which must hold all that earlier ones acknowledged.
    fn start(&mut self) -> Result<Served> {
        let served = Served::start(&self.binary, self.folder.path(), &self.flags()?)?;
        self.start_time = served.ready_after;
        let token = &served.endpoint.token;
        ensure!(self.token.get_or_insert_with(|| token.clone()) == token, "the credentials were lost");
        self.ledger.verify(&served.endpoint)?;
        Ok(served)
    }

    fn kill_amid_writes(&mut self) -> Result<()> {
        let Served { endpoint, daemon, .. } = self.start()?;
        let (writes, delay) = (self.rng.usize(..MOST_WRITES), Duration::from_micros(self.rng.u64(..3000)));
        self.ledger.write_until_gone(&endpoint, writes, || {
            // Otherwise every kill would come just after a commit.
            thread::sleep(delay);
            drop(daemon);
        })
    }

    fn kill_a_start(&mut self) -> Result<()> {
        let mut command = Command::new(&self.binary);
        command.current_dir(&self.folder).args(["serve", "--port", "0"]).args(self.flags()?);
        let _killed = Daemon::start(&mut command, &self.folder.path().join("killed.log"))?;
        thread::sleep(self.start_time.mul_f64(self.rng.f64()));
        Ok(())
    }
}
