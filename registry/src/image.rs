//! A registry's whole state at one moment, from which it is forked and to which it is restored.

use std::{collections::BTreeSet, sync::Arc};

use base64::{Engine, prelude::BASE64_STANDARD};
use coracle_schema::{Result, Tree};
use coracle_storage::{KeyRange, Txn};
use serde_json::json;

use crate::{
    Admission, Clock, Random, Record, Registry, ResourceName, StorageMap, Store, Summary, admission::ROOT_CERTIFICATE,
    claim, key, registry::storage_failure, shared, x509::Authority,
};

const NAMESPACES: ResourceName = ResourceName::built_in("v1", "namespaces");
const CONFIG_MAPS: ResourceName = ResourceName::built_in("v1", "configmaps");
const SECRETS: ResourceName = ResourceName::built_in("v1", "secrets");
/// A Secret's type is its last field.
const TOKEN_SECRET_END: &[u8] = br#""type":"kubernetes.io/service-account-token"}"#;

/// A registry's objects, compiled schemas, clock and randomness. It shares them, so it costs the same however many
/// there are.
pub struct Image {
    store: coracle_storage::Image<Summary>,
    map: Arc<StorageMap>,
    clock: Clock,
    random: Random,
    /// The certificate that its objects show as their cluster's.
    certificate: String,
}

impl Registry {
    /// The state now.
    pub fn image(&self) -> Image {
        Image {
            store: self.store.image(),
            map: self.storage_map(),
            clock: self.clock().copy(),
            random: self.random().copy(),
            certificate: self.authority().certificate.clone(),
        }
    }

    /// A registry in memory that goes on from an image, with another authority and no key for tokens yet.
    pub async fn fork(image: &Image, admission: Vec<Arc<dyn Admission>>, authority: Authority) -> Result<Self> {
        let fork = Self::new(Store::from_image(&image.store), image.map.clone(), admission)
            .with_clock(image.clock.copy())
            .with_random(image.random.copy())
            .with_authority(authority);
        let secrets = image.store.contents().range(&KeyRange::prefix(shared::ROOT));
        fork.commit(secrets.fold(fork.own_credentials(image), |txn, secret| txn.delete(secret.key.clone()))).await?;
        Ok(fork)
    }

    /// Makes the objects and the clock those of an image, in one revision, and forgets the history before it.
    /// No controller may be running.
    pub async fn restore(&self, image: &Image) -> Result<()> {
        // A write whose controller was stopped may still be on its way to disk.
        self.commit(Txn::new()).await?;
        let (now, then) = (self.store.snapshot(), image.store.contents());
        let (mut txn, mut rewritten) = (Txn::new(), BTreeSet::new());
        for range in [key::ROOT, claim::ROOT].map(KeyRange::prefix) {
            let gone = now.range(&range).filter(|entry| then.get(&entry.key).is_none());
            txn = gone.fold(txn, |txn, entry| txn.delete(entry.key.clone()));
            for entry in then.range(&range) {
                if now.get(&entry.key).is_none_or(|held| !Arc::ptr_eq(held, entry) && held.value != entry.value) {
                    rewritten.insert(&entry.key);
                    // An object that is older than its definition is read through it, and must stay no newer.
                    rewritten.extend(image.map.newer_definition(&Record::new(entry.clone())));
                }
            }
        }
        let entries = rewritten.iter().filter_map(|key| then.get(key));
        self.commit(entries.fold(txn, |txn, entry| txn.put(entry.key.clone(), entry.value.clone()))).await?;
        self.map.compile_again(|key| rewritten.contains(key));
        self.commit(self.own_credentials(image)).await?;
        self.store.compact(self.revision()).map_err(storage_failure)?;
        self.transients.clear();
        self.clock().set_like(&image.clock);
        Ok(())
    }

    /// Gives each namespace another uid. Tools tell clusters apart by that of `kube-system`.
    pub async fn renew_namespaces(&self) -> Result<()> {
        // One at a time, since on a cluster no two objects have the same resourceVersion.
        for namespace in self.records(NAMESPACES) {
            self.commit(edit(Txn::new(), &namespace, &[(namespace.uid(), &self.random().uid())])).await?;
        }
        Ok(())
    }

    /// Puts this cluster's certificate where the objects from an image show its cluster's, and empties that one's
    /// tokens, so that their controller fills them again. Admission is not asked: a webhook may be down.
    fn own_credentials(&self, image: &Image) -> Txn<Summary> {
        let (theirs, ours) = (&image.certificate, &self.authority().certificate);
        let mut txn = Txn::new();
        if theirs == ours {
            return txn;
        }
        let [theirs_quoted, ours_quoted] = [theirs, ours].map(|text| json!(text).to_string());
        for namespace in self.records(NAMESPACES) {
            if let Some(root) = self.peek_key(&CONFIG_MAPS.key(namespace.name(), ROOT_CERTIFICATE)) {
                txn = edit(txn, &root, &[(&theirs_quoted, &ours_quoted)]);
            }
        }
        let (snapshot, secrets) = (self.store.snapshot(), KeyRange::prefix(SECRETS.prefix()));
        for entry in snapshot.range(&secrets).filter(|entry| entry.value.ends_with(TOKEN_SECRET_END)) {
            let (secret, [theirs, ours]) =
                (Record::new(entry.clone()), [theirs, ours].map(|text| BASE64_STANDARD.encode(text)));
            if let Some(filled) = secret.object().ok().filter(|secret| secret.at("data")["ca.crt"] == theirs) {
                let token = format!(r#""token":{}"#, filled.at("data.token"));
                txn = edit(txn, &secret, &[(&theirs, &ours), (&token, r#""token":"""#)]);
            }
        }
        txn
    }

    fn records(&self, resource: ResourceName) -> Vec<Record> {
        self.peek_all(resource.api_version, resource.plural, "")
    }

    async fn commit(&self, txn: Txn<Summary>) -> Result<()> {
        self.store.commit(txn).await.map(drop).map_err(storage_failure)
    }
}

/// Replaces texts in a stored object, which is far quicker than to parse it.
fn edit(txn: Txn<Summary>, record: &Record, replacements: &[(&str, &str)]) -> Txn<Summary> {
    let old = String::from_utf8_lossy(&record.entry.value).into_owned();
    let new = replacements.iter().fold(old, |text, (from, to)| text.replace(from, to));
    txn.put(record.entry.key.clone(), new)
}
