//! The strategy that every custom resource has. Only its definition differs.

use std::{
    collections::BTreeSet,
    sync::{Arc, OnceLock},
};

use coracle_cel::rules::Validator;
use coracle_schema::{
    Kind, Object, Scope, Tree,
    check::{Check, FieldError, Problem, check, metadata},
    go::{self, quote},
    model::Schema,
    names, structural,
};
use serde_json::Value;

use super::Definition;
use crate::{ScalePaths, Strategy, UpdateStrategy};

#[derive(Clone)]
pub(super) struct CustomStrategy {
    kind: Kind,
    /// The schema's CEL rules, which the first write compiles.
    rules: Arc<OnceLock<Option<Validator>>>,
    scope: Scope,
    has_status: bool,
    scale: Option<ScalePaths>,
}

impl CustomStrategy {
    pub(super) fn of(definition: &Definition) -> Self {
        Self {
            kind: definition.kind.clone(),
            rules: Arc::default(),
            scope: definition.scope,
            has_status: definition.status,
            scale: definition.scale.clone(),
        }
    }

    fn schema(&self) -> Schema {
        structural::root(&self.kind.schema)
    }

    /// If the object claims another kind or version, that is reported, and nothing else is worth checking.
    fn is_own_kind(&self, object: &Check<'_>) -> bool {
        let before = object.fault_count();
        for (name, wanted) in [("kind", &self.kind.name), ("apiVersion", &self.kind.api_version)] {
            object.field(name).must(object.text(name) == wanted, format_args!("must be {wanted}"));
        }
        object.fault_count() == before
    }

    fn validate_content(&self, object: &Check<'_>, old: Option<&Value>) {
        object.report_below(structural::validate(object, old, &self.schema()));
        if let Some(paths) = &self.scale {
            replicas(object, &paths.spec_replicas);
        }
        self.validate_scale_status(object);
    }

    fn validate_scale_status(&self, object: &Check<'_>) {
        let Some(paths) = &self.scale else { return };
        replicas(object, &paths.status_replicas);
        if let Some(path) = &paths.selector {
            scale_field(object, path, "string", "".into());
        }
    }

    fn validate_rules(&self, object: &Check<'_>, old: Option<&Value>) {
        if let Some(rules) = self.rules.get_or_init(|| Validator::new(&self.schema())) {
            rules.validate(object, old);
        }
    }

    /// An object that already has an item twice is not checked for it again.
    fn validate_lists(&self, object: &Check<'_>, old: Option<&Value>) {
        let faults = |object| check(object, |object| structural::validate_list_identities(object, &self.schema()));
        let found = faults(object.value());
        if !found.is_empty() && old.is_none_or(|old| faults(old).is_empty()) {
            object.report_below(found);
        }
    }
}

impl Strategy for CustomStrategy {
    fn prepare_create(&self, object: &mut Object) {
        if self.has_status {
            object.remove("status");
            // The real server fills in defaults again as it reads. Nothing that has passed this once can fail it.
            let root = self.schema();
            if structural::member(&root, "status").is_some_and(|status| status.default.is_some()) {
                _ = structural::settle(object, &root);
            }
        }
    }

    fn validate_create(&self, object: &Check<'_>) {
        if self.is_own_kind(object) {
            metadata::validate(object, self.scope, names::dns_subdomain);
            self.validate_content(object, None);
            structural::validate_embedded_resources(object, &self.schema());
            self.validate_lists(object, None);
            self.validate_rules(object, None);
        }
    }

    fn create_warnings(&self, object: &Object) -> Vec<String> {
        self.update_warnings(object, &Object::default())
    }
}

impl UpdateStrategy for CustomStrategy {
    fn prepare_update(&self, object: &mut Object, old: &Object) {
        if self.has_status {
            object.copy_from(old, "status");
        }
    }

    fn validate_update(&self, object: &Check<'_>, old: &Object) {
        if self.is_own_kind(object) {
            metadata::validate_update(object, old);
            self.validate_content(object, Some(old));
            structural::validate_embedded_resources(object, &self.schema());
            self.validate_lists(object, Some(old));
            self.validate_rules(object, Some(old));
        }
    }

    fn update_warnings(&self, object: &Object, old: &Object) -> Vec<String> {
        let is_standard =
            |name| [metadata::ORPHAN_FINALIZER, metadata::FOREGROUND_FINALIZER, "kubernetes"].contains(&name);
        let [now, before] = [object, old].map(|object| -> BTreeSet<_> {
            object.meta().finalizers().filter(|name| !name.contains('/') && !is_standard(*name)).collect()
        });
        let warning = |name: &&str| {
            let path = if name.contains('.') { " including a path (/)" } else { "" };
            format!(
                "metadata.finalizers: {}: prefer a domain-qualified finalizer name{path} \
                 to avoid accidental conflicts with other finalizer writers",
                quote(name)
            )
        };
        now.difference(&before).map(warning).collect()
    }
}

/// The `status` subresource, which changes nothing else.
pub(super) struct StatusStrategy(pub(super) CustomStrategy);

impl UpdateStrategy for StatusStrategy {
    fn prepare_update(&self, object: &mut Object, old: &Object) {
        // The `null` that an apply can leave is refused only in place of a status.
        let status = object.remove("status").filter(|status| !status.is_null() || old.has("status"));
        object.clone_from(old);
        match status {
            Some(status) => object.set("status", status),
            None => drop(object.remove("status")),
        }
    }

    fn validate_update(&self, object: &Check<'_>, old: &Object) {
        let root = self.0.schema();
        if let Some((status, schema)) = object.get("status").zip(structural::member(&root, "status")) {
            object.field("status").report_below(structural::validate(status, old.get("status"), schema));
        }
        self.0.validate_scale_status(object);
        self.0.validate_lists(object, Some(old));
        self.0.validate_rules(object, Some(old));
    }
}

fn replicas(object: &Check<'_>, path: &str) {
    let detail = match scale_field(object, path, "int64", 0.into()).and_then(Value::as_i64) {
        Some(..0) => "should be a non-negative integer",
        Some(count) if count > i32::MAX.into() => "should be less than or equal to 2147483647",
        _ => return,
    };
    object.report(FieldError::invalid(format!(".{path}"), object.int(path), detail));
}

/// The value that a Scale would show, if it is there and has the Go type that is wanted.
fn scale_field<'a>(object: &Check<'a>, path: &str, wanted: &str, zero: Value) -> Option<&'a Value> {
    let (mut value, mut wanted) = (object.value(), wanted);
    for step in path.split('.') {
        let Value::Object(members) = Some(value).filter(|value| !value.is_null())? else {
            wanted = "map[string]interface{}";
            break;
        };
        value = members.get(step)?;
    }
    let found = match value {
        Value::String(_) => "string",
        Value::Number(number) if number.is_i64() => "int64",
        Value::Number(_) => "float64",
        Value::Array(_) => "[]interface {}",
        Value::Object(_) => "map[string]interface {}",
        Value::Bool(_) => "bool",
        Value::Null => "<nil>",
    };
    if found != wanted {
        let shown = go::value(value);
        let detail = format_args!(".{path} accessor error: {shown} is of the type {found}, expected {wanted}");
        object.report(FieldError::new(Problem::Invalid, format!(".{path}"), detail).showing(&zero));
    }
    Some(value).filter(|_| found == wanted)
}
