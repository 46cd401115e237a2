//! Calls a conversion webhook, and holds it to what it may change.

use std::time::Duration;

use coracle_schema::{
    Object, Tree,
    check::{check, metadata},
    codec,
    go::quote,
    model::Shape,
    status::aggregate,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Registry, definitions::REVIEW_VERSIONS, outbound::ClientConfig};

const TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) struct Webhook {
    config: ClientConfig,
    /// The `apiVersion` of the reviews that it takes.
    review_version: String,
}

impl Webhook {
    /// Reads a definition's `spec.conversion.webhook`.
    pub fn of(source: &Value) -> Option<Self> {
        let version = source.texts("conversionReviewVersions").find(|version| REVIEW_VERSIONS.contains(version))?;
        let config = ClientConfig::deserialize(source.at("clientConfig")).ok()?;
        Some(Self { config, review_version: format!("apiextensions.k8s.io/{version}") })
    }

    pub async fn convert(&self, objects: &mut [&mut Object], to: &str, registry: &Registry) -> Result<(), String> {
        let Some(first) = objects.first() else { return Ok(()) };
        let opening = format!("conversion webhook for {}, Kind={}", first.api_version(), first.kind());
        let answers = self.review(objects, to, registry).await.map_err(|why| format!("{opening} failed: {why}"))?;
        if answers.len() != objects.len() {
            return Err(format!("{opening} returned {} objects, expected {}", answers.len(), objects.len()));
        }
        for (object, answer) in objects.iter_mut().zip(answers) {
            **object = accept(answer, object, to).map_err(|why| format!("{opening} returned {why}"))?;
        }
        Ok(())
    }

    async fn review(&self, objects: &[&mut Object], to: &str, registry: &Registry) -> Result<Vec<Value>, String> {
        let uid = registry.random().uid();
        let review = json!({
            "kind": "ConversionReview", "apiVersion": self.review_version,
            "request": {"uid": uid, "desiredAPIVersion": to, "objects": objects},
            "response": {"uid": "", "convertedObjects": null, "result": {"metadata": {}}},
        });
        let destination = registry.destination(&self.config, "https", 443).map_err(|error| error.to_string())?;
        let answer = registry.client().post_json(&destination, review.to_string(), TIMEOUT).await;
        let answer = answer.map_err(|error| format!("Post {}: {error}", quote(&destination.url.to_string())))?;
        if !answer.status().is_success() {
            return Err(format!("the webhook answered {}", answer.status()));
        }
        let mut answer = codec::read_json(answer.body(), &Shape::Any(None)).map_err(|error| error.to_string())?.tree;
        let (response, result) = (answer.at("response"), answer.at("response.result"));
        // The older version of the review does not have to name itself or its request.
        let is_strict = self.review_version.ends_with("/v1");
        let [wanted, found] =
            [&review, &answer].map(|it| format!("{}, Kind={}", it.text("apiVersion"), it.text("kind")));
        match (result.text("status"), result.text("message")) {
            _ if is_strict && found != wanted => Err(format!("expected webhook response of {wanted}, got {found}")),
            _ if response.is_null() => Err("no response provided".into()),
            _ if is_strict && response.text("uid") != uid => {
                Err(format!("expected response.uid={}, got {}", quote(&uid), quote(response.text("uid"))))
            }
            ("Success", _) => Ok(answer.items_mut("response.convertedObjects").iter_mut().map(Value::take).collect()),
            (status, "") => Err(format!("response.result.status was '{status}', not 'Success'")),
            (_, message) => Err(message.into()),
        }
    }
}

/// The converted object, with the original's metadata apart from labels and annotations.
fn accept(mut converted: Value, original: &Object, to: &str) -> Result<Object, String> {
    for (path, name, wanted) in [("apiVersion", "groupVersion", to), ("kind", "kind", original.kind())] {
        let found = converted.text(path);
        if found != wanted {
            return Err(format!("invalid object at index 0: invalid {name} (expected {wanted}, received {found})"));
        }
    }
    for (path, name) in [("metadata.name", "name"), ("metadata.namespace", "namespace"), ("metadata.uid", "UID")] {
        let (wanted, found) = (original.text(path), converted.text(path));
        if found != wanted {
            return Err(format!("invalid object: must have the same {name}: {wanted} != {found}"));
        }
    }
    let mut kept = original.at("metadata").clone();
    for name in ["labels", "annotations"] {
        let map = converted.at("metadata").at(name);
        if !(map.is_null() || map.is_object() && map.entries("").all(|(_, value)| value.is_string())) {
            return Err(format!("invalid metadata: metadata.{name} must be a map of strings in converted object"));
        }
        kept.copy_from(converted.at("metadata"), name);
    }
    converted.set("metadata", kept);
    let faults = check(&converted, |converted| {
        metadata::labels(&converted.field("metadata.labels"));
        metadata::annotations(&converted.field("metadata.annotations").named("metadata.annotation"));
    });
    if faults.is_empty() { Ok(converted.into()) } else { Err(format!("invalid metadata: {}", aggregate(&faults))) }
}
