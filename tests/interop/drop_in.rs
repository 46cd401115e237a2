//! `coracle run` at a terminal, the flags of `coracle kube-apiserver`, and the examples that need Coracle itself.

use std::path::Path;

use anyhow::Result;
use coracle_harness::{Shell, repository};

const BINARY: &str = env!("CARGO_BIN_EXE_coracle");

fn quoted(path: impl AsRef<Path>) -> String {
    shell_words::quote(&path.as_ref().to_string_lossy()).into_owned()
}

pub fn a_command_reads_the_terminal_and_hears_each_interrupt_once(programs: &Path) -> Result<()> {
    let script = quoted(repository().join("tests/interop/terminal.py"));
    let heard = Shell::new(programs)?.output(&format!("python3 {script} {}", quoted(BINARY)))?;
    assert_eq!(heard, "hello\nSIGINT\nSIGINT\n3");
    Ok(())
}

pub fn every_flag_of_the_real_server_is_known(programs: &Path) -> Result<()> {
    let shell = Shell::new(programs)?;
    let flags = shell.output("kube-apiserver --help | sed -nE 's/^ +(-., )?(--[a-z0-9-]+).*/\\2/p'")?;
    assert!(flags.lines().count() > 150, "{flags}");
    for flag in flags.lines() {
        let errors = shell.start(&format!("{} kube-apiserver {flag}", quoted(BINARY)), &[])?.finish()?.stderr.concat();
        assert!(!errors.contains("there is no flag"), "{errors}");
    }
    Ok(())
}

pub fn the_python_example_passes(programs: &Path) -> Result<()> {
    let [binary, plugin, example] =
        [BINARY.into(), repository().join("python"), repository().join("examples/python")].map(quoted);
    let pytest = format!("PYTHONPATH={plugin} python3 -B -m pytest -q -p pytest_coracle -p no:cacheprovider");
    Shell::new(programs)?.output(&format!("CORACLE_BINARY={binary} {pytest} {example}")).map(drop)
}

pub fn the_shell_example_passes(programs: &Path) -> Result<()> {
    let script = quoted(repository().join("examples/shell/rollout.sh"));
    Shell::new(programs)?.output(&format!("{} run -- {script}", quoted(BINARY))).map(drop)
}
