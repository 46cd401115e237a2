//! The Pods that an affinity or a spread constraint is about.

use std::sync::Arc;

use coracle_schema::selector::{LabelSelector, Operator};

use super::Demands;

/// A set of Pods. Equal selections share one count, however many Pods ask for it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Selection {
    pub(super) all_of: Arc<[Criteria]>,
    pub(super) includes_deleting: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Criteria {
    /// Without one, no Pod is picked.
    pub labels: Option<LabelSelector>,
    pub namespaces: Vec<String>,
    pub namespace_labels: Option<LabelSelector>,
}

impl Selection {
    /// Whether it holds a Pod, given a way to look up the labels of the Pod's namespace.
    pub fn holds<'a>(&self, pod: &Demands, namespace_label: impl Fn(&str) -> Option<&'a str>) -> bool {
        let meets = |criteria: &Criteria| {
            criteria.labels.as_ref().is_some_and(|labels| labels.matches(|key| pod.label(key)))
                && (criteria.namespaces.iter().any(|namespace| namespace == pod.key.namespace())
                    || criteria.namespace_labels.as_ref().is_some_and(|labels| labels.matches(&namespace_label)))
        };
        (self.includes_deleting || !pod.is_deleting) && self.all_of.iter().all(meets)
    }

    /// The labels that each Pod in it has, with the values that they may have.
    pub fn required_labels(&self) -> impl Iterator<Item = (&str, &[String])> {
        let selectors = self.all_of.iter().flat_map(|criteria| &criteria.labels);
        selectors
            .flat_map(LabelSelector::requirements)
            .filter(|label| matches!(label.operator, Operator::Equals | Operator::In))
            .map(|label| (label.key.as_str(), label.values.as_slice()))
    }

    /// Whether the labels of namespaces bear on it.
    pub fn reads_namespaces(&self) -> bool {
        self.all_of.iter().flat_map(|criteria| &criteria.namespace_labels).any(|labels| !labels.is_empty())
    }
}
