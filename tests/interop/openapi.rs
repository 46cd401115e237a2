//! `openapi.yaml`, as an outside validator sees it.

use std::path::Path;

use anyhow::Result;
use coracle_harness::Shell;

pub fn the_overview_is_valid(programs: &Path) -> Result<()> {
    let shell = Shell::new(programs)?;
    shell.write("openapi.yaml", include_str!("../../openapi.yaml"))?;
    assert_eq!(shell.output("openapi-spec-validator openapi.yaml")?, "openapi.yaml: OK");
    Ok(())
}
