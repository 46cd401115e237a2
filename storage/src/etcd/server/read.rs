//! Reading a range, and comparing one.

use std::cmp::Ordering;

use bytes::Bytes;

use super::{Answer, Keyspace, Server, header};
use crate::etcd::wire::{
    Compare, CompareResult, CompareTarget, Operand, RangeRequest, RangeResponse, SortOrder, SortTarget,
};
use crate::{Entry, Key, KeyRange, Revision, Snapshot};

impl<M: Send + Sync + 'static> Server<M> {
    pub(super) fn range(&self, request: &RangeRequest) -> Answer<RangeResponse> {
        self.settings.check_range(request)?;
        let range = self.settings.keyspace.range(&request.key, &request.range_end);
        let (state, latest) = self.state_at(request.revision, &range)?;
        Ok(RangeResponse { header: header(latest), ..self.settings.keyspace.read(&state, &range, request) })
    }

    /// The state at a revision, or the latest unless that is positive. With it comes the store's revision.
    pub(super) fn state_at(&self, revision: Revision, range: &KeyRange) -> Answer<(Snapshot<M>, Revision)> {
        if revision > 0 {
            self.check_kept(revision)?;
            return Ok((self.store.snapshot_at(revision, range)?, self.store.revision()));
        }
        let state = self.store.snapshot();
        let latest = state.revision();
        Ok((state, latest))
    }
}

impl Keyspace {
    /// The answer to a read, without its header.
    pub(super) fn read<M: Send + Sync>(
        self,
        state: &Snapshot<M>,
        range: &KeyRange,
        request: &RangeRequest,
    ) -> RangeResponse {
        let limit = usize::try_from(request.limit).ok().filter(|&limit| limit > 0).unwrap_or(usize::MAX);
        let mut entries = self.entries(state, range);
        let mut found = Vec::from_iter(entries.by_ref().take(candidates(request, limit)));
        let count = (found.len() + entries.count()) as i64;

        let within = |value, min, max| (min == 0 || value >= min) && (max == 0 || value <= max);
        found.retain(|entry| {
            within(entry.mod_revision, request.min_mod_revision, request.max_mod_revision)
                && within(entry.create_revision, request.min_create_revision, request.max_create_revision)
        });
        match (request.sort_target(), request.sort_order()) {
            (target, SortOrder::Descend) => found.sort_by(|left, right| order(target, right, left)),
            (SortTarget::Key, _) => {}
            (target, _) => found.sort_by(|left, right| order(target, left, right)),
        }

        let mut kvs = Vec::from_iter(found.iter().take(limit).map(|entry| self.message(entry)));
        if request.keys_only {
            kvs.iter_mut().for_each(|kv| kv.value.clear());
        }
        RangeResponse { header: None, kvs, more: found.len() > limit, count }
    }

    /// Whether a compare holds for every key in its range. With no key it is tried on zeros, but has no value to match.
    pub(super) fn holds<M: Send + Sync>(self, state: &Snapshot<M>, compare: &Compare) -> bool {
        let mut entries = self.entries(state, &self.range(&compare.key, &compare.range_end)).peekable();
        if entries.peek().is_some() {
            return entries.all(|entry| satisfies(entry, compare));
        }
        compare.target() != CompareTarget::Value && satisfies(&Entry::<M>::detached(Key::new(), Bytes::new()), compare)
    }
}

/// How many keys, from the first on, the answer is chosen from. As in etcd, a sort target without an order does not
/// look past the limit.
fn candidates(request: &RangeRequest, limit: usize) -> usize {
    let bounds =
        [request.min_mod_revision, request.max_mod_revision, request.min_create_revision, request.max_create_revision];
    match (request.sort_order(), request.sort_target(), bounds) {
        _ if request.count_only => 0,
        (SortOrder::None, _, [0, 0, 0, 0]) | (SortOrder::Ascend, SortTarget::Key, [0, 0, 0, 0]) => {
            limit.saturating_add(1)
        }
        _ => usize::MAX,
    }
}

fn order<M>(target: SortTarget, left: &Entry<M>, right: &Entry<M>) -> Ordering {
    match target {
        SortTarget::Key => left.key.cmp(&right.key),
        SortTarget::Version => left.version.cmp(&right.version),
        SortTarget::Create => left.create_revision.cmp(&right.create_revision),
        SortTarget::Mod => left.mod_revision.cmp(&right.mod_revision),
        SortTarget::Value => left.value.cmp(&right.value),
    }
}

fn satisfies<M>(entry: &Entry<M>, compare: &Compare) -> bool {
    use CompareTarget::{Create, Lease, Mod, Value, Version};
    // An operand that is missing, or is another target's, counts as zero.
    let (target, operand) = (compare.target(), compare.operand.as_ref());
    let number = match (target, operand) {
        (Version, Some(&Operand::Version(number)))
        | (Create, Some(&Operand::CreateRevision(number)))
        | (Mod, Some(&Operand::ModRevision(number)))
        | (Lease, Some(&Operand::Lease(number))) => number,
        _ => 0,
    };
    let ordering = match (target, operand) {
        (Version, _) => entry.version.cmp(&number),
        (Create, _) => entry.create_revision.cmp(&number),
        (Mod, _) => entry.mod_revision.cmp(&number),
        (Lease, _) => entry.lease.cmp(&number),
        (Value, Some(Operand::Value(value))) => entry.value.cmp(value),
        (Value, _) => entry.value.len().cmp(&0),
    };
    match compare.result() {
        CompareResult::Equal => ordering.is_eq(),
        CompareResult::NotEqual => ordering.is_ne(),
        CompareResult::Greater => ordering.is_gt(),
        CompareResult::Less => ordering.is_lt(),
    }
}
