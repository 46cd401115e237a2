//! Debian's packages, unpacked without being installed.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::process::output;

/// Debian 13, for etcd 3.5. On the older etcd of conda-forge and Debian 12, kube-apiserver refuses
/// `sendInitialEvents` and serves lists without its cache.
const RELEASE: &str = "trixie";

/// Unpacks what an `apt-get` command fetches into a temporary folder. It uses the machine's mirror with a private apt
/// state, so that the machine's own sources stay as they are.
pub fn unpack(parent: &Path, fetch: &[&str]) -> Result<TempDir> {
    let root = tempfile::tempdir_in(parent)?;
    let scratch = root.path();
    for folder in ["lists/partial", "cache", "partial", "parts"] {
        fs::create_dir_all(scratch.join(folder))?;
    }
    let keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
    fs::write(scratch.join("sources.list"), format!("deb [signed-by={keyring}] {} {RELEASE} main\n", mirror()?))?;
    fs::write(scratch.join("status"), "")?;
    output(private_apt(scratch).arg("update"))?;
    output(private_apt(scratch).args(fetch))?;
    for entry in fs::read_dir(scratch)? {
        let package = entry?.path();
        if package.extension().is_some_and(|extension| extension == "deb") {
            output(Command::new("dpkg-deb").arg("-x").arg(package).arg(scratch))?;
        }
    }
    Ok(root)
}

/// The mirror that serves the machine's own release, as opposed to its updates.
fn mirror() -> Result<String> {
    let query = ["indextargets", "--no-release-info", "--format", "$(RELEASE) $(REPO_URI)", "Component: main"];
    let targets = output(Command::new("apt-get").args(query))?;
    let release = fs::read_to_string("/etc/os-release")?;
    let codename = release.lines().find_map(|line| line.strip_prefix("VERSION_CODENAME="));
    let mirror = targets.lines().filter_map(|line| line.split_once(' ')).find(|(name, _)| Some(*name) == codename);
    Ok(mirror.context("apt has no source for this release of Debian")?.1.to_owned())
}

fn private_apt(state: &Path) -> Command {
    let mut apt = Command::new("apt-get");
    apt.current_dir(state).args(["-qqy", "-oAPT::Sandbox::User=root"]);
    let places = [
        ("Etc::sourcelist", "sources.list"),
        ("Etc::sourceparts", "parts"),
        ("State::lists", "lists"),
        ("State::status", "status"),
        ("Cache", "cache"),
        ("Cache::archives", "."),
    ];
    apt.args(places.map(|(setting, name)| format!("-oDir::{setting}={}", state.join(name).display())));
    apt
}
