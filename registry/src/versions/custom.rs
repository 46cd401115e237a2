//! Conversion between the versions of a CustomResourceDefinition.

use async_trait::async_trait;
use coracle_schema::{ApiError, Kind, Object, Reason, Result, Tree, structural};
use serde_json::Value;

use super::{Conversion, Means, webhook::Webhook};
use crate::Registry;

/// With no webhook, an object only gets another `apiVersion`.
pub(crate) struct CustomConversion {
    versions: Vec<Kind>,
    webhook: Option<Webhook>,
}

impl CustomConversion {
    /// From all of a definition's versions and its `spec.conversion`.
    pub fn new(versions: Vec<Kind>, conversion: &Value) -> Self {
        Self { versions, webhook: conversion.get("webhook").and_then(Webhook::of) }
    }

    /// Prunes and defaults an object by the present schema of the version that it is in.
    fn settle(&self, object: &mut Object) -> Result<()> {
        let kind = self.versions.iter().find(|kind| kind.api_version == object.api_version()).ok_or_else(|| {
            failure(format!("request to convert CR from an invalid group/version: {}", object.api_version()))
        })?;
        structural::settle(object, &structural::root(&kind.schema)).map(drop).map_err(failure)
    }

    async fn convert(&self, objects: &mut [Object], to: &Kind, registry: &Registry) -> Result<()> {
        let mut others: Vec<_> = objects.iter_mut().filter(|object| object.api_version() != to.api_version).collect();
        if let Some(webhook) = &self.webhook {
            webhook.convert(&mut others, &to.api_version, registry).await.map_err(failure)?;
        }
        for object in others {
            object.set("apiVersion", &*to.api_version);
            structural::prune(object, &structural::root(&to.schema)).map_err(failure)?;
        }
        Ok(())
    }
}

#[async_trait]
impl Conversion for CustomConversion {
    /// An object gets the defaults of the version in which it is stored, and not of the one in which it is read.
    async fn read(&self, objects: &mut [Object], to: &Kind, registry: &Registry) -> Result<()> {
        objects.iter_mut().try_for_each(|object| self.settle(object))?;
        self.convert(objects, to, registry).await
    }

    async fn write(&self, object: &mut Object, stored: &Kind, registry: &Registry) -> Result<()> {
        self.convert(std::slice::from_mut(object), stored, registry).await?;
        self.settle(object)
    }

    fn means(&self) -> Means<'_> {
        self.webhook.as_ref().map_or(Means::None, Means::Webhook)
    }
}

fn failure(message: String) -> ApiError {
    ApiError::new(Reason::Unknown, message)
}
