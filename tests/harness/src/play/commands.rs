//! Steps that run programs such as kubectl.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use crate::client::Endpoint;
use crate::mask::blank_age;
use crate::scenario::Scenario;
use crate::shell::{Outcome, Shell};

/// A shell with the scenario's files, and a kubeconfig for its namespace.
pub fn shell(scenario: &Scenario, endpoint: &Endpoint, programs: &Path) -> Result<Shell> {
    let shell = Shell::new(programs)?;
    shell.write(".kube/config", &endpoint.kubeconfig(&scenario.namespace()))?;
    for (name, contents) in &scenario.files {
        shell.write(name, contents)?;
    }
    Ok(shell)
}

pub fn answer(outcome: Outcome) -> Value {
    let mut body = json!({});
    for (stream, lines) in [("stdout", outcome.stdout), ("stderr", outcome.stderr)] {
        if !lines.is_empty() {
            body[stream] = lines.iter().map(|text| line(text)).collect();
        }
    }
    json!({"code": outcome.code, "body": body})
}

/// Keeps a line's indentation, but puts two spaces between its columns, whose widths follow masked values.
pub fn line(text: &str) -> Value {
    let (indentation, rest) = text.split_at(text.len() - text.trim_start().len());
    let cells: Vec<_> = rest.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).map(blank_age).collect();
    format!("{indentation}{}", cells.join("  ")).into()
}
