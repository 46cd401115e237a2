//! Starts a cluster as a fork of an earlier one that had the same options.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{SystemTime, UNIX_EPOCH},
};

use coracle_controls::Snapshot;

use crate::{Builder, Cluster, Error};

/// A cluster as it started. It serves only within the second in which it was made, so no creation time is stale.
struct Template {
    options: String,
    second: u64,
    snapshot: Arc<Snapshot>,
}

static TEMPLATES: Mutex<Vec<Template>> = Mutex::new(Vec::new());

impl Builder {
    /// A cluster whose controllers have had their first turn, since a client in the process can ask at once.
    pub(super) async fn start_in_process(self: &Arc<Self>) -> Result<Cluster, Error> {
        // A seed and a fixed time are promises about this cluster's own first objects, and closures cannot be compared.
        if self.seed.is_some() || self.frozen_at.is_some() || !self.steps.is_empty() || self.exec.is_some() {
            return self.start_settled().await;
        }
        // The text has every option, also one that is added later.
        let options = format!("{:?}", Self { manifests: Vec::new(), ..Self::clone(self) });
        let second = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let find = |templates: &mut Vec<Template>| {
            templates.retain(|template| template.second == second);
            templates.iter().find(|template| template.options == options).map(|template| template.snapshot.clone())
        };
        if let Some(snapshot) = with_templates(find) {
            let cluster = self.start_fork(&snapshot).await?;
            cluster.registry().renew_namespaces().await?;
            return Ok(cluster);
        }
        let cluster = self.start_settled().await?;
        let snapshot = cluster.controls().snapshot().await?;
        with_templates(|templates| templates.push(Template { options, second, snapshot }));
        Ok(cluster)
    }

    pub(super) async fn start_settled(self: &Arc<Self>) -> Result<Cluster, Error> {
        let cluster = self.start_anew().await?;
        cluster.settle().await;
        Ok(cluster)
    }
}

fn with_templates<T>(act: impl FnOnce(&mut Vec<Template>) -> T) -> T {
    act(&mut TEMPLATES.lock().unwrap_or_else(PoisonError::into_inner))
}
