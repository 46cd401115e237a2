//! One cluster's objects, and all that a verb needs to act on them.

use std::sync::{Arc, OnceLock};

use coracle_schema::{ApiError, Reason, Result};
use coracle_storage::KeyRange;

use crate::{
    Admission, Claim, Clock, Endpoint, Lags, ObjectKey, Random, Record, Request, Revision, Settings, StorageMap,
    Summary, User,
    annex::Annex,
    definitions::{CurrentMap, Newcomers},
    key, no_such_resource,
    transient::Transients,
    versions::Converted,
    x509::Authority,
};

/// The storage under a registry.
pub type Store = coracle_storage::Store<Summary>;

/// Every verb of the API, for every kind in a storage map. Callers have authorized the request.
pub struct Registry {
    pub(crate) store: Store,
    pub(crate) admission: Vec<Arc<dyn Admission>>,
    pub(crate) outbound: crate::outbound::Outbound,
    pub(crate) tokens: crate::authentication::Tokens,
    pub(crate) converted: Converted,
    pub(crate) map: CurrentMap,
    /// Held while definitions are given their names.
    pub(crate) naming: tokio::sync::Mutex<Newcomers>,
    pub(crate) transients: Transients,
    pub(crate) quota_turn: tokio::sync::Mutex<()>,
    pub(crate) annex: OnceLock<Annex>,
    authority: Authority,
    lags: Lags,
    settings: Arc<Settings>,
    clock: Clock,
    random: Random,
    pub(crate) own_user: Arc<User>,
}

impl Registry {
    /// A registry that serves a storage map from a store, with admission steps in the order given.
    pub fn new(store: Store, map: impl Into<Arc<StorageMap>>, admission: Vec<Arc<dyn Admission>>) -> Self {
        Self {
            store,
            admission,
            outbound: Default::default(),
            tokens: Default::default(),
            converted: Converted::default(),
            map: CurrentMap::new(map.into()),
            naming: Default::default(),
            transients: Transients::default(),
            quota_turn: Default::default(),
            annex: OnceLock::new(),
            authority: Authority::default(),
            lags: Lags::default(),
            settings: Arc::default(),
            clock: Clock::default(),
            random: Random::default(),
            own_user: Arc::new(User::master("system:apiserver")),
        }
    }

    /// Gives it a clock other than one that keeps real time.
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Gives it randomness, such as from a seed.
    pub fn with_random(self, random: Random) -> Self {
        Self { random, ..self }
    }

    /// Gives it the cluster's certificate authority.
    pub fn with_authority(self, authority: Authority) -> Self {
        Self { authority, ..self }
    }

    /// Replaces the default settings. The storage map and the admission steps are the caller's to choose by them.
    pub fn with_settings(self, settings: Arc<Settings>) -> Self {
        Self { settings, ..self }
    }

    /// What kube-apiserver's flags would set.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The endpoints that are served now.
    pub fn storage_map(&self) -> Arc<StorageMap> {
        self.map.read(&self.store, Arc::clone)
    }

    /// One endpoint, such as `("v1", "pods/status")`.
    pub fn endpoint(&self, api_version: &str, name: &str) -> Result<Arc<Endpoint>> {
        self.map.read(&self.store, |map| map.endpoint(api_version, name).cloned()).ok_or_else(no_such_resource)
    }

    /// A request from the server itself.
    pub fn request(&self, api_version: &str, endpoint: &str, namespace: &str, name: &str) -> Result<Request> {
        let mut request = Request::new(self.endpoint(api_version, endpoint)?, namespace, name, self.own_user.clone());
        request.field_manager = "kube-apiserver".into();
        Ok(request)
    }

    /// The cluster's clock.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// How much later than they could the cluster's controllers act.
    pub fn lags(&self) -> &Lags {
        &self.lags
    }

    /// The cluster's certificate authority.
    pub fn authority(&self) -> &Authority {
        &self.authority
    }

    /// The cluster's randomness.
    pub fn random(&self) -> &Random {
        &self.random
    }

    /// The latest that this process has seen of an object, without waiting. A resource that is not served has none.
    pub fn peek(&self, api_version: &str, resource: &str, namespace: &str, name: &str) -> Option<Record> {
        let key = key::object(&self.endpoint(api_version, resource).ok()?.key_prefix, namespace, name);
        self.store.get(&key).map(Record::new)
    }

    /// As [`peek`](Self::peek), for all objects in a namespace or, if that is empty, in the cluster.
    pub fn peek_all(&self, api_version: &str, resource: &str, namespace: &str) -> Vec<Record> {
        let Ok(endpoint) = self.endpoint(api_version, resource) else { return Vec::new() };
        let range = KeyRange::prefix(key::object(&endpoint.key_prefix, namespace, ""));
        self.store.snapshot().range(&range).cloned().map(Record::new).collect()
    }

    /// How many objects of an endpoint's resource this process has seen.
    pub fn count(&self, endpoint: &Endpoint) -> usize {
        self.store.snapshot().range(&KeyRange::prefix(endpoint.key_prefix.clone())).count()
    }

    /// As [`peek`](Self::peek), by key.
    pub fn peek_key(&self, key: &ObjectKey) -> Option<Record> {
        self.store.get(&key.0).map(Record::new)
    }

    /// The latest revision that this process has seen.
    pub fn revision(&self) -> Revision {
        self.store.revision()
    }

    /// Whether some object holds a claim.
    pub fn is_claimed(&self, claim: &Claim) -> bool {
        self.store.get(&claim.0).is_some()
    }

    /// Waits until this process shows every write that any replica has acknowledged, and so whether storage answers.
    pub async fn check_storage(&self) -> Result<()> {
        self.store.catch_up().await.map_err(storage_failure)
    }

    /// Finishes the writes that are waiting, ends every watch and releases the data folder.
    pub async fn close(&self) {
        self.store.close().await;
    }

    /// Waits until this process shows every write that was acknowledged before a request was made.
    pub(crate) async fn catch_up(&self, request: &Request) -> Result<()> {
        if request.is_caught_up { Ok(()) } else { self.check_storage().await }
    }

    /// The latest state of the object that a request names, in the request's version.
    pub(crate) async fn find(&self, request: &Request) -> Result<Option<Record>> {
        let key = request.key()?;
        self.catch_up(request).await?;
        self.publish_definitions(request, || KeyRange::single(key.clone())).await?;
        let record = self.store.get(&key).map(Record::new);
        match request.endpoint.resource() {
            Some(resource) => self.presented(resource, record).await,
            None => Ok(record),
        }
    }

    /// The latest state of the object that a request names, which must exist.
    pub async fn load(&self, request: &Request) -> Result<Record> {
        self.find(request).await?.ok_or_else(|| ApiError::not_found(request.subject()))
    }
}

pub(crate) fn storage_failure(error: coracle_storage::Error) -> ApiError {
    match error {
        coracle_storage::Error::Unavailable { .. } | coracle_storage::Error::Closed => {
            ApiError::new(Reason::ServiceUnavailable, error)
        }
        coracle_storage::Error::Refused { reason } => ApiError::new(Reason::Unknown, reason),
        other => ApiError::internal(other),
    }
}
