//! A small file system in a file, which can be filled, or lose its power.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::{NamedTempFile, TempDir};

const SIZE: u64 = 192 << 20;
/// With these, ext4 writes no file's contents unless it is asked to, or half a minute has passed.
const OPTIONS: &str = "loop,data=writeback,noauto_da_alloc,commit=600";

/// An ext4 image on a loop device. It is unmounted and removed on drop.
pub struct Volume {
    image: PathBuf,
    mount_point: PathBuf,
    _folder: TempDir,
}

impl Volume {
    /// Makes and mounts an empty volume, which takes Linux, root and `mkfs.ext4`.
    pub fn mount() -> Result<Self> {
        let folder = TempDir::new()?;
        let (image, mount_point) = (folder.path().join("image"), folder.path().join("mounted"));
        fs::create_dir(&mount_point)?;
        fs::File::create(&image)?.set_len(SIZE)?;
        let volume = Self { image, mount_point, _folder: folder };
        let mut format = Command::new("mkfs.ext4");
        format.args(["-q", "-b", "4096", "-m", "0", "-E", "lazy_itable_init=0"]).arg(&volume.image);
        run(&mut format).and_then(|()| volume.attach()).context("a loop device needs Linux, root and mkfs.ext4")?;
        Ok(volume)
    }

    pub(super) fn path(&self) -> &Path {
        &self.mount_point
    }

    /// Keeps only what has reached the device, by going on with a copy of the image that is taken while it is mounted.
    pub(super) fn cut_power(&mut self) -> Result<()> {
        let (unsynced, copy) = (self.mount_point.join("unsynced"), self.image.with_extension("copy"));
        fs::write(&unsynced, "lost")?;
        run(Command::new("cp").arg("--sparse=always").args([&self.image, &copy]))?;
        self.detach()?;
        fs::rename(copy, &self.image)?;
        self.attach()?;
        ensure!(!fs::read(unsynced).is_ok_and(|text| text == b"lost"), "the power cut kept what was not synced");
        Ok(())
    }

    /// Takes all but some of the free space, until the file is dropped.
    pub(super) fn fill(&self, spare_bytes: u64) -> Result<NamedTempFile> {
        let (mut ballast, block) = (NamedTempFile::new_in(&self.mount_point)?, vec![0; 1 << 16]);
        let error = loop {
            if let Err(error) = ballast.write_all(&block) {
                break error;
            }
        };
        ensure!(error.kind() == ErrorKind::StorageFull, error);
        let file = ballast.as_file();
        file.set_len(file.metadata()?.len().saturating_sub(spare_bytes))?;
        Ok(ballast)
    }

    fn attach(&self) -> Result<()> {
        run(Command::new("mount").args(["-o", OPTIONS]).args([&self.image, &self.mount_point]))
    }

    fn detach(&self) -> Result<()> {
        run(Command::new("umount").arg(&self.mount_point))
    }
}

impl Drop for Volume {
    fn drop(&mut self) {
        // It fails if the volume was never mounted.
        _ = self.detach();
    }
}

fn run(command: &mut Command) -> Result<()> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(())
}
