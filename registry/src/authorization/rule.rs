//! One rule of a role.

use serde::{Deserialize, Serialize};

use super::{Access, AccessTarget};

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Rule {
    pub verbs: Vec<String>,
    pub api_groups: Vec<String>,
    pub resources: Vec<String>,
    pub resource_names: Vec<String>,
    #[serde(rename = "nonResourceURLs")]
    pub paths: Vec<String>,
}

impl Rule {
    /// A `*` in the access is a name like any other, so this also tells whether one rule covers another.
    pub fn allows(&self, Access { verb, target }: Access<'_>) -> bool {
        let lists = |list: &[String], wanted: &str| list.iter().any(|own| own == "*" || own == wanted);
        lists(&self.verbs, verb)
            && match target {
                AccessTarget::Path(path) => self
                    .paths
                    .iter()
                    .any(|own| own == path || own.ends_with('*') && path.starts_with(own.trim_end_matches('*'))),
                AccessTarget::Resource { group, endpoint, name, .. } => {
                    let subresource = endpoint.split_once('/').map(|(_, subresource)| subresource);
                    let of_any_resource = |own: &String| subresource.is_some() && own.strip_prefix("*/") == subresource;
                    lists(&self.api_groups, group)
                        && (lists(&self.resources, endpoint) || self.resources.iter().any(of_any_resource))
                        && (self.resource_names.is_empty() || self.resource_names.iter().any(|own| own == name))
                }
            }
    }

    /// Each single access that the rule gives.
    pub fn accesses(&self) -> impl Iterator<Item = Access<'_>> {
        let names =
            || self.resource_names.iter().map(String::as_str).chain(self.resource_names.is_empty().then_some(""));
        let resources = self.api_groups.iter().flat_map(move |group| {
            self.resources.iter().flat_map(move |endpoint| {
                names().map(move |name| AccessTarget::Resource { group, endpoint, namespace: "", name })
            })
        });
        // Without verbs, the product of the other lists would be walked for nothing.
        let targets = resources.chain(self.paths.iter().map(|path| AccessTarget::Path(path)));
        let targets = targets.take_while(|_| !self.verbs.is_empty());
        targets.flat_map(|target| self.verbs.iter().map(move |verb| Access { verb, target }))
    }
}
