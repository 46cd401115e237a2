//! The condition that tells whether a FlowSchema's priority level exists. An API server sets it even without controllers.

use coracle_schema::{Result, Tree, go::quote, time};
use serde_json::json;

use super::API_VERSION;
use crate::{Configuration, Registry, Request};

const MANAGER: &str = "api-priority-and-fairness-config-consumer-v1";
const SCHEMAS: &str = "flowschemas";
const LEVELS: &str = "prioritylevelconfigurations";

impl Registry {
    /// Brings the condition up to date in each FlowSchema that a committed write may bear on.
    pub(crate) async fn note_dangling(&self, write: &Request, name: &str) -> Result<()> {
        let schemas = match &*write.endpoint.name {
            SCHEMAS => self.peek(API_VERSION, SCHEMAS, "", name).into_iter().collect(),
            LEVELS => self.peek_all(API_VERSION, SCHEMAS, ""),
            _ => Vec::new(),
        };
        for record in schemas {
            let schema = record.object()?;
            let level = schema.text("spec.priorityLevelConfiguration.name");
            let (status, reason, verdict) = match self.peek(API_VERSION, LEVELS, "", level) {
                Some(_) => ("False", "Found", "and it exists"),
                None => ("True", "NotFound", "but there is no such object"),
            };
            let message = format!(
                "This FlowSchema references the PriorityLevelConfiguration object named {} {verdict}",
                quote(level)
            );
            if schema.items("status.conditions").iter().any(|held| held.text("message") == message) {
                continue;
            }
            let condition = json!({
                "type": "Dangling", "status": status, "reason": reason, "message": message,
                "lastTransitionTime": time::seconds(self.clock().now()),
            });
            let config = Configuration::of(&json!({
                "apiVersion": API_VERSION, "kind": "FlowSchema", "metadata": {"name": record.name()},
                "status": {"conditions": [condition]},
            }))?;
            let mut request = self.request(API_VERSION, "flowschemas/status", "", record.name())?;
            request.field_manager = MANAGER.into();
            // The write that led here stands, even if a webhook refuses this one.
            _ = self.apply(&request, &config, true).await;
        }
        Ok(())
    }
}
