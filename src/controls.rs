//! The test controls, as methods of a cluster.

use std::time::Duration;

use coracle_controls::StoredObjects;

use crate::{Clock, Cluster, Error, Fault, Injected, LoggedRequest, Object, Snapshot, Wait};

impl Cluster {
    /// Waits until the built-in controllers have nothing left to do but wait for a time. A replica that does not
    /// lead waits for none of the leader's.
    pub async fn settle(&self) {
        if let Some(leadership) = &self.leadership {
            leadership.settle().await;
        }
        self.controls().runtime().settle().await;
    }

    /// As [`settle`](Self::settle), for a span of real time. The error says what is still moving.
    pub async fn settle_within(&self, timeout: Duration) -> Result<(), Error> {
        Ok(self.controls().settle_within(timeout).await?)
    }

    /// Names an object to wait for. One that has no namespace takes `""`.
    ///
    /// ```
    /// # #[tokio::main]
    /// # async fn main() -> Result<(), coracle::Error> {
    /// let cluster = coracle::Cluster::builder().start().await?;
    /// cluster.wait_for("v1", "nodes", "", "node-1").condition("Ready").await?;
    /// # Ok(())
    /// # }
    /// ```
    pub fn wait_for<'a>(
        &'a self,
        api_version: &'a str,
        resource: &'a str,
        namespace: &'a str,
        name: &'a str,
    ) -> Wait<'a> {
        self.controls().wait_for(api_version, resource, namespace, name)
    }

    /// The clock that the cluster's timestamps and timers follow, to freeze or advance.
    pub fn clock(&self) -> Clock<'_> {
        self.controls().clock()
    }

    /// Makes requests fail or wait, or watches end or lag, until the fault is removed.
    pub async fn inject(&self, fault: Fault) -> Result<Injected, Error> {
        Ok(self.controls().inject(fault).await?)
    }

    /// The last 10,000 requests, in the order of their answers.
    pub fn requests(&self) -> Vec<LoggedRequest> {
        self.controls().requests()
    }

    /// A ClusterRole, and a Role for each namespace, that allow what a user has asked for. Empty ones are left out.
    pub fn minimal_roles(&self, user: &str) -> Result<Vec<Object>, Error> {
        Ok(self.controls().minimal_roles(user)?)
    }

    /// Saves the cluster's state, at a cost that does not grow with it.
    pub async fn snapshot(&self) -> Result<Snapshot, Error> {
        Ok(Snapshot { options: self.options().clone(), state: self.controls().snapshot().await? })
    }

    /// Starts a copy of the cluster as it is now: see [`Snapshot::fork`].
    pub async fn fork(&self) -> Result<Self, Error> {
        self.snapshot().await?.fork().await
    }

    /// Puts back a snapshot's objects and clock. Open watches end with 410. With a data folder it is refused.
    pub async fn restore(&self, snapshot: &Snapshot) -> Result<(), Error> {
        Ok(self.controls().restore(snapshot.state.clone(), StoredObjects::Keep).await?)
    }

    /// As [`restore`](Self::restore), even if that replaces the objects in a data folder.
    pub async fn restore_discarding_stored_objects(&self, snapshot: &Snapshot) -> Result<(), Error> {
        Ok(self.controls().restore(snapshot.state.clone(), StoredObjects::Discard).await?)
    }
}
