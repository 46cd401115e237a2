//! A cluster's controllers as a whole: starting, stopping and copying them, and waiting for them.

use std::sync::Arc;

use coracle_registry::{Image, Registry};
use coracle_schema::time::Time;
use parking_lot::Mutex;
use tokio::{
    sync::{mpsc, oneshot},
    task::JoinSet,
};

use super::{
    Controller,
    worker::{Begin, Launch, Link, Occupation, Question, Seed},
};

/// A controller of any type, ready to start.
#[derive(Clone)]
pub struct Registration {
    name: &'static str,
    seed: Arc<dyn Launch>,
}

impl Registration {
    /// Registers a controller that has observed nothing yet.
    pub fn of<C: Controller>(controller: C) -> Self {
        Self { name: C::NAME, seed: Arc::new(Seed { pristine: controller, copied: None }) }
    }

    /// What `--controllers` calls it.
    pub fn name(&self) -> &'static str {
        self.name
    }
}

/// A cluster's controllers. They can be stopped and started again, and stop when it is dropped.
pub struct Runtime {
    registry: Arc<Registry>,
    controllers: Vec<Registration>,
    running: Mutex<Running>,
}

#[derive(Default)]
struct Running {
    /// One for each controller, in their order, or none.
    workers: Vec<Handle>,
    tasks: JoinSet<()>,
}

struct Handle {
    questions: mpsc::UnboundedSender<Question>,
    occupation: Arc<Occupation>,
}

impl Runtime {
    /// Controllers that do not run yet.
    pub fn new(registry: Arc<Registry>, controllers: Vec<Registration>) -> Self {
        Self { registry, controllers, running: Mutex::default() }
    }

    /// Starts each controller from a list of what exists, and the API server's own work on definitions.
    pub fn start(&self) {
        self.launch(Begin::Afresh);
    }

    /// As [`start`](Self::start), for [copies](Self::copy) on a fork of their registry. They go on where they were.
    pub fn resume(&self) {
        self.launch(Begin::FromCopy);
    }

    /// Stops the controllers at once. The future tells when the last has ended, and need not be awaited.
    pub fn stop(&self) -> impl Future<Output = ()> + Send + use<> {
        let mut tasks = std::mem::take(&mut *self.running.lock()).tasks;
        tasks.abort_all();
        async move { tasks.shutdown().await }
    }

    /// The controllers' names. One may come more than once.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.controllers.iter().map(Registration::name)
    }

    /// Copies each controller between two batches. They pause until the registry has been copied too, since a copy
    /// would not know what its original had reserved for a later write.
    pub async fn copy(&self) -> (Vec<Registration>, Image) {
        let (mut copies, mut pauses) = (self.controllers.clone(), Vec::new());
        for (copy, answer) in copies.iter_mut().zip(self.ask(|_| true, Question::Copy)) {
            match answer.await {
                Ok((seed, pause)) => {
                    copy.seed = seed;
                    pauses.push(pause);
                }
                Err(_) => log::debug!("the {} controller has stopped, and is not copied", copy.name),
            }
        }
        (copies, self.registry.image())
    }

    /// Waits until every controller has seen every write, and waits for nothing but a timer. Gives the first timer.
    pub async fn settle(&self) -> Option<Time> {
        loop {
            let revision = self.registry.revision();
            let timers = [self.registry.settle_definitions().await, self.idle(|_| true).await];
            if self.registry.revision() == revision {
                return timers.into_iter().flatten().min();
            }
        }
    }

    /// Waits until each of the controllers with some names has had nothing to do. Gives their first timer.
    pub async fn idle(&self, is_meant: impl Fn(&str) -> bool) -> Option<Time> {
        let mut timers = Vec::new();
        for answer in self.ask(is_meant, Question::Idle) {
            // A controller that has stopped has nothing to do either.
            timers.extend(answer.await.ok().flatten());
        }
        timers.into_iter().min()
    }

    /// The controllers that are at work, each with one of its keys.
    pub fn busy(&self) -> Vec<(&'static str, String)> {
        let running = self.running.lock();
        let key_of = |worker: &Handle| worker.occupation.lock().as_ref().map(|key| format!("{key:?}"));
        self.names().zip(&running.workers).filter_map(|(name, worker)| Some((name, key_of(worker)?))).collect()
    }

    fn ask<T>(
        &self,
        is_meant: impl Fn(&str) -> bool,
        question: fn(oneshot::Sender<T>) -> Question,
    ) -> Vec<oneshot::Receiver<T>> {
        let ask = |(_, worker): (_, &Handle)| {
            let (asker, answer) = oneshot::channel();
            _ = worker.questions.send(question(asker));
            answer
        };
        self.names().zip(&self.running.lock().workers).filter(|(name, _)| is_meant(name)).map(ask).collect()
    }

    fn launch(&self, begin: Begin) {
        let mut tasks = JoinSet::new();
        let server = self.registry.clone();
        tasks.spawn(async move { server.tend_definitions().await });
        let launch = |controller: &Registration| {
            let ((sender, questions), occupation) = (mpsc::unbounded_channel(), Arc::<Occupation>::default());
            let link = Link { questions, occupation: occupation.clone() };
            tasks.spawn(controller.seed.launch(self.registry.clone(), link, begin));
            Handle { questions: sender, occupation }
        };
        let workers = self.controllers.iter().map(launch).collect();
        *self.running.lock() = Running { workers, tasks };
    }
}
