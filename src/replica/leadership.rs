//! Runs the controllers for as long as this replica leads.

use std::convert::Infallible;

use coracle_controllers::runtime::Runtime;
use coracle_registry::Summary;
use coracle_storage::{Election, Term};
use tokio::{
    sync::{mpsc, oneshot},
    task::JoinSet,
};

/// Asks to be told, by the sender's drop, when the controllers that run here have settled.
type Probe = oneshot::Sender<Infallible>;

/// A replica's standing for leader. If it is dropped while it leads, the others wait for its lease to run out.
pub(crate) struct Leadership {
    probes: mpsc::UnboundedSender<Probe>,
    task: JoinSet<()>,
}

impl Leadership {
    /// Leads from the start if no other replica does, and otherwise as soon as it can. Each term lists again.
    pub(crate) async fn stand(election: Election<Summary>, runtime: Runtime) -> Self {
        // After a failure, this replica stands again as any other does.
        let mut won = election.stand().await.ok().flatten();
        let ((probes, mut queue), mut task) = (mpsc::unbounded_channel(), JoinSet::new());
        task.spawn(async move {
            while !queue.is_closed() {
                let term = match won.take() {
                    Some(term) => term,
                    None => tokio::select! {
                        term = election.win() => term,
                        () = async { while queue.recv().await.is_some() {} } => return,
                    },
                };
                lead(term, &runtime, &mut queue).await;
            }
        });
        Self { probes, task }
    }

    /// Waits until the controllers have settled, if they run here.
    pub(crate) async fn settle(&self) {
        let (probe, settled) = oneshot::channel();
        _ = self.probes.send(probe);
        _ = settled.await;
    }

    /// Stops the controllers, and then lets another replica lead.
    pub(crate) async fn resign(self) {
        drop(self.probes);
        self.task.join_all().await;
    }
}

async fn lead(mut term: Term<Summary>, runtime: &Runtime, probes: &mut mpsc::UnboundedReceiver<Probe>) {
    runtime.start();
    let answer_probes = async {
        while let Some(_probe) = probes.recv().await {
            runtime.settle().await;
        }
    };
    tokio::select! {
        () = term.keep() => {}
        () = answer_probes => {}
    }
    runtime.stop().await;
    term.resign().await;
}
