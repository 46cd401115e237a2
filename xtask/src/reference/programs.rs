//! Installs the real programs outside the repository.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use super::debian;
use crate::process::output;

/// Each conda-forge package, after one program that it brings.
const CONDA_PACKAGES: &[(&str, &str)] = &[
    ("kube-apiserver", "kubernetes-server=1.34.3"),
    ("kubectl", "kubernetes-client=1.34.3"),
    ("helm", "kubernetes-helm"),
    ("node", "nodejs>=22"),
    ("go", "go-nocgo"),
    // Of its dependency websocket-client.
    ("wsdump", "python-kubernetes"),
    ("pytest", "pytest"),
    ("maturin", "maturin"),
    ("openapi-spec-validator", "openapi-spec-validator"),
];

/// Agones' own client, for the games in the interop tests.
const AGONES_SDK: (&str, &str) = ("@google-cloud/agones-sdk", "1.61.0");

/// The installed programs: etcd, etcdctl, helm, kubectl, kube-apiserver and its siblings.
pub struct Programs {
    prefix: PathBuf,
    /// A `coracle` binary that is run in place of etcd.
    pub coracle_etcd: Option<PathBuf>,
}

impl Programs {
    /// Installs what is missing into `$K8S_REFERENCE`, by default `~/.cache/k8s-reference`.
    pub fn install() -> Result<Self> {
        let prefix = match env::var_os("K8S_REFERENCE") {
            Some(prefix) => std::path::absolute(prefix)?,
            None => env::home_dir().context("set K8S_REFERENCE or HOME")?.join(".cache/k8s-reference"),
        };
        let programs = Self { prefix, coracle_etcd: None };
        programs.install_from_conda().context("installing Kubernetes needs micromamba")?;
        if !programs.path("etcd").exists() {
            programs.install_etcd().context("installing etcd needs Debian's apt")?;
        }
        programs.install_agones_sdk().context("installing the Agones SDK needs an npm registry")?;
        Ok(programs)
    }

    /// The command that runs a program.
    pub fn command(&self, program: &str) -> Command {
        match &self.coracle_etcd {
            Some(binary) if program == "etcd" => coracle_harness::etcd::coracle(binary),
            _ => Command::new(self.path(program)),
        }
    }

    /// Puts the Go example's tests among the programs. Their first build takes minutes.
    pub fn install_examples(&self) -> Result<()> {
        let (examples, sources) = (coracle_harness::repository().join("examples"), self.prefix.join("gopath"));
        if !sources.exists() {
            eprintln!("Installing client-go into {}", sources.display());
            let fetch = ["install", "--download-only", "--no-install-recommends", "golang-k8s-client-go-dev"];
            let root = debian::unpack(&self.prefix, &fetch).context("installing client-go needs Debian's apt")?;
            fs::rename(root.path().join("usr/share/gocode"), &sources)?;
        }
        let mut go = Command::new(self.path("go"));
        go.current_dir(examples.join("go")).envs([("GO111MODULE", "off"), ("CGO_ENABLED", "0")]);
        go.env("GOPATH", sources).env("GOCACHE", self.prefix.join("go-cache"));
        // Without optimization it builds much sooner.
        output(go.args(["test", "-c", "-vet=off", "-gcflags=all=-N -l", "-o"]).arg(self.path("go-example"))).map(drop)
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

    fn install_etcd(&self) -> Result<()> {
        eprintln!("Installing etcd into {}", self.prefix.display());
        let root = debian::unpack(&self.prefix, &["download", "etcd-server", "etcd-client"])?;
        // etcd comes last, because its presence stands for both.
        for program in ["etcdctl", "etcd"] {
            fs::copy(root.path().join("usr/bin").join(program), self.path(program))?;
        }
        Ok(())
    }
}
