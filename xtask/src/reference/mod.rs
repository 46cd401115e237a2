//! The real Kubernetes programs, which Coracle is compared against.

mod control_plane;
mod debian;
mod programs;
pub mod stand_in;

use anyhow::Result;

pub use control_plane::{ControlPlane, Options};
pub use programs::Programs;
pub use stand_in::StandIn;

/// Runs a control plane for a person to try things on.
pub fn run(options: Options) -> Result<()> {
    let programs = Programs::install()?;
    let plane = ControlPlane::start(&programs, options)?;
    println!("{} was ready in {:.1?} (processes {:?})", plane.endpoint.url, plane.ready_after, plane.pids());
    println!("{} --kubeconfig {} get namespaces", programs.path("kubectl").display(), plane.kubeconfig.display());
    println!("Press Enter to stop it.");
    std::io::stdin().read_line(&mut String::new())?;
    Ok(())
}
