//! The allocator service: one method, over gRPC and over REST.

mod request;
mod response;

use std::sync::Arc;

use coracle_registry::{Access, AccessTarget, Registry, User, Verb};
use coracle_schema::{ApiError, Reason, split_api_version};
use futures_util::{
    FutureExt,
    future::{BoxFuture, ready},
};
use http::{Method, Request, Response};
use request::AllocationRequest;
use response::AllocationResponse;

use super::{Allocation, Outcome};
use crate::{
    names::ALLOCATIONS,
    rpc::{Body, Status, gateway, grpc},
};

const GRPC_PATH: &str = "/allocation.AllocationService/Allocate";
const REST_PATH: &str = "/gameserverallocation";

/// The paths that the allocator service has.
pub const PATHS: [&str; 2] = [GRPC_PATH, REST_PATH];

/// Answers a request to one of the [`PATHS`], from the user that its client certificate names.
pub fn serve(
    registry: Arc<Registry>,
    caller: Option<Arc<User>>,
    request: Request<Body>,
) -> BoxFuture<'static, Response<Body>> {
    let refuse = |status| match grpc::is_call(&request) {
        true => ready(grpc::refusal(status)).boxed(),
        false => ready(gateway::answer(Err::<(), _>(status))).boxed(),
    };
    let Some(caller) = caller else {
        return refuse(Status::unauthenticated("the allocator needs a client certificate, such as admin.crt"));
    };
    if request.method() != Method::POST {
        return refuse(Status::unimplemented("Method Not Allowed"));
    }
    let method = move |message| allocate(registry.clone(), caller.clone(), message).boxed();
    if request.uri().path() == GRPC_PATH {
        return grpc::unary(request, method).boxed();
    }
    let body = gateway::read(request.into_body()).boxed();
    async move { method(gateway::parse(&body.await?)?).await }.map(gateway::answer).boxed()
}

async fn allocate(
    registry: Arc<Registry>,
    caller: Arc<User>,
    request: AllocationRequest,
) -> Result<AllocationResponse, Status> {
    let (namespace, group) = (&request.namespace.clone(), split_api_version(ALLOCATIONS.api_version).0);
    let target = AccessTarget::Resource { group, endpoint: ALLOCATIONS.plural, namespace, name: "" };
    registry.authorize(&caller, Access { verb: Verb::Create.name(), target }).map_err(status_of)?;
    let allocation = Allocation { registry: &registry, namespace, name: "", dry_run: false };
    match allocation.run(&mut request.into()).await.map_err(status_of)? {
        Outcome::Allocated(server) => Ok((*server).into()),
        Outcome::UnAllocated => Err(Status::resource_exhausted("there is no available GameServer to allocate")),
        Outcome::Contention => Err(Status::aborted("too many concurrent requests have overwhelmed the system")),
    }
}

fn status_of(error: ApiError) -> Status {
    match error.reason {
        Reason::Invalid | Reason::BadRequest => Status::invalid_argument(error.message),
        Reason::Forbidden => Status::permission_denied(error.message),
        Reason::ServiceUnavailable => Status::unavailable(error.message),
        _ => Status::unknown(error.message),
    }
}
