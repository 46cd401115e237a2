//! The groups and their versions, in the order that their APIServices give them.

use std::{cmp::Reverse, collections::BTreeMap};

use coracle_registry::{GroupVersion, Registry, StorageMap, aggregation::ApiService};
use coracle_schema::{split_api_version, version_rank};
use futures_util::future::join_all;
use serde_json::{Value, json};

use super::{aggregated_resources, remote, without_empty};

/// The priorities of a custom resource's group and version, which hold until it has an APIService.
const CUSTOM_PRIORITIES: (i32, i32) = (1000, 100);
/// It has no APIService, and comes first.
/// It comes last, so that kubectl takes a name such as `restores` for a user's own kind.
const OWN_GROUP: &str = "coracle.test";
const AGGREGATOR: &str = "apiregistration.k8s.io";

/// A group's versions, the preferred one first.
pub(super) struct Group<'a> {
    pub name: String,
    pub versions: Vec<Version<'a>>,
}

pub(super) struct Version<'a> {
    pub name: String,
    /// Of the group, and of the version in it.
    priorities: (i32, i32),
    source: Source<'a>,
}

enum Source<'a> {
    Local(&'a GroupVersion),
    Remote(ApiService),
}

impl<'a> Group<'a> {
    pub fn core(map: &'a StorageMap) -> Self {
        let versions = local_versions(map).filter(|(group, _)| group.is_empty()).map(|(_, version)| version);
        Self { name: String::new(), versions: versions.collect() }
    }

    /// All but the core group.
    pub fn named(map: &'a StorageMap, registry: &Registry) -> Vec<Self> {
        let mut by_name: BTreeMap<String, Vec<Version<'a>>> = BTreeMap::new();
        for (group, version) in local_versions(map).filter(|(group, _)| !group.is_empty()) {
            by_name.entry(group.into()).or_default().push(version);
        }
        for api in registry.api_services() {
            let (name, priorities) =
                (api.spec.version.clone(), (api.spec.group_priority_minimum, api.spec.version_priority));
            if api.is_remote() {
                let versions = by_name.entry(api.spec.group.clone()).or_default();
                versions.retain(|local| local.name != name);
                versions.push(Version { name, priorities, source: Source::Remote(api) });
            } else if let Some(local) =
                by_name.get_mut(&api.spec.group).into_iter().flatten().find(|local| local.name == name)
            {
                local.priorities = priorities;
            }
        }
        let mut groups: Vec<_> = by_name.into_iter().map(|(name, versions)| Self { name, versions }).collect();
        for group in &mut groups {
            group.versions.sort_by(|one, other| one.rank().cmp(&other.rank()));
        }
        groups.sort_by_key(|group| {
            let priority = group.versions.iter().map(|version| version.priorities.0).max();
            (group.name == OWN_GROUP, group.name != AGGREGATOR, Reverse(priority))
        });
        groups
    }

    pub fn plain(&self) -> Value {
        let describe = |Version { name, .. }: &Version<'_>| json!({"groupVersion": format!("{}/{name}", self.name), "version": name});
        let versions: Vec<_> = self.versions.iter().map(describe).collect();
        json!({"name": self.name, "preferredVersion": versions.first(), "versions": versions})
    }

    pub async fn aggregated(&self, registry: &Registry) -> Value {
        let versions =
            join_all(self.versions.iter().map(|version| version.aggregated(registry)).collect::<Vec<_>>()).await;
        json!({"metadata": without_empty(json!({"name": self.name}), &["name"]), "versions": versions})
    }
}

impl Version<'_> {
    fn rank(&self) -> impl Ord {
        (Reverse(self.priorities.1), version_rank(&self.name))
    }

    async fn aggregated(&self, registry: &Registry) -> Value {
        let resources = match &self.source {
            Source::Local(version) => Some(aggregated_resources(version)),
            Source::Remote(api) => remote::aggregated_resources(registry, api).await,
        };
        let freshness = if resources.is_some() { "Current" } else { "Stale" };
        without_empty(json!({"version": self.name, "resources": resources, "freshness": freshness}), &["resources"])
    }
}

fn local_versions(map: &StorageMap) -> impl Iterator<Item = (&str, Version<'_>)> {
    map.group_versions().iter().map(|local| {
        let (group, name) = split_api_version(&local.api_version);
        (group, Version { name: name.into(), priorities: CUSTOM_PRIORITIES, source: Source::Local(local) })
    })
}
