//! The GameServer or Fleet whose games are to be real.

use std::fmt;

use coracle_agones::names::{FLEET_LABEL, GAME, MANUAL};
use coracle_schema::{Meta, Tree, names::dns_subdomain};
use serde_json::{Value, json};

use super::{Result, client::Client};

pub enum Target {
    Server(String),
    Fleet(String),
}

impl Target {
    /// The query that selects its servers.
    pub fn servers(&self) -> String {
        match self {
            Self::Server(name) => format!("fieldSelector=metadata.name%3D{name}"),
            Self::Fleet(name) => format!("labelSelector={FLEET_LABEL}%3D{name}"),
        }
    }

    /// Turns the simulated game off, and tells whether it was on.
    pub async fn take_over(&self, client: &Client) -> Result<bool> {
        let (Self::Server(name) | Self::Fleet(name)) = self;
        if !dns_subdomain(name).is_empty() {
            return Err(format!("{name:?} is not the name of an object").into());
        }
        let object = client.get(&self.path(client)).await?;
        let server = object.at(self.server_at());
        if let policy @ ("Always" | "OnFailure") = server.text("spec.template.spec.restartPolicy") {
            return Err(
                format!("{self} has the restartPolicy {policy}, and a game is never restarted: remove it").into()
            );
        }
        let was_simulated = Meta::of(server).annotation(GAME) != Some(MANUAL);
        if was_simulated {
            eprintln!("coracle: annotating {self} with {GAME}={MANUAL}, to turn its simulated game off");
            self.annotate(client, MANUAL.into()).await?;
        }
        Ok(was_simulated)
    }

    /// Turns the simulated game on again, so that a Fleet is not left to replace silent servers for ever.
    pub async fn hand_back(&self, client: &Client) -> Result<()> {
        self.annotate(client, Value::Null).await
    }

    async fn annotate(&self, client: &Client, game: Value) -> Result<()> {
        let mut patch = Value::Null;
        patch.set(self.server_at(), json!({"metadata": {"annotations": {GAME: game}}}));
        client.patch(&self.path(client), &patch).await.map(drop)
    }

    fn path(&self, client: &Client) -> String {
        match self {
            Self::Server(name) => client.agones_path(&format!("gameservers/{name}")),
            Self::Fleet(name) => client.agones_path(&format!("fleets/{name}")),
        }
    }

    /// Where the object describes a server.
    fn server_at(&self) -> &'static str {
        if matches!(self, Self::Fleet(_)) { "spec.template" } else { "" }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Server(name) => write!(f, "the GameServer {name}"),
            Self::Fleet(name) => write!(f, "the Fleet {name}"),
        }
    }
}
