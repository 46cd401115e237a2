//! The manifests that a cluster starts with.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use coracle_registry::{Configuration, FieldValidation, Registry};
use coracle_schema::{
    ApiError, Object, Scope, Tree,
    codec::{Body, yaml},
};
use serde_json::Value;

use crate::Error;

/// The field manager of what the manifests name.
const MANAGER: &str = "coracle";
const EXTENSIONS: [&str; 3] = ["json", "yaml", "yml"];

/// One object, and the file that it came from.
pub(crate) struct Manifest {
    file: PathBuf,
    object: Object,
}

/// Reads files in the order given, and a folder's by name.
pub(crate) fn read(paths: &[PathBuf]) -> Result<Vec<Manifest>, Error> {
    let mut manifests = Vec::new();
    for path in paths {
        let before = manifests.len();
        for file in files(path).map_err(Error::file(path))? {
            let documents =
                yaml::documents(&fs::read(&file).map_err(Error::file(&file))?).map_err(|error| Error::Manifest {
                    file: file.clone(),
                    place: format!("line {}", error.line()),
                    cause: error.to_string(),
                })?;
            let objects = documents.into_iter().flat_map(objects);
            manifests.extend(objects.map(|object| Manifest { file: file.clone(), object: object.into() }));
        }
        if manifests.len() == before {
            return Err(Error::file(path)(std::io::Error::other("it holds no object to apply")));
        }
    }
    Ok(manifests)
}

fn files(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.is_file() && EXTENSIONS.iter().any(|known| file.extension() == Some(known.as_ref())));
    files.sort();
    if files.is_empty() {
        return Err(std::io::Error::other("it holds no .yaml, .yml or .json file"));
    }
    Ok(files)
}

/// A document's object, or the items of a `List`.
fn objects(mut document: Value) -> Vec<Value> {
    let is_list = document.text("kind").ends_with("List");
    match document.at_mut("items") {
        Some(Value::Array(items)) if is_list => std::mem::take(items),
        _ => vec![document],
    }
}

/// Applies each object on the server's side, with force. One with only a `generateName` is created.
pub(crate) async fn apply(registry: &Arc<Registry>, manifests: Vec<Manifest>) -> Result<(), Error> {
    for Manifest { file, object } in manifests {
        apply_object(registry, &object).await.map_err(|error| {
            let name = [object.meta().name(), object.meta().generate_name()].into_iter().find(|name| !name.is_empty());
            let kind = if object.kind().is_empty() { "object" } else { object.kind() };
            let place = format!("{} {:?}", kind.escape_debug(), name.unwrap_or_default());
            Error::Manifest { file, place, cause: error.message }
        })?;
    }
    Ok(())
}

async fn apply_object(registry: &Arc<Registry>, object: &Object) -> Result<(), ApiError> {
    let (map, meta) = (registry.storage_map(), object.meta());
    let (api_version, kind) = (object.api_version(), object.kind());
    let endpoint = map.endpoint_for_kind(api_version, kind).ok_or_else(|| match (api_version, kind) {
        ("", _) | (_, "") => ApiError::bad_request("it needs both an apiVersion and a kind"),
        _ => ApiError::bad_request(format_args!("the kind {kind:?} is not served in {api_version:?}")),
    })?;
    let namespace = match (endpoint.scope, meta.namespace()) {
        (Scope::Cluster, _) => "",
        (Scope::Namespaced, "") => "default",
        (Scope::Namespaced, own) => own,
    };
    let registry = registry.keeper_of(endpoint);
    let mut request = registry.request(api_version, &endpoint.name, namespace, meta.name())?;
    (request.field_manager, request.field_validation) = (MANAGER.into(), FieldValidation::Strict);
    if !meta.name().is_empty() {
        // What a cluster printed can be applied as it is.
        let mut config = Value::clone(object);
        for of_that_cluster in ["uid", "resourceVersion", "managedFields"] {
            config.remove(&format!("metadata.{of_that_cluster}"));
        }
        registry.apply(&request, &Configuration::of(&config)?, true).await.map(drop)
    } else {
        registry.create(&request, Body::Tree(object)).await.map(drop)
    }
}
