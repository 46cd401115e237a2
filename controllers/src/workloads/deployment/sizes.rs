//! How large each of a Deployment's ReplicaSets should be next. Nothing here writes.

use std::cmp::Reverse;

use super::view::{DESIRED_REPLICAS, MAX_REPLICAS, Set, Spec};

/// Some ReplicaSets, each with the size that it should have.
pub type Sizes<'a> = Vec<(&'a Set, i64)>;

/// The size to which the newest ReplicaSet may grow, beside the old ones.
pub fn grown(spec: &Spec, size: i64, old: &[&Set]) -> i64 {
    let room = spec.most() - old.iter().map(|set| set.size).sum::<i64>();
    room.max(size).min(spec.replicas)
}

/// The next step of a rolling update. The old ReplicaSets come oldest first.
pub fn rolling<'a>(spec: &Spec, new: &'a Set, old: &[&'a Set]) -> Sizes<'a> {
    let size = grown(spec, new.size, old);
    if size != new.size {
        return vec![(new, size)];
    }
    // Old Pods that are not available yet may be about to be, so no more go than the new ones can stand in for.
    let mut spare = old.iter().map(|set| set.size).sum::<i64>() + new.available() - spec.fewest();
    let mut sizes: Sizes<'_> = old.iter().map(|set| (*set, set.size)).collect();
    let mut shrink = |floor: fn(&Set) -> i64| {
        for (set, size) in &mut sizes {
            let cut = (*size - floor(set)).min(spare).max(0);
            (*size, spare) = (*size - cut, spare - cut);
        }
    };
    shrink(Set::available);
    shrink(|_| 0);
    sizes.retain(|(set, size)| *size != set.size);
    sizes
}

/// Whether the Deployment has been scaled since its ReplicaSets were.
pub fn is_rescaled(spec: &Spec, sets: &[&Set]) -> bool {
    sets.iter().any(|set| {
        set.size > 0 && set.metadata.number(DESIRED_REPLICAS).is_some_and(|desired| desired != spec.replicas)
    })
}

/// Follows a change of the Deployment's replicas, without taking its rollout further. All sets come oldest first.
pub fn rescaled<'a>(spec: &Spec, new: Option<&'a Set>, all: &[&'a Set], running: i64) -> Sizes<'a> {
    let mut active: Vec<_> = all.iter().copied().filter(|set| set.size > 0).collect();
    let is_done = |new: &&Set| {
        [new.size, new.available()] == [spec.replicas; 2]
            && new.metadata.number(DESIRED_REPLICAS) == Some(spec.replicas)
    };
    match (&active[..], new.filter(is_done)) {
        ([], _) => new.or(all.last().copied()).map(|set| (set, spec.replicas)).into_iter().collect(),
        ([only], _) => vec![(only, spec.replicas)],
        (_, Some(new)) => active.into_iter().filter(|set| !std::ptr::eq(*set, new)).map(|set| (set, 0)).collect(),
        _ if !spec.is_rolling() => Vec::new(),
        _ => {
            let change =
                if spec.replicas > 0 { spec.most() } else { 0 } - active.iter().map(|set| set.size).sum::<i64>();
            // The largest comes first. Among equals, the newest gains and the oldest loses.
            if change > 0 {
                active.reverse();
            }
            active.sort_by_key(|set| Reverse(set.size));
            in_proportion(spec, &active, change, running)
        }
    }
}

fn in_proportion<'a>(spec: &Spec, sets: &[&'a Set], change: i64, running: i64) -> Sizes<'a> {
    let mut left = change;
    let share_of = |set: &&'a Set| {
        let most_before = set.metadata.number(MAX_REPLICAS).filter(|most| *most > 0).unwrap_or(running);
        let fair = match (spec.replicas, most_before) {
            (0, _) => 0,
            (_, 0) => set.size,
            _ => (set.size as f64 * spec.most() as f64 / most_before as f64).round() as i64,
        };
        let share = match left {
            0 => 0,
            _ if change > 0 => (fair - set.size).min(left),
            _ => (fair - set.size).max(left),
        };
        left -= share;
        (*set, set.size + share)
    };
    let mut sizes: Sizes<'_> = sets.iter().map(share_of).collect();
    if let Some((_, largest)) = sizes.first_mut() {
        *largest = (*largest + left).max(0);
    }
    sizes
}
