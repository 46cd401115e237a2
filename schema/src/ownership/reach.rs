//! The fields that can come to be owned through an endpoint.

use super::{
    set::FieldSet,
    step::{By, Step},
};

/// The fields whose owners a write through one endpoint can change, by dotted paths in which `*` is any item.
///
/// An endpoint puts the others back as they were, so a manager neither gains them nor conflicts over them.
#[derive(Clone, Copy, Debug)]
pub enum Reach {
    /// All but these and what is below them.
    AllBut(&'static [&'static str]),
    /// Only these, what is below them and what leads to them.
    Only(&'static [&'static str]),
}

/// What names an object, or is the server's own. No manager owns these, nor `metadata` as such.
const NEVER_OWNED: Reach = Reach::AllBut(&[
    "apiVersion",
    "kind",
    "metadata.name",
    "metadata.namespace",
    "metadata.creationTimestamp",
    "metadata.selfLink",
    "metadata.uid",
    "metadata.generation",
    "metadata.managedFields",
    "metadata.resourceVersion",
]);

impl Reach {
    /// Every field.
    pub const ALL: Self = Self::AllBut(&[]);

    /// Takes out of a set what is out of reach.
    pub(super) fn limit(self, set: &mut FieldSet<'_>) {
        match self {
            Self::AllBut(paths) => limit(set, paths, false),
            Self::Only(paths) => limit(set, paths, true),
        }
    }
}

/// Takes out of a set what no manager can own.
pub(super) fn drop_unownable(set: &mut FieldSet<'_>) {
    NEVER_OWNED.limit(set);
    set.edit(|step, set| set.is_member &= *step != Step::name("metadata"));
}

fn limit(set: &mut FieldSet<'_>, paths: &[&str], keeps_matches: bool) {
    set.edit(|step, set| {
        let rests: smallvec::SmallVec<[_; 8]> = paths.iter().filter_map(|path| rest_after(step, path)).collect();
        let is_match = rests.contains(&"");
        if !is_match && !rests.is_empty() {
            limit(set, &rests, keeps_matches);
        } else if is_match != keeps_matches {
            *set = FieldSet::EMPTY;
        }
    });
}

/// What is left of a path that begins with a step.
fn rest_after<'p>(step: &Step<'_>, path: &'p str) -> Option<&'p str> {
    let (first, rest) = path.split_at(path.bytes().position(|byte| byte == b'.').unwrap_or(path.len()));
    (first == "*" || step.by == By::Name && first == step.text).then(|| rest.get(1..).unwrap_or_default())
}
