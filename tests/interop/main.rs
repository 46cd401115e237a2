//! Runs outside programs against the `coracle` binary.
//!
//! A plain `cargo test` ignores these tests. `cargo xtask interop` installs the programs and runs them.

mod agones;
mod certificates;
mod controls;
mod drop_in;
mod durability;
mod etcd;
mod openapi;
mod replicas;
mod restart;
mod streams;
mod usage;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use coracle_harness::{PROGRAMS_VARIABLE, Recording, Scenario, Served, Server, play};
use libtest_mimic::{Arguments, Trial};

fn main() -> Result<ExitCode> {
    let mut trials = vec![
        trial("restart".into(), restart::objects_outlive_the_server),
        trial("drop-in/terminal".into(), drop_in::a_command_reads_the_terminal_and_hears_each_interrupt_once),
        trial("drop-in/flags".into(), drop_in::every_flag_of_the_real_server_is_known),
        trial("examples/python".into(), drop_in::the_python_example_passes),
        trial("examples/shell".into(), drop_in::the_shell_example_passes),
        trial("openapi".into(), openapi::the_overview_is_valid),
        trial("streams/web-sockets".into(), streams::over_web_sockets),
        trial("streams/spdy".into(), streams::over_spdy),
        trial("controls".into(), controls::the_documented_commands_work),
        trial("usage".into(), usage::a_chart_is_installed_measured_and_autoscaled),
        trial("etcd/etcdctl".into(), etcd::etcdctl::a_session_reads_the_same),
        trial("etcd/tls".into(), etcd::etcdctl::tls_flags_let_in_the_same_clients),
        trial("etcd/port".into(), etcd::etcdctl::a_clusters_objects_are_read_with_the_admin_certificate),
        trial("etcd/histories".into(), etcd::histories::random_calls_get_the_same_replies),
        trial("etcd/one-stream".into(), etcd::watches::one_stream_holds_many),
        trial("etcd/sizes".into(), etcd::watches::sizes_are_limited_and_fragmented),
        trial("etcd/expiry".into(), etcd::watches::a_lease_expires),
        trial("etcd/kube-apiserver".into(), etcd::kube_apiserver_gives_its_recorded_answers),
        trial("agones/watching".into(), agones::watching::a_creation_a_deleted_server_and_a_deleted_pod),
        trial("agones/every-call".into(), agones::games::agones_own_client_makes_every_call),
        trial("agones/fleet".into(), agones::games::a_fleet_of_three_is_allocated_played_and_replenished),
        trial("agones/exits".into(), agones::games::a_games_end_moves_its_server),
        trial("agones/interrupt".into(), agones::games::an_interrupt_leaves_no_process_behind),
    ];
    trials.extend(replicas::trials().into_iter().chain(durability::trials()));
    for (name, path) in Scenario::find("tests/interop")? {
        trials.push(trial(name, move |programs| replay(&path, programs)));
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

/// A test that is given the folder of the outside programs.
fn trial(name: String, test: impl FnOnce(&Path) -> Result<()> + Send + 'static) -> Trial {
    let run = || test(env::var_os(PROGRAMS_VARIABLE).context("run this with `cargo xtask interop`")?.as_ref());
    Trial::test(name, || run().map_err(|error| format!("{error:#}").into())).with_ignored_flag(true)
}

fn serve(folder: &Path, flags: &[&str]) -> Result<Served> {
    Served::start(env!("CARGO_BIN_EXE_coracle").as_ref(), folder, flags)
}

fn replay(path: &Path, programs: &Path) -> Result<()> {
    let scenario = Scenario::load(path)?;
    let recorded = Recording::load(&scenario)?;
    let folder = tempfile::tempdir()?;
    let (controllers, nodes) = (if scenario.controllers { "all" } else { "none" }, scenario.nodes.to_string());
    let served = serve(folder.path(), &["--in-memory", "--controllers", controllers, "--nodes", &nodes])?;
    recorded.check(&play(&scenario, Server { endpoint: &served.endpoint, programs: Some(programs), compact: None })?)
}
