//! The storage map: every endpoint that a cluster serves, such as `pods` and `pods/status`.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use coracle_schema::{Dialect, Kind, Scope, Subject, Tree, catalogue, model::Text, split_api_version, version_rank};

use crate::{
    Action, ActionResource, Column, Connect, ObjectKey, Resource, ResourceName, ScalePaths, Subresource, Table,
    UpdateStrategy, View, custom::Definition, definitions::Installed, key,
};

/// What a request asks for, as discovery and authorization name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the verb that it is named for")]
pub enum Verb {
    Create,
    Delete,
    DeleteCollection,
    Get,
    List,
    Patch,
    Update,
    Watch,
}

impl Verb {
    /// The verb in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Create => "create",
            Self::Delete => "delete",
            Self::DeleteCollection => "deletecollection",
            Self::Get => "get",
            Self::List => "list",
            Self::Patch => "patch",
            Self::Update => "update",
            Self::Watch => "watch",
        }
    }
}

/// One entry of the storage map.
pub struct Endpoint {
    /// The group and version in its URL.
    pub api_version: Text,
    /// Its name, such as `pods` or `pods/status`.
    pub name: String,
    /// Whether its URL has a namespace.
    pub scope: Scope,
    /// The kind that it takes and gives.
    pub kind: Kind,
    /// What kubectl takes for short.
    pub short_names: Vec<Text>,
    /// What serves it.
    pub handler: Handler,
    pub(crate) key_prefix: String,
}

/// What serves an endpoint.
pub enum Handler {
    /// The generic verbs, on a resource's objects.
    Objects(Arc<Resource>),
    /// Get, update and patch, under a subresource's rules.
    Part(Arc<Resource>, Arc<dyn UpdateStrategy>),
    /// Get, update and patch, through a Scale.
    Scale(Arc<Resource>, ScalePaths),
    /// A create that stores nothing.
    Action(Arc<dyn Action>),
    /// A conversation about one of a resource's objects.
    Connect(Arc<Resource>, Arc<dyn Connect>),
    /// Get and list, of what is worked out from another resource's objects.
    View(Arc<dyn View>),
}

impl Endpoint {
    /// The group in its URL.
    pub fn group(&self) -> &str {
        split_api_version(&self.api_version).0
    }

    /// The resource, without the subresource.
    pub fn plural(&self) -> &str {
        self.name.split_once('/').map_or(&self.name, |(plural, _)| plural)
    }

    /// The subresource, if it is one.
    pub fn subresource(&self) -> Option<&str> {
        self.name.split_once('/').map(|(_, subresource)| subresource)
    }

    /// Whether it is a Pod's log, which the real server counts as a plain read and not as a connection.
    pub fn is_log(&self) -> bool {
        self.name == "pods/log"
    }

    /// The stored resource behind it, if there is one.
    pub fn resource(&self) -> Option<&Arc<Resource>> {
        match &self.handler {
            Handler::Objects(resource)
            | Handler::Part(resource, _)
            | Handler::Scale(resource, _)
            | Handler::Connect(resource, _) => Some(resource),
            Handler::Action(_) | Handler::View(_) => None,
        }
    }

    /// The verbs that it has.
    pub fn verbs(&self) -> &'static [Verb] {
        use Verb::{Create, Delete, DeleteCollection, Get, List, Patch, Update, Watch};
        match &self.handler {
            Handler::Objects(resource) if resource.habits.fixed_objects.is_some() => &[Get, List],
            Handler::Objects(resource) if resource.habits.no_delete_collection => {
                &[Create, Delete, Get, List, Patch, Update, Watch]
            }
            Handler::Objects(_) => &[Create, Delete, DeleteCollection, Get, List, Patch, Update, Watch],
            Handler::Part(_, strategy) => strategy.verbs(),
            Handler::Scale(..) => &[Get, Patch, Update],
            Handler::Action(_) => &[Create],
            Handler::View(_) => &[Get, List],
            Handler::Connect(_, connect) => connect.verbs(),
        }
    }

    /// How its objects are shown as a Table.
    pub fn table(&self) -> &Table {
        static PLAIN: LazyLock<Table> = LazyLock::new(Table::default);
        static REPLICAS: LazyLock<Table> = LazyLock::new(|| scale_table("string"));
        static CUSTOM_REPLICAS: LazyLock<Table> = LazyLock::new(|| scale_table("date"));
        match &self.handler {
            Handler::Objects(resource) | Handler::Part(resource, _) => &resource.table,
            Handler::Scale(resource, _) if resource.kind.dialect == Dialect::Custom => &CUSTOM_REPLICAS,
            Handler::Scale(..) => &REPLICAS,
            Handler::Action(_) | Handler::Connect(..) | Handler::View(_) => &PLAIN,
        }
    }

    /// One of its objects, as errors name it.
    pub fn subject<'a>(&'a self, name: &'a str) -> Subject<'a> {
        Subject { group: self.group(), kind: self.plural(), name }
    }

    /// The endpoint of one of its subresources.
    fn below(&self, resource: &Arc<Resource>, name: &str, subresource: Subresource) -> Self {
        let (kind, handler) = match subresource {
            Subresource::Part(strategy) => (resource.kind.clone(), Handler::Part(resource.clone(), strategy)),
            Subresource::Scale(paths) => (SCALE.clone(), Handler::Scale(resource.clone(), paths)),
            Subresource::Action(kind, action) => (kind, Handler::Action(action)),
            Subresource::Connect(kind, connect) => (kind, Handler::Connect(resource.clone(), connect)),
        };
        Self {
            api_version: self.api_version.clone(),
            name: format!("{}/{name}", self.name),
            scope: self.scope,
            kind,
            short_names: Vec::new(),
            handler,
            key_prefix: self.key_prefix.clone(),
        }
    }
}

fn scale_table(age_type: &'static str) -> Table {
    let age = Column::new("Age", age_type, |row| row.since(row.object.text("metadata.creationTimestamp")));
    let count = |name, path| Column::new(name, "integer", move |row| row.object.int(path));
    Table::new([Column::name(), count("Desired", "spec.replicas"), count("Available", "status.replicas"), age])
}

/// The endpoints of one version of one group.
#[derive(Clone)]
pub struct GroupVersion {
    /// The group and version, such as `apps/v1`.
    pub api_version: Text,
    /// The endpoints by name.
    pub endpoints: BTreeMap<String, Arc<Endpoint>>,
    is_custom: bool,
}

impl GroupVersion {
    /// Where it comes in discovery. Built-in versions have no rank, and come first.
    fn rank(&self) -> Option<impl Ord> {
        let (group, version) = split_api_version(&self.api_version);
        self.is_custom.then(|| (group, version_rank(version)))
    }
}

/// Every endpoint of a cluster. Built-in groups and versions keep the order in which they were added.
/// Custom ones follow, by name and by preference.
#[derive(Clone, Default)]
pub struct StorageMap {
    versions: Vec<Arc<GroupVersion>>,
    /// For each prefix of keys, the first endpoint that was added for it.
    by_key_prefix: BTreeMap<Arc<str>, Arc<Endpoint>>,
    /// The stored CustomResourceDefinitions that it follows, by the prefix of their objects' keys.
    pub(crate) definitions: BTreeMap<Arc<str>, Arc<Installed>>,
    /// For each prefix that a stored definition serves, the built-in endpoints that it has replaced.
    displaced: BTreeMap<Arc<str>, Vec<Arc<Endpoint>>>,
    published: Vec<fn() -> &'static [Definition]>,
}

impl StorageMap {
    /// Serves a resource and its subresources.
    pub fn insert(&mut self, resource: Resource) {
        Self::endpoints_of(&Arc::new(resource)).into_iter().for_each(|endpoint| self.add(endpoint));
    }

    /// Serves all that another map does.
    pub fn include(&mut self, other: &Self) {
        other.endpoints().for_each(|endpoint| self.add(endpoint.clone()));
    }

    /// Stops serving one version of one group.
    pub fn remove_version(&mut self, api_version: &str) {
        self.versions.retain(|version| version.api_version != api_version);
        self.by_key_prefix.clear();
        for endpoint in self.endpoints().cloned().collect::<Vec<_>>() {
            self.add(endpoint);
        }
    }

    /// Shows kinds that have been inserted as CustomResourceDefinitions too, which a user's own may then replace.
    pub fn publish(&mut self, definitions: fn() -> &'static [Definition]) {
        self.published.push(definitions);
    }

    pub(crate) fn published(&self) -> impl Iterator<Item = &'static Definition> {
        self.published.iter().flat_map(|definitions| definitions())
    }

    /// Serves the versions of a stored definition. The first is the one that is stored, which need not be served.
    pub(crate) fn serve_defined(&mut self, prefix: &Arc<str>, versions: Vec<(Arc<Resource>, bool)>, may_replace: bool) {
        if self.by_key_prefix.contains_key(prefix) && !may_replace {
            return;
        }
        let displaced = self.take(prefix);
        self.displaced.insert(prefix.clone(), displaced);
        for (resource, is_served) in versions {
            let endpoints = Self::endpoints_of(&resource);
            self.by_key_prefix.entry(prefix.clone()).or_insert_with(|| endpoints[0].clone());
            if is_served && self.endpoint(&resource.kind.api_version, &resource.plural).is_none() {
                endpoints.into_iter().for_each(|endpoint| self.add(endpoint));
            }
        }
    }

    /// Undoes [`serve_defined`](Self::serve_defined).
    pub(crate) fn withdraw_defined(&mut self, prefix: &str) {
        if let Some(displaced) = self.displaced.remove(prefix) {
            self.take(prefix);
            displaced.into_iter().for_each(|endpoint| self.add(endpoint));
        }
    }

    /// Takes out every endpoint of one stored resource.
    fn take(&mut self, prefix: &str) -> Vec<Arc<Endpoint>> {
        let Some(stored) = self.by_key_prefix.remove(prefix) else { return Vec::new() };
        let mut taken = Vec::new();
        let in_group = |version: &&mut Arc<GroupVersion>| split_api_version(&version.api_version).0 == stored.group();
        for version in self.versions.iter_mut().filter(in_group) {
            let endpoints = &mut Arc::make_mut(version).endpoints;
            taken.extend(endpoints.values().filter(|endpoint| endpoint.key_prefix == prefix).cloned());
            endpoints.retain(|_, endpoint| endpoint.key_prefix != prefix);
        }
        self.versions.retain(|version| !version.endpoints.is_empty());
        taken
    }

    /// A resource's own endpoint, and then its subresources'.
    fn endpoints_of(resource: &Arc<Resource>) -> Vec<Arc<Endpoint>> {
        let own = Endpoint {
            api_version: resource.kind.api_version.clone(),
            name: resource.plural.to_string(),
            scope: resource.scope,
            kind: resource.kind.clone(),
            short_names: resource.short_names.clone(),
            handler: Handler::Objects(resource.clone()),
            key_prefix: key::resource_prefix(&resource.kind, &resource.plural),
        };
        let below: Vec<_> = resource
            .subresources
            .iter()
            .map(|(name, subresource)| own.below(resource, name, subresource.clone()))
            .collect();
        [own].into_iter().chain(below).map(Arc::new).collect()
    }

    /// Gives a resource that is served one more subresource.
    pub fn insert_subresource(&mut self, of: ResourceName, name: &str, subresource: Subresource) {
        if let Some(own) = self.endpoint(of.api_version, of.plural).cloned()
            && let Some(resource) = own.resource()
        {
            self.add(Arc::new(own.below(resource, name, subresource)));
        }
    }

    /// Serves a view, under the name that its source has.
    pub fn insert_view(&mut self, kind: Kind, scope: Scope, view: impl View) {
        self.add(Arc::new(Endpoint {
            api_version: kind.api_version.clone(),
            name: view.source().plural.into(),
            scope,
            key_prefix: key::resource_prefix(&kind, view.source().plural),
            kind,
            short_names: Vec::new(),
            handler: Handler::View(Arc::new(view)),
        }));
    }

    /// Serves a resource that only takes a create.
    pub fn insert_action(&mut self, resource: ActionResource) {
        self.add(Arc::new(Endpoint {
            api_version: resource.kind.api_version.clone(),
            name: resource.plural.into(),
            scope: resource.scope,
            key_prefix: key::resource_prefix(&resource.kind, resource.plural),
            kind: resource.kind,
            short_names: resource.short_names,
            handler: Handler::Action(resource.action),
        }));
    }

    /// Every version of every group.
    pub fn group_versions(&self) -> &[Arc<GroupVersion>] {
        &self.versions
    }

    /// One version of one group.
    pub fn group_version(&self, api_version: &str) -> Option<&Arc<GroupVersion>> {
        self.versions.iter().find(|known| known.api_version == api_version)
    }

    /// One endpoint, such as `("v1", "pods/status")`.
    pub fn endpoint(&self, api_version: &str, name: &str) -> Option<&Arc<Endpoint>> {
        self.group_version(api_version)?.endpoints.get(name)
    }

    /// Every endpoint.
    pub fn endpoints(&self) -> impl Iterator<Item = &Arc<Endpoint>> {
        self.versions.iter().flat_map(|version| version.endpoints.values())
    }

    /// The endpoint to which objects of a kind are posted.
    pub fn endpoint_for_kind(&self, api_version: &str, kind: &str) -> Option<&Arc<Endpoint>> {
        let mut endpoints = self.group_version(api_version)?.endpoints.values();
        endpoints.find(|endpoint| endpoint.kind.name == kind && endpoint.subresource().is_none())
    }

    /// One endpoint for each stored resource, whatever the number of its versions.
    pub fn stored(&self) -> impl Iterator<Item = &Arc<Endpoint>> {
        self.by_key_prefix.values()
    }

    /// The endpoint through which a stored object is read and written.
    pub fn endpoint_for_key(&self, key: &ObjectKey) -> Option<&Arc<Endpoint>> {
        self.by_key_prefix.get(key.resource_prefix())
    }

    fn add(&mut self, endpoint: Arc<Endpoint>) {
        let api_version = &endpoint.api_version;
        let at = self.versions.iter().position(|known| known.api_version == *api_version).unwrap_or_else(|| {
            let is_custom = endpoint.kind.dialect == Dialect::Custom;
            let version = GroupVersion { api_version: api_version.clone(), endpoints: BTreeMap::new(), is_custom };
            let at = self.versions.partition_point(|known| known.rank() <= version.rank());
            self.versions.insert(at, Arc::new(version));
            at
        });
        if matches!(endpoint.handler, Handler::Objects(_)) {
            self.by_key_prefix.entry(endpoint.key_prefix.as_str().into()).or_insert_with(|| endpoint.clone());
        }
        Arc::make_mut(&mut self.versions[at]).endpoints.insert(endpoint.name.clone(), endpoint);
    }
}

static SCALE: Kind = Kind::built_in("autoscaling/v1", "Scale", &catalogue::autoscaling_v1::SCALE);
