//! Who asks for what, and the warnings that they get back.

use std::{collections::HashSet, sync::Arc};

use coracle_schema::{ApiError, Reason, Result, Subject, go::quote, names};
use coracle_storage::Key;
use parking_lot::Mutex;
use serde_json::Value;

use crate::{Endpoint, Resource, User, key, versions::Conversions};

/// What to do about unknown and duplicate fields in a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FieldValidation {
    /// Drop them silently.
    Ignore,
    /// Drop them with a warning.
    #[default]
    Warn,
    /// Refuse the body.
    Strict,
}

/// One call on the registry, apart from its verb and body.
pub struct Request {
    /// The entry of the storage map that it goes to.
    pub endpoint: Arc<Endpoint>,
    /// The namespace. It is empty for a cluster-scoped resource, and for a read across namespaces.
    pub namespace: String,
    /// The object's name. It is empty for a collection.
    pub name: String,
    /// Who asks.
    pub user: Arc<User>,
    /// Whether a write does everything but store.
    pub dry_run: bool,
    /// What to do about unknown and duplicate fields.
    pub field_validation: FieldValidation,
    /// Who comes to own the fields that a write sets.
    pub field_manager: String,
    /// The options as the client gave them, which policies and webhooks are shown.
    pub options: Value,
    /// Set if [`check_storage`](crate::Registry::check_storage) has passed since the request came in.
    pub is_caught_up: bool,
    /// Set for each of the deletes that the delete of a collection comes to.
    pub(crate) is_one_of_many: bool,
    /// Set for the deletes that empty a definition, which admission does not see.
    pub(crate) skips_admission: bool,
    pub(crate) conversions: Mutex<Conversions>,
    warnings: Mutex<Vec<String>>,
}

impl Request {
    /// A request with default options.
    pub fn new(
        endpoint: Arc<Endpoint>,
        namespace: impl Into<String>,
        name: impl Into<String>,
        user: Arc<User>,
    ) -> Self {
        Self {
            endpoint,
            namespace: namespace.into(),
            name: name.into(),
            user,
            dry_run: false,
            field_validation: FieldValidation::default(),
            field_manager: String::new(),
            options: Value::Null,
            is_caught_up: false,
            is_one_of_many: false,
            skips_admission: false,
            conversions: Mutex::default(),
            warnings: Mutex::default(),
        }
    }

    /// The same request to another endpoint or for another object.
    pub fn redirect(&self, endpoint: Arc<Endpoint>, namespace: &str, name: &str) -> Self {
        Self {
            dry_run: self.dry_run,
            is_caught_up: self.is_caught_up,
            skips_admission: self.skips_admission,
            field_manager: self.field_manager.clone(),
            ..Self::new(endpoint, namespace, name, self.user.clone())
        }
    }

    /// Adds warnings to the answer.
    pub fn warn(&self, warnings: impl IntoIterator<Item = String>) {
        self.warnings.lock().extend(warnings);
    }

    /// Takes the warnings so far, each once.
    pub fn take_warnings(&self) -> Vec<String> {
        let (mut warnings, mut seen) = (std::mem::take(&mut *self.warnings.lock()), HashSet::new());
        warnings.retain(|warning| seen.insert(warning.clone()));
        warnings
    }

    /// The object that the request names, as errors name it.
    pub fn subject(&self) -> Subject<'_> {
        self.endpoint.subject(&self.name)
    }

    pub(crate) fn resource(&self) -> Result<&Arc<Resource>> {
        self.endpoint.resource().ok_or_else(no_such_verb)
    }

    /// The key of the object that the request names.
    pub(crate) fn key(&self) -> Result<Key> {
        match names::path_segment(&self.name).join(";") {
            _ if self.name.is_empty() => Err(ApiError::bad_request("Name parameter required.")),
            faults if faults.is_empty() => Ok(self.key_of(&self.name)),
            faults => {
                Err(ApiError::bad_request(format_args!("Name parameter invalid: {}: {faults}", quote(&self.name))))
            }
        }
    }

    /// The refusal of a write that was meant for another UID or ResourceVersion than the stored object has.
    pub(crate) fn unmet_precondition(&self, what: &str, wanted: &str, found: &str) -> ApiError {
        let key = self.key_of(&self.name);
        let why = format_args!(
            "StorageError: invalid object, Code: 4, Key: {}, ResourceVersion: 0, AdditionalErrorMsg: \
             Precondition failed: {what} in precondition: {wanted}, {what} in object meta: {found}",
            String::from_utf8_lossy(&key)
        );
        ApiError::conflict(self.subject(), why)
    }

    pub(crate) fn key_of(&self, name: &str) -> Key {
        key::object(&self.endpoint.key_prefix, &self.namespace, name)
    }
}

/// The answer to a verb that an endpoint does not have.
pub fn no_such_verb() -> ApiError {
    ApiError::new(Reason::MethodNotAllowed, "the server does not allow this method on the requested resource")
        .with_details(Default::default())
}

/// The answer to a path that is not in the storage map.
pub fn no_such_resource() -> ApiError {
    ApiError::new(Reason::NotFound, "the server could not find the requested resource").with_details(Default::default())
}
