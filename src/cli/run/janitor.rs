//! A second process that cleans up after `coracle run`, which cannot do so itself if it is killed.
//!
//! It reads a pipe from `coracle run`, which closes however that ends. The last line says what there is to kill.

use std::{
    env, fs,
    io::{self, Write},
    os::unix::{ffi::OsStrExt, process::CommandExt},
    path::{Path, PathBuf},
    process::{Child, Command, ExitCode, Stdio},
};

use rustix::process::{Pid, Signal};

use super::{FOLDER_PREFIX, platform::Target};
use crate::cli::process::kill_where;

/// Not a subcommand, so that neither the help nor the completions offer it.
const ARGUMENT: &str = "--clean-up-after-run";
/// The variable by which the command's descendants are known, wherever they have gone.
const MARK: &str = "CORACLE_RUN";

pub struct Janitor {
    process: Child,
    folder: PathBuf,
}

impl Janitor {
    pub fn hire(folder: &Path) -> io::Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(ARGUMENT).arg(folder).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // It outlives whatever ends our process group, and the janitor of a `coracle run` around this one.
        command.process_group(0).env_remove(MARK);
        Ok(Self { process: command.spawn()?, folder: folder.into() })
    }

    pub fn mark<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env(MARK, &self.folder)
    }

    pub fn entrust(&mut self, Target { id, leads_group }: Target) {
        self.say(&format!("{} {leads_group}\n", id.as_raw_pid()));
    }

    /// The id of a command that has ended may be given to another process.
    pub fn entrust_nothing(&mut self) {
        self.say("\n");
    }

    /// Closes the pipe, and waits for the work to be done.
    pub fn dismiss(&mut self) {
        _ = self.process.wait();
    }

    fn say(&mut self, line: &str) {
        // If somebody has killed the janitor, the command can run all the same.
        _ = self.process.stdin.as_mut().map(|pipe| pipe.write_all(line.as_bytes()));
    }
}

/// The folder to remove, if this process is a janitor.
pub fn assignment() -> Option<PathBuf> {
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|first| first == ARGUMENT).and(arguments.next()).map(Into::into)
}

pub fn main(folder: &Path) -> ExitCode {
    let target = io::stdin().lines().map_while(Result::ok).last().and_then(|line| {
        let (id, leads_group) = line.split_once(' ')?;
        Some(Target { id: Pid::from_raw(id.parse().ok()?)?, leads_group: leads_group.parse().ok()? })
    });
    if let Some(target) = target {
        target.signal(Signal::KILL);
    }
    let mark = [MARK.as_bytes(), b"=", folder.as_os_str().as_bytes()].concat();
    let is_marked = |environment: &[u8]| environment.split(|byte| *byte == 0).any(|variable| variable == mark);
    // One of them may start another before it dies.
    let mut killed = Vec::new();
    while let found @ [_, ..] = &kill_where("environ", is_marked)[..]
        && found != killed
    {
        killed = found.to_vec();
    }
    // After an orderly end it is gone already. Its name is checked because anybody can type the argument.
    if folder.file_name().is_some_and(|name| name.as_bytes().starts_with(FOLDER_PREFIX.as_bytes())) {
        _ = fs::remove_dir_all(folder);
    }
    ExitCode::SUCCESS
}
