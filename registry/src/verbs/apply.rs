//! Server-side apply: a patch that names all that its manager wants, and may create the object.

use coracle_schema::{
    ApiError, Dialect, Reason, Result, Tree,
    codec::{self, Decoded, yaml},
    model::Shape,
    ownership::Managers,
    patch,
};
use serde_json::Value;

use super::{
    Updated,
    commit::Current,
    owners::{Before, Draft},
    version,
};
use crate::{FieldValidation, Handler, Registry, Request};

/// What a manager wants of an object.
pub struct Configuration {
    tree: Value,
    /// The keys that its text has twice, for `fieldValidation`.
    duplicates: Option<yaml::Error>,
}

impl Configuration {
    /// Reads YAML, of which JSON is a part.
    pub fn parse(text: &[u8]) -> Result<Self> {
        // Programs send JSON, which is read much sooner as such.
        if let Ok(document) = codec::read_json(text, &Shape::Any(None))
            && document.remarks.is_empty()
            && document.tree.is_object()
        {
            return Ok(Self { tree: document.tree, duplicates: None });
        }
        let unreadable =
            |why: &dyn std::fmt::Display| ApiError::bad_request(format_args!("error decoding YAML: {why}"));
        let (tree, duplicates) = match yaml::parse_strict(text) {
            Ok(tree) => (tree, None),
            Err(strict) => (yaml::parse(text).map_err(|error| unreadable(&not_json(&error)))?, Some(strict)),
        };
        if !tree.is_object() && !tree.is_null() {
            return Err(unreadable(&format_args!(
                "error unmarshaling JSON: while decoding JSON: json: cannot unmarshal {} into Go value of type \
                 map[string]interface {{}}",
                codec::json_type(&tree),
            )));
        }
        Ok(Self { duplicates, ..Self::of(&tree)? })
    }

    /// Takes a tree from a caller in this process.
    pub fn of(tree: &Value) -> Result<Self> {
        let document = codec::read(tree, &Shape::Any(None)).map_err(ApiError::bad_request)?;
        Ok(Self { tree: document.tree, duplicates: None })
    }
}

fn not_json(error: &yaml::Error) -> String {
    format!("error converting YAML to JSON: {error}")
}

impl Registry {
    /// Applies a configuration as the request's field manager. With `force`, it takes fields from other managers.
    pub async fn apply(&self, request: &Request, config: &Configuration, force: bool) -> Result<Updated> {
        loop {
            let found = self.find(request).await?.filter(|record| !self.is_stand_in(record));
            let (record, created) = match (found, &request.endpoint.handler) {
                (Some(record), _) => {
                    let propose = |old: Before<'_>| self.applied(request, Some(old), config, force);
                    (self.try_update(request, &Current::of(record)?, propose).await?, false)
                }
                (None, Handler::Objects(resource)) => {
                    let mut draft = self.applied(request, None, config, force)?;
                    version::take_from(&mut draft.object)?;
                    let shared = resource.strategy.shared_default(&config.tree);
                    (self.try_create(request, resource, draft, shared).await?, true)
                }
                (None, _) => return Err(ApiError::not_found(request.subject())),
            };
            if let Some(record) = record {
                return Ok(Updated { record, created });
            }
        }
    }

    fn applied(
        &self,
        request: &Request,
        old: Option<Before<'_>>,
        config: &Configuration,
        force: bool,
    ) -> Result<Draft> {
        let (old, managers) = old.map(|old| (&**old.object, old.managers)).unzip();
        let is_custom_scale =
            matches!(&request.endpoint.handler, Handler::Scale(of, _) if of.kind.dialect == Dialect::Custom);
        if is_custom_scale && managers.as_ref().is_some_and(Managers::is_empty) {
            return Err(unconvertible_scale(
                "failed to create manager for existing fields: failed to convert live",
                &Value::Null,
            ));
        }
        let (object, managers) =
            self.with_writer(request, |writer| writer.apply(old, managers.unwrap_or_default(), &config.tree, force))?;
        if is_custom_scale && old.is_some_and(|old| old.at("spec") != object.at("spec") || adds_to(old, &config.tree)) {
            return Err(unconvertible_scale("failed to convert new", &config.tree));
        }
        if let Some(duplicates) =
            config.duplicates.as_ref().filter(|_| request.field_validation == FieldValidation::Strict)
        {
            return Err(ApiError::bad_request(format_args!("error strict decoding YAML: {}", not_json(duplicates))));
        }
        let remarks = config.duplicates.iter().map(ToString::to_string).collect();
        let mut object = request.accept(Decoded { object, remarks }).map_err(ApiError::bad_request)?;
        if let Some(uid) = Some(object.meta().uid()).filter(|uid| old.is_none() && !uid.is_empty()) {
            let why =
                format_args!("uid mismatch: the provided object specified uid {uid}, and no existing object was found");
            return Err(ApiError::conflict(request.subject(), why));
        }
        request.identify(&mut object)?;
        Ok(Draft { object, managers, is_applied: true })
    }
}

fn adds_to(scale: &Value, config: &Value) -> bool {
    let mut merged = scale.clone();
    patch::merge(&mut merged, config.clone()).is_err() || merged != *scale
}

/// An apply to a custom resource's Scale can share its replicas on the real server, but not change anything.
fn unconvertible_scale(opening: &str, scale: &Value) -> ApiError {
    let (namespace, name) = (scale.text("metadata.namespace"), scale.text("metadata.name"));
    let message = format_args!(
        "{opening} object ({namespace}/{name}; autoscaling/v1, Kind=Scale) to proper version: \
         request to convert CR to an invalid group/version: autoscaling/v1"
    );
    ApiError::new(Reason::Unknown, message)
}
