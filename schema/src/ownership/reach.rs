//! The fields that can come to be owned through an endpoint.

use super::{
    set::FieldSet,
    step::{By, Step},
};

/// The fields whose owners a write through one endpoint can change, by dotted paths in which `*` is any item.
///
/// An endpoint puts the others back as they were, so a manager neither gains them nor conflicts over them.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    except: &'static [&'static str],
}

/// What names an object, or is the server's own. No manager owns these, nor `metadata` as such.
const NEVER_OWNED: Reach = Reach::all_but(&[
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
    pub const ALL: Self = Self::all_but(&[]);

    /// All but these fields and what is below them.
    pub const fn all_but(except: &'static [&'static str]) -> Self {
        Self { except }
    }

    /// Takes out of a set what is out of reach.
    pub(super) fn limit(self, set: &mut FieldSet<'_>) {
        remove(set, self.except);
    }
}

/// Takes out of a set what no manager can own.
pub(super) fn drop_unownable(set: &mut FieldSet<'_>) {
    NEVER_OWNED.limit(set);
    set.edit(|step, set| set.is_member &= *step != Step::name("metadata"));
}

fn remove(set: &mut FieldSet<'_>, paths: &[&str]) {
    set.edit(|step, set| {
        let rests: smallvec::SmallVec<[_; 8]> = paths.iter().filter_map(|path| rest_after(step, path)).collect();
        if rests.contains(&"") {
            *set = FieldSet::EMPTY;
        } else if !rests.is_empty() {
            remove(set, &rests);
        }
    });
}

/// What is left of a path that begins with a step.
fn rest_after<'p>(step: &Step<'_>, path: &'p str) -> Option<&'p str> {
    let (first, rest) = path.split_at(path.bytes().position(|byte| byte == b'.').unwrap_or(path.len()));
    (first == "*" || step.by == By::Name && first == step.text).then(|| rest.get(1..).unwrap_or_default())
}
