//! Binds claims to volumes. This part knows which volumes are free, and picks one for each claim.

use std::sync::Arc;

use coracle_registry::{Change, Interest, ObjectKey, Record};
use coracle_schema::{Result, quantity::Quantity};
use imbl::{OrdMap, OrdSet};

use super::{
    claim,
    views::{Claim, Volume},
    volume,
};
use crate::{
    resources::{PERSISTENT_VOLUME_CLAIMS, PERSISTENT_VOLUMES, STORAGE_CLASSES},
    runtime::{Context, Controller, Index, Next, Queue},
};

#[derive(Clone, Default)]
pub struct Binder {
    free: OrdMap<Rank, Arc<Volume>>,
    /// The volume that each claim is about to take, which is not free meanwhile.
    picked: OrdMap<ObjectKey, Arc<Volume>>,
    /// The claims that name no volume yet.
    waiting: OrdSet<ObjectKey>,
    /// For each claim the volumes that name it, and for each volume the claims that name it.
    named_by: Index<ObjectKey>,
}

/// Within a class, the volume with the fewest access modes is taken first, and then the smallest.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    class: String,
    modes: usize,
    size: Quantity,
    name: String,
}

impl Controller for Binder {
    type Key = ObjectKey;
    const NAME: &str = "volume-binder";
    const INTEREST: Interest = Interest::In(&[PERSISTENT_VOLUMES, PERSISTENT_VOLUME_CLAIMS, STORAGE_CLASSES]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        let key = change.record().key();
        if key.is(STORAGE_CLASSES) {
            return queue.extend(self.waiting.iter().cloned());
        }
        self.named_by.update(change, counterpart);
        queue.push(key.clone());
        queue.extend(self.named_by.get(&key).cloned().chain(counterpart(change.record())));
        let [before, after] = [change.before(), change.after()];
        let gains_volume = if key.is(PERSISTENT_VOLUMES) {
            let [before, after] = [before, after].map(|record| Volume::of(record?.clone()).ok());
            before.iter().for_each(|volume| _ = self.free.remove(&Rank::of(volume)));
            after.is_some_and(|volume| self.offer(Arc::new(volume)))
        } else {
            match after.filter(|claim| counterpart(claim).is_none()) {
                Some(_) => self.waiting.insert(key.clone()),
                None => self.waiting.remove(&key),
            };
            self.put_back(&key, context)
        };
        if gains_volume {
            queue.extend(self.waiting.iter().cloned());
        }
    }

    fn reserve(&mut self, key: &ObjectKey, context: &Context) {
        self.put_back(key, context);
        let claim = self.waiting.contains(key).then(|| Claim::get(key, context).ok()).flatten().flatten();
        if let Some(volume) =
            claim.and_then(|claim| self.promised(&claim, context).or_else(|| self.take_best(&claim, context)))
        {
            self.picked.insert(key.clone(), volume);
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        match context.get(key) {
            Some(record) if key.is(PERSISTENT_VOLUMES) => volume::reconcile(&Volume::of(record)?, context).await?,
            Some(record) => {
                claim::reconcile(&Claim::of(record)?, self.picked.get(key).map(AsRef::as_ref), context).await?
            }
            None => {}
        }
        Ok(Next::Idle)
    }
}

impl Binder {
    /// Tells whether the volume is free.
    fn offer(&mut self, volume: Arc<Volume>) -> bool {
        let is_free = volume.is_free();
        self.free.extend(is_free.then(|| (Rank::of(&volume), volume)));
        is_free
    }

    /// Frees the volume that a claim had picked, if nothing came of that.
    fn put_back(&mut self, claim: &ObjectKey, context: &Context) -> bool {
        let is_unchanged = |volume: &Arc<Volume>| {
            context.get(&volume.record.key()).is_some_and(|now| now.revision() == volume.record.revision())
        };
        self.picked.remove(claim).filter(is_unchanged).is_some_and(|volume| self.offer(volume))
    }

    fn promised(&self, claim: &Claim, context: &Context) -> Option<Arc<Volume>> {
        let mut naming = self.named_by.get(&claim.record.key()).filter_map(|key| Volume::get(key, context).ok()?);
        naming.find(|volume| volume.is_for(claim) && volume.mismatch(claim).is_none()).map(Arc::new)
    }

    fn take_best(&mut self, claim: &Claim, context: &Context) -> Option<Arc<Volume>> {
        // The scheduler picks for one that waits for a Pod, since the volume has to suit the node.
        if claim.class(context).is_some_and(|class| class.waits_for_pod()) {
            return None;
        }
        let first = Rank { class: claim.class_name().into(), modes: 1, size: claim.size(), name: String::new() };
        let mut of_class = self.free.range(first..).take_while(|(rank, _)| rank.class == claim.class_name());
        let best = of_class.find(|(_, volume)| volume.serves(claim))?.0.clone();
        self.free.remove(&best)
    }
}

impl Rank {
    fn of(volume: &Volume) -> Self {
        let (class, name) = (volume.class_name().into(), volume.record.name().into());
        Self { class, modes: volume.terms.access_modes.len(), size: volume.spec.capacity.storage, name }
    }
}

/// The claim that a volume names, or the volume that a claim does.
fn counterpart(record: &Record) -> Option<ObjectKey> {
    if record.is(PERSISTENT_VOLUMES) {
        return Volume::of(record.clone()).ok()?.claim_key();
    }
    Some(PERSISTENT_VOLUMES.key("", &Claim::of(record.clone()).ok()?.spec.volume_name?))
}
