//! Which of the names that a definition asks for it gets, and the conditions that follow.

use std::collections::HashSet;

use coracle_schema::{go::quote, status::aggregate, time::Time};

use super::{Condition, Installed, Status, status::Names};
use crate::kinds::client_config::Url;

/// The annotation that a definition in one of Kubernetes' own groups needs.
pub(crate) const APPROVAL: &str = "api-approved.kubernetes.io";

/// What a definition in a protected group says of its review.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Approval {
    Given,
    Bypassed,
    Missing,
    Invalid,
}

impl Approval {
    /// The state and its message, if the group is protected.
    pub fn of(group: &str, annotation: &str) -> Option<(Self, String)> {
        let is_under = |domain| group.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
        let demand = |what| {
            format!(
                "protected groups must have approval annotation \"{APPROVAL}\"{what}, \
                 see https://github.com/kubernetes/enhancements/pull/1111"
            )
        };
        (is_under("k8s.io") || is_under("kubernetes.io")).then(|| match Url::parse(annotation) {
            _ if annotation.is_empty() => (Self::Missing, demand("")),
            _ if annotation.starts_with("unapproved") => {
                (Self::Bypassed, format!("not approved: {}", quote(annotation)))
            }
            Ok(url) if !url.scheme.is_empty() && !url.host.is_empty() => {
                (Self::Given, format!("approved in {annotation}"))
            }
            _ => (Self::Invalid, demand(" with either a URL or a reason starting with \"unapproved\"")),
        })
    }

    pub(super) fn condition(self, message: String) -> Condition {
        let reason = match self {
            Self::Given => "ApprovedAnnotation",
            Self::Bypassed => "UnapprovedAnnotation",
            Self::Missing => "MissingAnnotation",
            Self::Invalid => "InvalidAnnotation",
        };
        Condition::new("KubernetesAPIApprovalPolicyConformant", self == Self::Given, reason, "").saying(message)
    }
}

impl Installed {
    /// Whether its status is right whatever the other definitions do.
    pub(super) fn is_settled(&self) -> bool {
        self.names == self.status.accepted_names
            && self.status.is_established()
            && self.approval.iter().all(|approval| self.status.says(approval))
    }

    /// The status that it should have, given all definitions of its group.
    pub(super) fn due_status<'a>(&self, group: impl Iterator<Item = &'a Self>, now: Time) -> Status {
        let mut status = self.status.clone();
        if self.names != status.accepted_names {
            let taken = Taken::by(group.map(|other| &other.status.accepted_names));
            let verdict = taken.grant(&self.names, &mut status.accepted_names);
            status.set(verdict, now);
        }
        if !status.is_established() {
            let verdict = match (status.holds("NamesAccepted"), self.has_sound_bundle) {
                (true, true) => Condition::ESTABLISHED,
                (true, false) => Condition::INVALID_BUNDLE,
                (false, _) => Condition::NOT_ACCEPTED,
            };
            status.set(verdict, now);
        }
        self.approval.iter().for_each(|approval| status.set(approval.clone(), now));
        status
    }
}

/// The names that are in use in a group.
#[derive(Default)]
struct Taken<'a> {
    resources: HashSet<&'a String>,
    kinds: HashSet<&'a String>,
}

impl<'a> Taken<'a> {
    fn by(accepted: impl Iterator<Item = &'a Names>) -> Self {
        let mut taken = Self::default();
        for names in accepted {
            taken.resources.extend([&names.plural, &names.singular].into_iter().chain(&names.short_names));
            taken.kinds.extend([&names.kind, &names.list_kind]);
        }
        taken
    }

    /// Accepts each kind of name that is free. The condition tells of the last that is not.
    fn grant(&self, wanted: &Names, accepted: &mut Names) -> Condition {
        use std::slice::from_ref as one;
        let mut verdict = Condition::NO_CONFLICTS;
        let mut is_free = |wanted: &[String], held: &[String], taken: &HashSet<&String>, reason| {
            let held: HashSet<_> = held.iter().collect();
            let clashes = wanted.iter().filter(|name| taken.contains(name) && !held.contains(name));
            let clashes: Vec<_> = clashes.map(|name| format!("{} is already in use", quote(name))).collect();
            if !clashes.is_empty() {
                verdict = Condition::new("NamesAccepted", false, reason, "").saying(aggregate(&clashes));
            }
            clashes.is_empty()
        };
        if is_free(one(&wanted.plural), one(&accepted.plural), &self.resources, "PluralConflict") {
            accepted.plural.clone_from(&wanted.plural);
        }
        if is_free(one(&wanted.singular), one(&accepted.singular), &self.resources, "SingularConflict") {
            accepted.singular.clone_from(&wanted.singular);
        }
        if is_free(&wanted.short_names, &accepted.short_names, &self.resources, "ShortNamesConflict") {
            accepted.short_names.clone_from(&wanted.short_names);
        }
        if is_free(one(&wanted.kind), one(&accepted.kind), &self.kinds, "KindConflict") {
            accepted.kind.clone_from(&wanted.kind);
        }
        if is_free(one(&wanted.list_kind), one(&accepted.list_kind), &self.kinds, "ListKindConflict") {
            accepted.list_kind.clone_from(&wanted.list_kind);
        }
        accepted.categories.clone_from(&wanted.categories);
        verdict
    }
}
