//! A second version of a built-in kind, whose rules are written for the stored one.

use std::sync::Arc;

use async_trait::async_trait;
use coracle_schema::{Kind, Object, Result, Tree, check::Check};
use serde_json::Value;

use super::{Conversion, Means, Versioning};
use crate::{Registry, Resource, Strategy, Subresource, UpdateStrategy};

/// The two directions between a version and the stored one. Neither has to set `apiVersion`.
#[derive(Clone, Copy)]
pub(crate) struct Translation {
    pub to_stored: fn(&mut Object),
    pub from_stored: fn(&mut Object),
    /// The version's own defaults.
    pub apply_defaults: fn(&mut Object),
}

impl Translation {
    /// Serves the objects of `stored` as another kind, under the same rules and in the same table.
    pub fn serve(self, kind: Kind, stored: Resource) -> Resource {
        let whole = Arc::new(Translated { translation: self, rules: stored.strategy.clone() });
        let translate = |(name, subresource)| match subresource {
            Subresource::Part(rules) => (name, Subresource::Part(Arc::new(Translated { translation: self, rules }))),
            other => (name, other),
        };
        Resource {
            versioning: Some(Versioning::new(stored.kind, whole.clone(), 0)),
            kind,
            strategy: whole,
            subresources: stored.subresources.into_iter().map(translate).collect(),
            ..stored
        }
    }

    fn stored_form(&self, object: &Value) -> Object {
        let mut object = Object::from(object.clone());
        (self.to_stored)(&mut object);
        object
    }

    fn change(&self, object: &mut Object, change: impl FnOnce(&mut Object)) {
        (self.to_stored)(object);
        change(object);
        (self.from_stored)(object);
    }
}

struct Translated<S: ?Sized> {
    translation: Translation,
    rules: Arc<S>,
}

impl<S: UpdateStrategy + ?Sized> UpdateStrategy for Translated<S> {
    fn prepare_update(&self, object: &mut Object, old: &Object) {
        self.translation.change(object, |object| self.rules.prepare_update(object, &self.translation.stored_form(old)));
    }

    fn validate_update(&self, object: &Check<'_>, old: &Object) {
        let [stored, old] = [object.value(), old].map(|object| self.translation.stored_form(object));
        self.rules.validate_update(&object.holding(&stored), &old);
    }
}

impl Strategy for Translated<dyn Strategy> {
    fn apply_defaults(&self, object: &mut Object) {
        (self.translation.apply_defaults)(object);
    }

    fn prepare_create(&self, object: &mut Object) {
        self.translation.change(object, |object| self.rules.prepare_create(object));
    }

    fn validate_create(&self, object: &Check<'_>) {
        self.rules.validate_create(&object.holding(&self.translation.stored_form(object)));
    }
}

#[async_trait]
impl Conversion for Translated<dyn Strategy> {
    async fn read(&self, objects: &mut [Object], _to: &Kind, _registry: &Registry) -> Result<()> {
        objects.iter_mut().for_each(self.translation.from_stored);
        Ok(())
    }

    async fn write(&self, object: &mut Object, stored: &Kind, _registry: &Registry) -> Result<()> {
        (self.translation.to_stored)(object);
        object.set("apiVersion", &*stored.api_version);
        self.rules.apply_defaults(object);
        Ok(())
    }

    fn means(&self) -> Means<'_> {
        Means::Translation(self.translation)
    }
}
