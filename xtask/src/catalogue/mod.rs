//! `cargo xtask catalogue`: writes the built-in types of `coracle-schema` from the real kube-apiserver.
//!
//! The program's Go reflection data gives field order, pointers, inlining, protobuf numbers and patch strategies.
//! Its OpenAPI documents give the set of types, list and map types, required fields, enumerations and defaults.

mod declaration;
mod reflection;

use std::{collections::BTreeMap, fmt::Write, fs, path::Path};

use anyhow::{Context, Result};
use coracle_harness::Client;
use heck::ToSnakeCase;
use serde_json::{Value, json};

use self::{declaration::Name, reflection::Reflection};
use crate::reference::{ControlPlane, Options, Programs};

const HEADER: &str = "// Written by `cargo xtask catalogue`. Do not edit.\n";

/// Kinds of `meta.k8s.io/v1` that the server answers with, but that no OpenAPI document shows.
const UNDOCUMENTED_KINDS: [&str; 2] = ["PartialObjectMetadata", "PartialObjectMetadataList"];

const VERSION_FACTS: [&str; 8] = [
    "major",
    "minor",
    "emulationMajor",
    "emulationMinor",
    "minCompatibilityMajor",
    "minCompatibilityMinor",
    "gitVersion",
    "gitCommit",
];

/// Replaces the generated files.
pub fn run() -> Result<()> {
    let programs = Programs::install()?;
    let plane = ControlPlane::start(&programs, Options::default())?;
    let client = Client::new(&plane.endpoint)?;
    let get = |path: &str| -> Result<Value> { Ok(serde_json::from_slice(&client.get(path)?)?) };
    let program = fs::read(programs.path("kube-apiserver"))?;
    let files = generate(&Reflection::parse(&program)?, &schemas(get)?, &get("/version")?)?;

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../schema/src/catalogue/generated");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir(&folder)?;
    for (module, source) in files {
        fs::write(folder.join(module).with_extension("rs"), source)?;
    }
    Ok(())
}

/// The component schemas of all OpenAPI documents, by name.
fn schemas(get: impl Fn(&str) -> Result<Value>) -> Result<BTreeMap<String, Value>> {
    let mut schemas = BTreeMap::new();
    for path in get("/openapi/v3")?["paths"].as_object().context("OpenAPI lists no documents")?.keys() {
        if let Value::Object(found) = get(&format!("/openapi/v3/{path}"))?["components"]["schemas"].take() {
            schemas.extend(found);
        }
    }
    for kind in UNDOCUMENTED_KINDS {
        let kinds = json!([{"group": "meta.k8s.io", "version": "v1", "kind": kind}]);
        let name = format!("io.k8s.apimachinery.pkg.apis.meta.v1.{kind}");
        schemas.insert(name, json!({"x-kubernetes-group-version-kind": kinds}));
    }
    Ok(schemas)
}

/// The source of each file, by module.
fn generate(
    program: &Reflection,
    schemas: &BTreeMap<String, Value>,
    version: &Value,
) -> Result<BTreeMap<String, String>> {
    let named = program.structs()?.into_iter().filter_map(|(path, ty)| Some((Name::new(&path)?, ty)));
    let structs: BTreeMap<_, _> = named.map(|(name, ty)| (name.openapi.clone(), (name, ty))).collect();

    let (mut files, mut kinds) = (BTreeMap::new(), Vec::new());
    for (key, schema) in schemas {
        let (name, ty) = structs.get(key).with_context(|| format!("the program has no type {key}"))?;
        if name.special_schema().is_some() {
            continue;
        }
        let source = declaration::declare(name, *ty, schema).with_context(|| format!("type {key}"))?;
        let file = files.entry(name.module.clone()).or_insert_with(|| {
            let package = key.trim_end_matches(&name.short).trim_end_matches('.');
            format!("{HEADER}\n//! The types of `{package}`.\n\nuse crate::catalogue::declare::*;\n")
        });
        write!(file, "\n{source}")?;
        if schema.get("x-kubernetes-group-version-kind").is_some() {
            kinds.push(name);
        }
    }
    let index = index(files.keys(), &kinds, version)?;
    files.insert("mod".into(), index);
    Ok(files)
}

fn index<'a>(modules: impl Iterator<Item = &'a String>, kinds: &[&Name], version: &Value) -> Result<String> {
    let mut source = format!("{HEADER}\n");
    for module in modules {
        writeln!(source, "pub mod {module};")?;
    }
    source.push_str("\n/// The release of Kubernetes that the catalogue describes.\n");
    source.push_str("pub static VERSION: super::Version = super::Version {\n");
    for fact in VERSION_FACTS {
        writeln!(source, "    {}: {},", fact.to_snake_case(), version[fact])?;
    }
    source.push_str("};\n\n/// Every struct that is a kind.\npub static KINDS: &[&crate::model::Struct] = &[\n");
    for name in kinds {
        writeln!(source, "    &{}::{},", name.module, name.constant)?;
    }
    Ok(source + "];\n")
}
