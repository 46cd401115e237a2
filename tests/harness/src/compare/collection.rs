//! Where the objects of a kind are written, so that none of them acts on a server or on another kind's cases.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{read_yaml, repository};

/// These hold ports and addresses, or bear on their namespace. Each gets its own, and is deleted after use.
const KEPT_APART: [&str; 4] = ["limitranges", "resourcequotas", "rolebindings", "services"];

pub(super) const SHARED_NAMESPACE: &str = "compare";

static INERT: LazyLock<HashMap<String, Inert>> =
    LazyLock::new(|| read_yaml(&repository().join("tests/compare/inert.yaml")).expect("a valid file"));

/// The one custom kind that is compared.
pub static CUSTOM: LazyLock<Custom> =
    LazyLock::new(|| read_yaml(&repository().join("tests/compare/custom.yaml")).expect("a valid file"));

/// A kind that has one version, and is not built in.
#[derive(Deserialize)]
pub struct Custom {
    /// Its CustomResourceDefinition.
    pub definition: Value,
    /// Valid objects, without a kind or a name.
    pub objects: Vec<Value>,
}

impl Custom {
    /// Where its objects are.
    pub fn collection(&self) -> Collection {
        let text = |pointer| self.definition.pointer(pointer).and_then(Value::as_str).unwrap_or_default();
        let api_version = format!("{}/{}", text("/spec/group"), text("/spec/versions/0/name"));
        Collection { api_version, plural: text("/spec/names/plural").into(), namespaced: true }
    }
}

/// An object that does nothing, of a kind whose objects can act on the whole server.
#[derive(Deserialize)]
pub(super) struct Inert {
    pub object: Value,
    /// What the server writes last on its own, by JSON pointer.
    #[serde(default)]
    pub settled: HashMap<String, Value>,
}

/// One resource in one version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Collection {
    /// The group and version.
    pub api_version: String,
    /// The resource's name.
    pub plural: String,
    /// Whether its objects are in namespaces.
    pub namespaced: bool,
}

impl Collection {
    /// The path of a group and version.
    pub fn root(api_version: &str) -> String {
        format!("/{}/{api_version}", if api_version.contains('/') { "apis" } else { "api" })
    }

    /// The only object that is ever stored, if the kind can act on the whole server. Its other writes are dry runs.
    pub fn inert_object(&self) -> Option<&'static Value> {
        self.inert().map(|inert| &inert.object)
    }

    pub(super) fn inert(&self) -> Option<&'static Inert> {
        INERT.get(&self.plural)
    }

    pub(super) fn is_kept_apart(&self) -> bool {
        KEPT_APART.contains(&self.plural.as_str())
    }

    pub(super) fn namespace(&self) -> Option<&str> {
        self.namespaced.then(|| if self.is_kept_apart() { &self.plural } else { SHARED_NAMESPACE })
    }

    pub(super) fn path(&self) -> String {
        let namespace = self.namespace().map(|name| format!("/namespaces/{name}")).unwrap_or_default();
        format!("{}{namespace}/{}", Self::root(&self.api_version), self.plural)
    }
}
