//! Scenario files.

mod step;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

pub use step::{Action, Count, Overlay, Step, Until};

use crate::repository;
use crate::webhook::Responses;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    controllers: bool,
    #[serde(default)]
    managed_fields: bool,
    #[serde(default)]
    nodes: u32,
    #[serde(default)]
    reference_crds: Vec<PathBuf>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    #[serde(default)]
    webhook: Responses,
    /// A place to put YAML anchors.
    #[serde(default, rename = "define")]
    _define: IgnoredAny,
    steps: Vec<step::Entry>,
}

/// Hand-written steps, to be played on a server of their own.
pub struct Scenario {
    /// `topic/name`, from the file's path.
    pub name: String,
    /// Whether the server must run its controllers.
    pub controllers: bool,
    /// How many nodes run its Pods. The real server gets a stand-in for their kubelets.
    pub nodes: u32,
    /// Definitions to install on the real server, of kinds that Coracle has built in.
    pub reference_crds: Vec<Value>,
    /// Whether `managedFields` is compared.
    pub(crate) managed_fields: bool,
    /// Files for its commands to read, by name.
    pub(crate) files: BTreeMap<String, String>,
    pub(crate) webhook: Responses,
    pub(crate) steps: Vec<Step>,
    /// All that decides the answers, as JSON: the file without its comments, anchors and layout.
    pub(crate) source: String,
    pub(crate) recording: PathBuf,
}

impl Scenario {
    /// The name and path of each `topic/name.yaml` in a folder of the repository, sorted.
    pub fn find(folder: &str) -> Result<Vec<(String, PathBuf)>> {
        let mut found = Vec::new();
        for topic in fs::read_dir(repository().join(folder))? {
            let topic = topic?.path();
            if !topic.is_dir() {
                continue;
            }
            for file in fs::read_dir(topic)? {
                let path = file?.path();
                if path.extension().is_some_and(|extension| extension == "yaml") {
                    found.push((name_of(&path), path));
                }
            }
        }
        found.sort();
        Ok(found)
    }

    /// Reads a scenario file.
    pub fn load(path: &Path) -> Result<Self> {
        let file: File = read_yaml(path)?;
        let crds = file.reference_crds.iter().map(|crd| read_yaml(&repository().join(crd)));
        let reference_crds: Vec<Value> = crds.collect::<Result<_>>()?;
        let written: Vec<_> = file.steps.into_iter().flat_map(step::Entry::expand).collect();
        let mut source = json!([file.controllers, reference_crds, written]).to_string();
        source.extend((file.nodes > 0).then(|| format!("{} nodes", file.nodes)));
        source.extend(file.files.iter().map(|named| json!(named).to_string()));
        source.extend(file.managed_fields.then_some("managed_fields"));
        let steps = written.into_iter().map(|fields| {
            Step::parse(fields.clone()).with_context(|| format!("{}: in the step {}", path.display(), json!(fields)))
        });
        Ok(Self {
            name: name_of(path),
            controllers: file.controllers,
            nodes: file.nodes,
            managed_fields: file.managed_fields,
            reference_crds,
            files: file.files,
            webhook: file.webhook,
            steps: steps.collect::<Result<_>>()?,
            source,
            recording: path.with_extension("jsonl"),
        })
    }

    /// The namespace that is created for it.
    pub fn namespace(&self) -> String {
        self.name.replace(['/', '_', '.'], "-")
    }
}

fn name_of(path: &Path) -> String {
    let topic = path.parent().and_then(Path::file_name).unwrap_or_default();
    format!("{}/{}", topic.display(), path.file_stem().unwrap_or_default().display())
}

/// Reads one of the repository's own YAML files, in which `yes` and `n` are strings and aliases are unlimited.
pub fn read_yaml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || -> Result<T> {
        let mut options = serde_saphyr::options! { budget: None, strict_booleans: true, legacy_octal_numbers: true };
        options.alias_limits.max_alias_expansions_per_anchor = usize::MAX;
        Ok(serde_saphyr::from_str_with_options(&fs::read_to_string(path)?, options)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
