//! The folder of a kubeconfig, and the files for other clients that lie beside it.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{self, Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use coracle_api::transport::Credentials;
use coracle_schema::{Tree, codec::yaml};
use tempfile::TempDir;

use super::private_file::{self, Durability};
use crate::Error;

/// What the kubeconfig calls its cluster, its user and its context.
const NAME: &str = "coracle";
/// The first line of each file beside the kubeconfig. Readers of PEM skip it, as curl does.
const MARK: &str = "# Written by Coracle, and replaced at each start.\n";
const LOCK: &str = ".coracle.lock";
const CA: &str = "ca.crt";
const CURLRC: &str = "curlrc";
const COMPANIONS: [&str; 4] = [CA, "admin.crt", "admin.key", CURLRC];

/// A locked folder. The kubeconfig exists only while its server is ready.
pub struct Folder {
    kubeconfig: PathBuf,
    _lock: File,
    _temporary: Option<TempDir>,
}

impl Folder {
    /// A folder that is removed with its server.
    pub fn temporary() -> Result<Self, Error> {
        let folder = TempDir::with_prefix("coracle-").map_err(Error::file(std::env::temp_dir()))?;
        let mut locked = Self::of(&folder.path().join("kubeconfig"))?;
        locked._temporary = Some(folder);
        Ok(locked)
    }

    /// Locks a kubeconfig's folder, and removes the kubeconfig of an earlier server.
    pub fn of(kubeconfig: &Path) -> Result<Self, Error> {
        let kubeconfig = path::absolute(kubeconfig).map_err(Error::file(kubeconfig))?;
        let folder = kubeconfig.parent().unwrap_or(&kubeconfig);
        require_own(&kubeconfig, is_own_kubeconfig)?;
        for name in COMPANIONS {
            require_own(&folder.join(name), |content| content.starts_with(MARK.as_bytes()))?;
        }
        fs::create_dir_all(folder).map_err(Error::file(folder))?;
        let lock = File::options().append(true).create(true).open(folder.join(LOCK)).map_err(Error::file(folder))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::FolderInUse(folder.into()),
            TryLockError::Error(cause) => Error::file(folder)(cause),
        })?;
        match fs::remove_file(&kubeconfig) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::file(kubeconfig)(cause)),
            _ => Ok(Self { kubeconfig, _lock: lock, _temporary: None }),
        }
    }

    pub fn kubeconfig(&self) -> &Path {
        &self.kubeconfig
    }

    pub fn curlrc(&self) -> PathBuf {
        self.kubeconfig.with_file_name(CURLRC)
    }

    /// Writes every file, the kubeconfig last.
    pub fn publish(&self, url: &str, credentials: &Credentials) -> Result<(), Error> {
        let Credentials { ca, admin, token, .. } = credentials;
        let curlrc = curlrc(&self.kubeconfig.with_file_name(CA), token);
        for (name, text) in COMPANIONS.into_iter().zip([&ca.certificate, &admin.certificate, &admin.key, &curlrc]) {
            let content = [MARK, text].concat();
            private_file::write(&self.kubeconfig.with_file_name(name), content.as_bytes(), Durability::Volatile)?;
        }
        private_file::write(&self.kubeconfig, kubeconfig(url, credentials).as_bytes(), Durability::Volatile)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // If it stays, the next start removes it.
        _ = fs::remove_file(&self.kubeconfig);
    }
}

/// An empty file, as `mktemp` or a power cut leaves, has nothing to lose.
fn require_own(path: &Path, is_own: impl FnOnce(&[u8]) -> bool) -> Result<(), Error> {
    match private_file::read(path)? {
        Some(content) if !content.is_empty() && !is_own(&content) => Err(Error::ForeignFile(path.into())),
        _ => Ok(()),
    }
}

/// `kubectl config` drops comments when it saves, so a kubeconfig is known by its entries.
fn is_own_kubeconfig(content: &[u8]) -> bool {
    let is_own = |entries: &[serde_json::Value]| matches!(entries, [entry] if entry.text("name") == NAME);
    yaml::parse(content).is_ok_and(|config| is_own(config.items("clusters")) && is_own(config.items("users")))
}

fn kubeconfig(url: &str, credentials: &Credentials) -> String {
    let (ca, token) = (BASE64_STANDARD.encode(&credentials.ca.certificate), &credentials.token);
    yaml::to_string(&serde_json::json!({
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": NAME, "cluster": {"server": url, "certificate-authority-data": ca}}],
        "users": [{"name": NAME, "user": {"token": token}}],
        "contexts": [{"name": NAME, "context": {"cluster": NAME, "user": NAME}}],
        "current-context": NAME,
    }))
}

fn curlrc(ca: &Path, token: &str) -> String {
    let escapes = [("\\", "\\\\"), ("\"", "\\\""), ("\n", "\\n"), ("\r", "\\r")];
    let ca = escapes.iter().fold(ca.display().to_string(), |path, (plain, escaped)| path.replace(plain, escaped));
    format!("cacert = \"{ca}\"\nheader = \"Authorization: Bearer {token}\"\n")
}
