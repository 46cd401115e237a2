//! Allocation, as the GameServerAllocation resource and as the allocator service.
//!
//! A server is written only if it is still the version that was chosen, so no two allocations get one Ready server.

mod actions;
mod filter;
mod resource;
mod rules;
pub mod service;
mod spec;

use coracle_controllers::runtime::{Notice, Recorder};
use coracle_registry::{Record, Registry};
use coracle_schema::{ApiError, Object, Reason, Result, Subject, check::check, split_api_version};
pub(crate) use filter::Filter;
pub(crate) use resource::resource;
use serde_json::json;
use spec::Spec;

use crate::{
    census::{Order, Purpose, Scheduling, Server, stock::Stock},
    names::{ALLOCATIONS, GAME_SERVERS, MANAGER},
    server::{GameServer, State, mark_allocated},
};

const KIND: &str = "GameServerAllocation";
const COMPONENT: &str = "GameServerAllocation-Allocator";
/// How often an allocation may lose its server to another write. Each loss is someone else's progress.
const MAX_ATTEMPTS: usize = 1000;

/// One request for a server.
struct Allocation<'a> {
    registry: &'a Registry,
    namespace: &'a str,
    /// What the client calls it, for errors.
    name: &'a str,
    dry_run: bool,
}

enum Outcome {
    Allocated(Box<Server>),
    UnAllocated,
    Contention,
}

impl Allocation<'_> {
    /// Completes and checks a spec, and allocates by it.
    async fn run(&self, spec: &mut Spec) -> Result<Outcome> {
        spec.apply_defaults();
        let subject = Subject { group: split_api_version(ALLOCATIONS.api_version).0, kind: KIND, name: self.name };
        ApiError::unless_valid(subject, &check(&json!({"spec": spec}), |whole| rules::validate(&whole.field("spec"))))?;
        spec.adopt_deprecated_selectors();

        let filters = spec.selectors.iter().map(Filter::of).collect::<Result<Vec<_>>>()?;
        let scheduling = if spec.scheduling == "Packed" { Scheduling::Packed } else { Scheduling::Distributed };
        let order = Order { purpose: Purpose::Allocation, scheduling, priorities: spec.priorities.as_slice().into() };
        let stock = self.registry.transient::<Stock>();
        self.registry.check_storage().await?;
        for _ in 0..MAX_ATTEMPTS {
            let Some(choice) = stock.choose(self.registry, self.namespace, &filters, &order)? else {
                return Ok(Outcome::UnAllocated);
            };
            match self.take(&choice.server, spec).await {
                Ok(record) => return Ok(Outcome::Allocated(Server { view: GameServer::of(&record)?, record }.into())),
                Err(error) if matches!(error.reason, Reason::Conflict | Reason::NotFound) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Outcome::Contention)
    }

    async fn take(&self, server: &Server, spec: &Spec) -> Result<Record> {
        let (registry, chosen) = (self.registry, &server.record);
        let mut request =
            registry.request(GAME_SERVERS.api_version, GAME_SERVERS.plural, chosen.namespace(), chosen.name())?;
        (request.dry_run, request.field_manager) = (self.dry_run, MANAGER.into());
        let mut faults = Vec::new();
        let allocate = |object: &mut Object| {
            if object.meta().resource_version().parse() != Ok(chosen.revision()) {
                return Err(ApiError::conflict(request.subject(), "it changed after it was chosen"));
            }
            spec.metadata.apply(object);
            mark_allocated(object, registry.clock().now());
            faults = actions::apply(spec, &server.view.status, object);
            Ok(())
        };
        let record = registry.modify(&request, allocate).await?;
        if !self.dry_run {
            let (recorder, state) = (registry.transient::<Recorder>(), State::Allocated.name());
            let warnings = faults.into_iter().map(|(reason, message)| Notice::warning(COMPONENT, reason, message));
            for notice in warnings.chain([Notice::normal(COMPONENT, state, state)]).collect::<Vec<_>>() {
                recorder.report(registry, &record, notice).await;
            }
        }
        Ok(record)
    }
}
