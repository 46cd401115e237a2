//! The owners of an object's replicas, as the managers of its Scale.

use super::{Managers, managers::Entry, set::FieldSet};

const SCALE_VERSION: &str = "autoscaling/v1";
const SCALE_REPLICAS: &str = "spec.replicas";

impl Managers {
    /// The managers of the Scale of an object that has its replicas at a dotted path.
    pub fn of_scale(mut self, replicas: &str) -> Self {
        self.drop_repeats();
        let (replicas, in_scale) = (FieldSet::of_path(replicas), FieldSet::of_path(SCALE_REPLICAS));
        let owners = self.0.iter().filter(|entry| owns(entry, &replicas));
        Self(owners.map(|entry| Entry::new(entry.identity(), SCALE_VERSION, entry.time.clone(), &in_scale)).collect())
    }

    /// An object's managers once its Scale has come to have others.
    ///
    /// The real server finds an updater's entry again by its `apiVersion`, which differs in a Scale. So an updater that
    /// keeps the replicas has them in a second entry, and no entry that comes from a Scale has a time of its own.
    pub fn after_scale(mut self, mut of_scale: Self, replicas: &str, api_version: &str) -> Self {
        let (replicas, in_scale) = (FieldSet::of_path(replicas), FieldSet::of_path(SCALE_REPLICAS));
        self.drop_repeats();
        for entry in &mut self.0 {
            if owns(entry, &replicas) && of_scale.take(entry.identity()).is_none() {
                entry.edit_fields(|fields| fields.subtract(&replicas));
            }
        }
        for owner in of_scale.0.iter().filter(|entry| owns(entry, &in_scale)) {
            let time = self.take(owner.identity()).and_then(|earlier| earlier.time);
            self.0.push(Entry::new(owner.identity(), api_version, time, &replicas));
        }
        self.0.retain(|entry| !entry.owns_nothing());
        self.sort();
        self
    }
}

fn owns(entry: &Entry, field: &FieldSet<'_>) -> bool {
    entry.may_own_any_of(field) && !field.intersection(&entry.fields()).is_empty()
}
