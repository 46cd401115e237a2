//! One stored definition, and the resources that it stands for.

use std::sync::Arc;

use coracle_schema::{ApiError, Result, Tree, model::Text, version_rank};

use super::{
    APPROVAL, Approval, CLEANUP_FINALIZER, Condition,
    manifest::{Column, Manifest, Spec, Version},
    published,
    status::{Names, Status},
};
use crate::{
    Record, Resource, ScalePaths, Versioning,
    custom::{Definition, PrinterColumn},
    key,
    kinds::client_config,
    versions::CustomConversion,
};

/// What the storage map keeps of a definition.
pub(crate) struct Installed {
    pub(super) record: Record,
    pub(super) group: String,
    pub(super) names: Names,
    /// The names of its versions, served or not.
    pub(super) versions: Vec<String>,
    pub(super) status: Status,
    pub(super) approval: Option<Condition>,
    pub(super) has_sound_bundle: bool,
    /// Whether it has been deleted, and waits for its objects to go.
    pub(super) awaits_cleanup: bool,
    /// Whether it only shows a kind that is built in.
    pub(super) is_stand_in: bool,
    generation: i64,
}

impl Installed {
    pub(super) fn read(record: Record) -> Result<Self> {
        let Manifest { metadata, spec, status } = record.view()?;
        let annotation = metadata.annotations.get(APPROVAL).map_or("", String::as_str);
        Ok(Self {
            approval: Approval::of(&spec.group, annotation).map(|(approval, message)| approval.condition(message)),
            has_sound_bundle: client_config::bundle_fault(spec.conversion.at("webhook.clientConfig")).is_none(),
            awaits_cleanup: record.is_deleting() && metadata.finalizers.iter().any(|name| name == CLEANUP_FINALIZER),
            is_stand_in: metadata.generation == 1 && metadata.annotations.contains_key(published::MARK),
            generation: metadata.generation,
            versions: spec.versions.into_iter().map(|version| version.name).collect(),
            group: spec.group,
            names: spec.names,
            status,
            record: record.clone(),
        })
    }

    /// What the keys of its objects begin with.
    pub(super) fn key_prefix(&self) -> Arc<str> {
        key::custom_prefix(&self.group, &self.names.plural).into()
    }

    /// All that decides what it serves, if it serves anything.
    pub(super) fn edition(&self) -> Option<(&str, i64, &Names)> {
        self.status.is_established().then(|| (self.record.uid(), self.generation, &self.status.accepted_names))
    }

    /// Compiles each version, the stored one first, and tells whether it is served.
    pub(super) fn resources(&self) -> Result<Vec<(Arc<Resource>, bool)>> {
        let Manifest { mut spec, .. } = self.record.view()?;
        spec.versions.sort_by_key(|version| !version.storage);
        let definitions =
            spec.versions.iter().map(|version| self.definition(&spec, version)).collect::<Result<Vec<_>>>()?;
        let kinds = definitions.iter().map(|definition| definition.kind.clone()).collect();
        let conversion = Arc::new(CustomConversion::new(kinds, &spec.conversion));
        let resource = |(version, definition): (&Version<'_>, &Definition)| {
            let stored = definitions[0].kind.clone();
            let resource = Resource {
                versioning: Some(Versioning::new(stored, conversion.clone(), self.record.revision())),
                list_kind: Some(self.status.accepted_names.list_kind.clone().into()),
                deprecation: version.deprecated.then(|| deprecation(&spec, version)),
                ..definition.resource()
            };
            (Arc::new(resource), version.served)
        };
        Ok(spec.versions.iter().zip(&definitions).map(resource).collect())
    }

    fn definition(&self, spec: &Spec<'_>, version: &Version<'_>) -> Result<Definition> {
        let (names, api_version) = (&self.status.accepted_names, format!("{}/{}", spec.group, version.name));
        let schema = serde_json::from_str(version.schema.root.map_or("", |text| text.get()));
        let texts = |texts: &[String]| texts.iter().cloned().map(Text::from).collect();
        let dotted = |path: &str| path.trim_start_matches('.').to_owned();
        Ok(Definition {
            singular: names.singular.clone().into(),
            short_names: texts(&names.short_names),
            categories: texts(&names.categories),
            // The real server takes a path that it cannot read, and shows the columns before it.
            columns: version.additional_printer_columns.iter().map_while(column).collect(),
            selectable: version.selectable_fields.iter().map(|field| dotted(&field.json_path).into()).collect(),
            status: version.subresources.status.is_some(),
            scale: version.subresources.scale.as_ref().map(|scale| ScalePaths {
                spec_replicas: dotted(&scale.spec_replicas_path),
                status_replicas: dotted(&scale.status_replicas_path),
                selector: scale.label_selector_path.as_deref().filter(|path| !path.is_empty()).map(dotted),
            }),
            ..Definition::new(
                &api_version,
                &names.kind,
                &spec.names.plural,
                spec.scope(),
                &schema.map_err(ApiError::internal)?,
                &[],
            )
            .map_err(ApiError::internal)?
        })
    }
}

fn column(source: &Column) -> Option<PrinterColumn> {
    let mut column =
        PrinterColumn::new(source.name.clone(), source.cell_type.clone(), source.json_path.clone()).ok()?;
    column.format = source.format.clone().into();
    column.description = source.description.clone().into();
    column.priority = source.priority;
    Some(column)
}

fn deprecation(spec: &Spec<'_>, version: &Version<'_>) -> String {
    let named = |version: &Version<'_>| format!("{}/{} {}", spec.group, version.name, spec.names.kind);
    let current = spec.versions.iter().filter(|other| other.served && !other.deprecated);
    let best = current.min_by_key(|other| version_rank(&other.name));
    let successor = best.filter(|best| version_rank(&best.name) < version_rank(&version.name));
    let advice = successor.map(|successor| format!("; use {}", named(successor))).unwrap_or_default();
    version.deprecation_warning.clone().unwrap_or_else(|| format!("{} is deprecated{advice}", named(version)))
}
