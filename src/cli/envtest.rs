//! `coracle envtest`: a folder of programs that stand in for etcd and kube-apiserver.

use std::{
    env,
    fs::{self, File, Permissions},
    io::{self, Read, Write},
    os::unix::fs::PermissionsExt,
    path::{self, Path, PathBuf},
    process::ExitCode,
};

use clap::Args;
use tempfile::NamedTempFile;

use super::Outcome;

/// How each stand-in begins.
const HEAD: &str = "#!/bin/sh\n# Written by `coracle envtest`, which replaces it.\n";
const NO_KUBECTL: &str = "coracle: there is no kubectl on PATH. Tests that run it, and fabric8, need one: \
                          install it, and run `coracle envtest` again";

#[derive(Args)]
pub struct Envtest {
    /// The folder, which is made if it is missing
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Envtest {
    pub fn run(self) -> Outcome {
        // Go runs each package's tests in that package's folder.
        let folder = path::absolute(&self.folder)?;
        let coracle = quoted(&env::current_exe()?)?;
        let servers =
            ["etcd", "kube-apiserver"].map(|name| (folder.join(name), format!("exec {coracle} {name} \"$@\"")));
        if let Some((path, _)) = servers.iter().find(|(path, _)| is_foreign(path)) {
            return Err(format!("{path:?} is not a stand-in that Coracle wrote; choose another folder").into());
        }
        let kubectl = folder.join("kubectl");
        let kubectl = if is_foreign(&kubectl) { None } else { Some((kubectl, kubectl_line()?)) };
        for (path, line) in servers.into_iter().chain(kubectl) {
            write_script(&folder, &path, &line).map_err(|cause| coracle::Error::File { path, cause })?;
        }
        writeln!(io::stdout(), "{}", folder.display())?;
        Ok(ExitCode::SUCCESS)
    }
}

fn kubectl_line() -> io::Result<String> {
    let is_program =
        |path: &Path| path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0);
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut candidates = env::split_paths(&folders).map(|folder| folder.join("kubectl"));
    let Some(kubectl) = candidates.find(|path| is_program(path) && is_foreign(path)) else {
        eprintln!("{NO_KUBECTL}");
        return Ok(format!("echo {} >&2; exit 127", shell_words::quote(NO_KUBECTL)));
    };
    Ok(format!("exec {} \"$@\"", quoted(&path::absolute(kubectl)?)?))
}

/// Whether something is there that is not a stand-in.
fn is_foreign(path: &Path) -> bool {
    let mut head = [0; HEAD.len()];
    let is_own = File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok() && head == HEAD.as_bytes();
    !is_own && path.symlink_metadata().is_ok()
}

/// One rename, since another suite may be starting from the same folder.
fn write_script(folder: &Path, path: &Path, line: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    writeln!(file, "{HEAD}{line}")?;
    file.as_file().set_permissions(Permissions::from_mode(0o755))?;
    // A file that is open for writing cannot be run, so it is closed first.
    Ok(file.into_temp_path().persist(path)?)
}

fn quoted(path: &Path) -> io::Result<String> {
    let text = path.to_str().ok_or_else(|| io::Error::other(format!("{path:?} is not UTF-8; move the program")))?;
    Ok(shell_words::quote(text).into_owned())
}
