//! `coracle run`: what its command gets, how it ends, and what it leaves behind.

use std::{
    fs,
    io::{BufRead, BufReader, Lines, Write},
    os::unix::process::{CommandExt, ExitStatusExt},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, ExitStatus, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use coracle_harness::{Client, Endpoint};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::support::{BINARY, refusal};

const CONFIG_MAPS: &str = "/api/v1/namespaces/default/configmaps";

/// A script under `coracle run`, whose working folder is also the one for temporary files.
struct Script {
    coracle: Child,
    lines: Lines<BufReader<ChildStdout>>,
    folder: TempDir,
}

impl Script {
    fn start(flags: &[&str], script: &str) -> Result<Self> {
        let (folder, mut command) = (tempdir()?, Command::new(BINARY));
        command.arg("run").args(flags).args(["--", "sh", "-c", script]).process_group(0);
        command.current_dir(&folder).env("TMPDIR", folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut coracle = command.spawn()?;
        Ok(Self { lines: BufReader::new(coracle.stdout.take().context("no output")?).lines(), coracle, folder })
    }

    fn line(&mut self) -> Result<String> {
        Ok(self.lines.next().context("the output has ended")??)
    }

    fn client(&mut self) -> Result<Client> {
        Client::new(&Endpoint::from_kubeconfig(&PathBuf::from(self.line()?))?)
    }

    /// Every descendant holds the output open, so its end shows that none is left.
    fn finish(&mut self) -> Result<ExitStatus> {
        let status = self.coracle.wait()?;
        ensure!(self.lines.next().is_none(), "there is more output");
        Ok(status)
    }

    fn has_left_files(&self) -> Result<bool> {
        Ok(fs::read_dir(&self.folder)?.next().is_some())
    }
}

#[test]
fn each_command_has_a_cluster_of_its_own_and_passes_on_its_code() -> Result<()> {
    let start = |_| Script::start(&[], "echo $KUBECONFIG; read code; exit $code");
    let mut scripts = (0..4).map(start).collect::<Result<Vec<_>>>()?;
    for script in &mut scripts {
        script.client()?.call("POST", CONFIG_MAPS, Some(&json!({"metadata": {"name": "mine"}})))?;
    }
    for (code, mut script) in (0..).zip(scripts) {
        writeln!(script.coracle.stdin.as_mut().context("no input")?, "{code}")?;
        assert_eq!(script.finish()?.code(), Some(code));
        assert!(!script.has_left_files()?);
    }
    Ok(())
}

#[test]
fn a_signal_reaches_the_command_while_its_cluster_still_answers() -> Result<()> {
    for (name, signal) in [("INT", Signal::INT), ("TERM", Signal::TERM), ("USR1", Signal::USR1)] {
        let trap = format!("trap 'echo $KUBECONFIG; read line; exit 7' {name}; sleep 1000 & echo ready; wait");
        let mut script = Script::start(&[], &trap)?;
        script.line()?;
        kill_process(Pid::from_child(&script.coracle), signal)?;
        script.client()?.get("/readyz")?;
        assert_eq!(script.finish()?.code(), Some(7), "{name}");
        assert!(!script.has_left_files()?);
    }
    Ok(())
}

#[test]
fn a_death_by_signal_reads_as_in_a_shell() -> Result<()> {
    assert_eq!(Script::start(&[], "kill -KILL $$")?.finish()?.code(), Some(137));
    assert_eq!(Script::start(&[], "kill -INT $$")?.finish()?.signal(), Some(Signal::INT.as_raw()));
    Ok(())
}

#[cfg(target_os = "linux")]
#[test]
fn what_the_command_leaves_running_ends_with_it() -> Result<()> {
    let mut script = Script::start(&[], "sleep 1000 & setsid env -i sh -c 'echo ready; exec sleep 1000' & read line")?;
    script.line()?;
    script.finish().map(drop)
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_leaves_no_process_and_no_file() -> Result<()> {
    for kill in [kill_process, kill_process_group] {
        let mut script = Script::start(&[], "setsid sh -c 'echo ready; exec sleep 1000' & sleep 1000")?;
        script.line()?;
        kill(Pid::from_child(&script.coracle), Signal::KILL)?;
        script.finish()?;
        let began = Instant::now();
        while script.has_left_files()? {
            ensure!(began.elapsed() < Duration::from_secs(20), "the folder stays");
            std::thread::sleep(began.elapsed());
        }
    }
    Ok(())
}

#[test]
fn a_data_folder_keeps_objects_from_one_command_to_the_next() -> Result<()> {
    let data = tempdir()?;
    let flags = ["--data-dir", data.path().to_str().context("the path is not text")?];
    let start = || Script::start(&flags, "echo $KUBECONFIG; read line");
    let mut first = start()?;
    first.client()?.call("POST", CONFIG_MAPS, Some(&json!({"metadata": {"name": "kept"}})))?;
    first.finish()?;
    let mut second = start()?;
    second.client()?.get(&format!("{CONFIG_MAPS}/kept"))?;
    second.finish().map(drop)
}

#[test]
fn what_cannot_start_is_named() -> Result<()> {
    let folder = tempdir()?;
    for (program, code) in [(Path::new("no-such-program"), 127), (folder.path(), 126)] {
        let output = Command::new(BINARY).args(["run", "--"]).arg(program).output()?;
        let errors = String::from_utf8(output.stderr)?;
        assert!(errors.starts_with(&format!("coracle: cannot run {program:?}: ")), "{errors}");
        assert_eq!(output.status.code(), Some(code));
    }
    let message = refusal(folder.path(), &["run", "--apply", "missing.yaml", "--", "touch", "ran"])?;
    assert!(message.contains("missing.yaml") && !folder.path().join("ran").exists(), "{message}");
    Ok(())
}

#[test]
fn bash_completes_a_flag() -> Result<()> {
    let script = r#"eval "$("$0" completions bash)"; COMP_WORDS=(coracle run --contr); COMP_CWORD=2
        _coracle coracle --contr run; echo "${COMPREPLY[@]}""#;
    assert_eq!(Command::new("bash").args(["-c", script, BINARY]).output()?.stdout, b"--controllers\n");
    Ok(())
}
