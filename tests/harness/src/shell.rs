//! Runs outside programs in a home of their own.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::client::PATIENCE;

/// A temporary folder that is both home and working folder, with nothing of the user's environment
/// but `PATH`. Programs find only the kubeconfig that is put there.
pub struct Shell {
    home: TempDir,
    path: std::ffi::OsString,
}

impl Shell {
    /// A shell that looks for programs in this folder first.
    pub fn new(programs: &Path) -> Result<Self> {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([programs.to_owned()].into_iter().chain(env::split_paths(&inherited)))?;
        Ok(Self { home: tempfile::tempdir()?, path })
    }

    /// The folder.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Writes a file in the folder, and any folders on the way to it.
    pub fn write(&self, name: &str, contents: &str) -> Result<()> {
        let path = self.home().join(name);
        fs::create_dir_all(path.parent().context("a file needs a name")?)?;
        Ok(fs::write(path, contents)?)
    }

    /// Starts a line of bash with this as its standard input.
    pub fn start(&self, line: &str, input: &[u8]) -> Result<Job> {
        let (mut stdin, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut child = Command::new("bash")
            .args(["-o", "pipefail", "-c", line])
            .current_dir(self.home())
            .env_clear()
            .envs([("HOME", self.home()), ("TMPDIR", self.home()), ("PATH", self.path.as_ref())])
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(stderr.try_clone()?)
            .spawn()
            .context("cannot run bash")?;
        let stdout = BufReader::new(child.stdout.take().context("no standard output")?);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line)));
        Ok(Job { child, lines, stderr })
    }

    /// Runs a line that must succeed, and returns what it printed.
    pub fn output(&self, line: &str) -> Result<String> {
        let outcome = self.start(line, &[])?.finish()?;
        ensure!(outcome.code == Some(0), "`{line}` failed: {outcome:?}");
        Ok(outcome.stdout.join("\n"))
    }
}

/// A running command. Dropping it kills the command, though not the members of a pipeline.
pub struct Job {
    child: Child,
    lines: Receiver<io::Result<String>>,
    stderr: File,
}

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    /// Its exit code, unless a signal ended it.
    pub code: Option<i32>,
    /// The lines of its output that had not been read.
    pub stdout: Vec<String>,
    /// The lines of its error output.
    pub stderr: Vec<String>,
}

impl Job {
    /// Waits for a line of output. `None` is the end.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => Ok(Some(line?)),
            Err(RecvTimeoutError::Disconnected) => Ok(None),
            Err(RecvTimeoutError::Timeout) => bail!("no output for {PATIENCE:?}; errors: {:?}", self.errors()?),
        }
    }

    /// Waits for the command to end.
    pub fn finish(mut self) -> Result<Outcome> {
        let stdout = std::iter::from_fn(|| self.next_line().transpose()).collect::<Result<_>>()?;
        Ok(Outcome { code: self.child.wait()?.code(), stdout, stderr: self.errors()? })
    }

    fn errors(&mut self) -> Result<Vec<String>> {
        self.stderr.rewind()?;
        Ok(BufReader::new(&self.stderr).lines().collect::<io::Result<_>>()?)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        crate::daemon::end(&mut self.child);
    }
}
