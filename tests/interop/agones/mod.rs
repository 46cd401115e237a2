//! Agones through kubectl, and real games through `coracle gameserver run`.

pub mod games;
pub mod watching;

use std::path::Path;

use anyhow::{Context, Result};
use coracle_harness::{Job, Served, Shell};
use serde_json::{Value, json};

/// A served cluster, and a shell in which kubectl, coracle and node find what they need.
struct Stage {
    shell: Shell,
    prelude: String,
    _served: Served,
}

impl Stage {
    fn new(programs: &Path) -> Result<Self> {
        let shell = Shell::new(programs)?;
        let quoted = |path: &Path| shell_words::quote(&path.to_string_lossy()).into_owned();
        let modules = quoted(&programs.join("../npm/node_modules"));
        let coracle = quoted(Path::new(env!("CARGO_BIN_EXE_coracle")).parent().context("the binary has no folder")?);
        let prelude = format!("export KUBECONFIG=kubeconfig NODE_PATH={modules} PATH={coracle}:$PATH; exec");
        Ok(Self { _served: crate::serve(shell.home(), &["--in-memory"])?, shell, prelude })
    }

    fn start(&self, command: &str) -> Result<Job> {
        self.shell.start(&format!("{} {command}", self.prelude), &[])
    }

    fn output(&self, command: &str) -> Result<String> {
        self.shell.output(&format!("{} {command}", self.prelude))
    }

    /// Returns the object as it was created.
    fn create(&self, object: &Value) -> Result<Value> {
        self.shell.write("object.json", &object.to_string())?;
        Ok(serde_json::from_str(&self.output("kubectl create -f object.json -o json")?)?)
    }

    fn wait_for(&self, object: &str, path: &str, value: &str) -> Result<()> {
        self.output(&format!("kubectl wait {object} --for=jsonpath={{{path}}}={value}")).map(drop)
    }
}

pub fn game_server(name: &str, game: &str) -> Value {
    json!({
        "apiVersion": "agones.dev/v1",
        "kind": "GameServer",
        "metadata": {"name": name, "annotations": {"coracle.test/game": game}},
        "spec": {
            "ports": [{"name": "play", "containerPort": 7654}],
            "template": {"spec": {"containers": [{"name": "game", "image": "example.com/game:1"}]}},
        },
    })
}
