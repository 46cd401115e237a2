//! Installs the real programs outside the repository.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::process::output;

/// Each conda-forge package, after one program that it brings.
const CONDA_PACKAGES: &[(&str, &str)] = &[
    ("kube-apiserver", "kubernetes-server=1.34.3"),
    ("kubectl", "kubernetes-client=1.34.3"),
    ("helm", "kubernetes-helm"),
    ("node", "nodejs>=22"),
    ("openapi-spec-validator", "openapi-spec-validator"),
];

/// Agones' own client, for the games in the interop tests.
const AGONES_SDK: (&str, &str) = ("@google-cloud/agones-sdk", "1.61.0");

/// Debian 13, for etcd 3.5. On the older etcd of conda-forge and Debian 12, kube-apiserver refuses
/// `sendInitialEvents` and serves lists without its cache.
const DEBIAN_RELEASE: &str = "trixie";

/// The installed programs: etcd, etcdctl, helm, kubectl, kube-apiserver and its siblings.
pub struct Programs {
    prefix: PathBuf,
}

impl Programs {
    /// Installs what is missing into `$K8S_REFERENCE`, by default `~/.cache/k8s-reference`.
    pub fn install() -> Result<Self> {
        let prefix = match env::var_os("K8S_REFERENCE") {
            Some(prefix) => std::path::absolute(prefix)?,
            None => env::home_dir().context("set K8S_REFERENCE or HOME")?.join(".cache/k8s-reference"),
        };
        let programs = Self { prefix };
        programs.install_from_conda().context("installing Kubernetes needs micromamba")?;
        if !programs.path("etcd").exists() {
            programs.install_etcd().context("installing etcd needs Debian's apt")?;
        }
        programs.install_agones_sdk().context("installing the Agones SDK needs an npm registry")?;
        Ok(programs)
    }

    /// The path of one program.
    pub fn path(&self, program: &str) -> PathBuf {
        self.folder().join(program)
    }

    /// The folder that holds them all.
    pub fn folder(&self) -> PathBuf {
        self.prefix.join("bin")
    }

    fn install_from_conda(&self) -> Result<()> {
        let missing = CONDA_PACKAGES.iter().filter(|(program, _)| !self.path(program).exists());
        let packages: Vec<_> = missing.map(|(_, package)| package).collect();
        if !packages.is_empty() {
            eprintln!("Installing {packages:?} into {}", self.prefix.display());
            let verb = if self.prefix.join("conda-meta").exists() { "install" } else { "create" };
            let mut micromamba = Command::new("micromamba");
            output(micromamba.args([verb, "-qy", "-c", "conda-forge", "-p"]).arg(&self.prefix).args(packages))?;
        }
        Ok(())
    }

    fn install_agones_sdk(&self) -> Result<()> {
        let ((package, version), folder) = (AGONES_SDK, self.prefix.join("npm"));
        if !folder.join("node_modules").join(package).exists() {
            eprintln!("Installing {package} into {}", folder.display());
            let mut npm = Command::new(self.path("node"));
            npm.arg(self.path("npm")).args(["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix"]);
            output(npm.arg(folder).arg(format!("{package}@{version}")))?;
        }
        Ok(())
    }

    /// Uses the machine's Debian mirror with a private apt state, so that its own sources stay as they are.
    fn install_etcd(&self) -> Result<()> {
        eprintln!("Installing etcd into {}", self.prefix.display());
        let scratch = tempfile::tempdir()?;
        let scratch = scratch.path();
        for folder in ["lists/partial", "cache/archives/partial", "parts"] {
            fs::create_dir_all(scratch.join(folder))?;
        }
        let keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
        let source = format!("deb [signed-by={keyring}] {} {DEBIAN_RELEASE} main\n", debian_mirror()?);
        fs::write(scratch.join("sources.list"), source)?;
        output(private_apt(scratch).arg("update"))?;
        output(private_apt(scratch).args(["download", "etcd-server", "etcd-client"]))?;
        for entry in fs::read_dir(scratch)? {
            let package = entry?.path();
            if package.extension().is_some_and(|extension| extension == "deb") {
                output(Command::new("dpkg-deb").arg("-x").arg(package).arg(scratch))?;
            }
        }
        // etcd comes last, because its presence stands for both.
        for program in ["etcdctl", "etcd"] {
            fs::copy(scratch.join("usr/bin").join(program), self.path(program))?;
        }
        Ok(())
    }
}

/// The mirror that serves the machine's own release, as opposed to its updates.
fn debian_mirror() -> Result<String> {
    let query = ["indextargets", "--no-release-info", "--format", "$(RELEASE) $(REPO_URI)", "Component: main"];
    let targets = output(Command::new("apt-get").args(query))?;
    let release = fs::read_to_string("/etc/os-release")?;
    let codename = release.lines().find_map(|line| line.strip_prefix("VERSION_CODENAME="));
    let mirror = targets.lines().filter_map(|line| line.split_once(' ')).find(|(name, _)| Some(*name) == codename);
    Ok(mirror.context("apt has no source for this release of Debian")?.1.to_owned())
}

fn private_apt(state: &Path) -> Command {
    let mut apt = Command::new("apt-get");
    apt.current_dir(state).args(["-qq", "-oAPT::Sandbox::User=root"]);
    let places = [
        ("Etc::sourcelist", "sources.list"),
        ("Etc::sourceparts", "parts"),
        ("State::lists", "lists"),
        ("Cache", "cache"),
    ];
    apt.args(places.map(|(setting, name)| format!("-oDir::{setting}={}", state.join(name).display())));
    apt
}
