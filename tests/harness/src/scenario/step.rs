//! One step of a scenario, and the shorthands that stand for many.

use anyhow::{Context, Result, bail};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::field_path::FieldPath;

type Fields = Map<String, Value>;

/// Changes to a body: a merge patch for each path, or a replacement where the path ends in `=`.
pub type Overlay = Fields;

/// The keys of which a step has exactly one.
const ACTIONS: [&str; 12] =
    ["get", "post", "put", "patch", "delete", "request", "watch", "next", "wait", "run", "start", "server"];

/// An entry of `steps`: one step, or the common part of several.
#[derive(Deserialize)]
pub struct Entry {
    /// One step for each, whose keys replace the common ones.
    #[serde(default)]
    each: Vec<Fields>,
    /// One named step for each, whose overlay is applied after the common one.
    #[serde(default)]
    cases: IndexMap<String, Value>,
    #[serde(flatten)]
    common: Fields,
}

impl Entry {
    pub fn expand(self) -> Vec<Fields> {
        let cases = self.cases.into_iter().map(|(name, case)| [("name".into(), name.into()), ("case".into(), case)]);
        let variants: Vec<Fields> = self.each.into_iter().chain(cases.map(Fields::from_iter)).collect();
        if variants.is_empty() {
            return vec![self.common];
        }
        let is_action = |key: &String| ACTIONS.contains(&key.as_str());
        let complete = |variant: Fields| {
            let mut fields = self.common.clone();
            if variant.keys().any(is_action) {
                fields.retain(|key, _| !is_action(key));
            }
            fields.extend(variant);
            fields
        };
        variants.into_iter().map(complete).collect()
    }
}

/// What a step does.
#[derive(Default)]
pub enum Action {
    /// Sends a request with this method, and reads the whole answer.
    Request(String),
    /// Opens a watch.
    #[default]
    Watch,
    /// Reads events from an open watch, or lines from a started command.
    Next,
    /// Watches one object until it is as wanted.
    Wait,
    /// Runs a command line to its end.
    Run,
    /// Starts a command line, whose output later steps read.
    Start,
    /// Makes the server forget its history.
    Compact,
}

/// How many events or lines to read.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Count {
    /// Until the server ends the watch.
    All,
    #[serde(untagged)]
    Exactly(usize),
}

/// What to wait for.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Until {
    Gone,
    /// A value for each path, where null means absent.
    #[serde(untagged)]
    Matches(Fields),
}

/// One step. `docs/testing.md` describes each key.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    #[serde(skip)]
    pub action: Action,
    /// The path to ask for, the command line to run, or the name of what to read.
    #[serde(skip)]
    pub target: String,
    /// How recordings and failures refer to the step.
    #[serde(skip)]
    pub title: String,
    pub name: Option<String>,

    pub content: Option<String>,
    pub accept: Option<String>,
    pub auth: Option<String>,
    pub headers: IndexMap<String, String>,
    pub body: Option<Value>,
    pub with: Overlay,
    pub case: Overlay,
    pub text: Option<String>,
    pub base64: Option<String>,
    pub count: Option<Count>,
    pub until: Option<Until>,

    pub only: Option<Vec<FieldPath>>,
    pub ignore: Vec<FieldPath>,
    pub unordered: Vec<String>,
    pub mask: Vec<String>,
    pub equals: Fields,
}

impl Step {
    pub fn parse(mut fields: Fields) -> Result<Self> {
        let found = ACTIONS.iter().find_map(|key| fields.remove_entry(*key));
        let (key, argument) = found.with_context(|| format!("a step needs one of {ACTIONS:?}"))?;
        let argument = argument.as_str().with_context(|| format!("{key} needs a string"))?;
        let (action, target) = match key.as_str() {
            "watch" => (Action::Watch, argument),
            "next" => (Action::Next, argument),
            "wait" => (Action::Wait, argument),
            "run" => (Action::Run, argument),
            "start" => (Action::Start, argument),
            "server" if argument == "compact" => (Action::Compact, argument),
            "server" => bail!("the server cannot be told to {argument}"),
            "request" => {
                let (method, path) = argument.split_once(' ').context("request needs a method and a path")?;
                (Action::Request(method.into()), path)
            }
            method => (Action::Request(method.to_uppercase()), argument),
        };
        let step: Self = serde_json::from_value(fields.into())?;
        let name = step.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        Ok(Self { action, target: target.into(), title: format!("{key} {argument}{name}"), ..step })
    }
}
