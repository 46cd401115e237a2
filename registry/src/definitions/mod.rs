//! What stored CustomResourceDefinitions make a cluster serve.
//!
//! The storage map is a function of the stored definitions, brought up to date whenever it is read. So it is right
//! whoever wrote them: this process, an earlier run or another replica. A copy of a map shares its compiled schemas.
//!
//! A definition's status is written by the registry itself: its names before the write that changed them returns, and
//! its removal by [`Registry::tend_definitions`](crate::Registry::tend_definitions).

mod current;
mod installed;
mod manifest;
mod naming;
mod newcomers;
mod published;
mod status;
mod tending;

pub(crate) use current::CurrentMap;
pub(crate) use installed::Installed;
pub(crate) use naming::{APPROVAL, Approval};
pub(crate) use newcomers::Newcomers;
pub(crate) use status::{Condition, Status};

use crate::ResourceName;

/// The resource that holds the definitions.
pub(crate) const DEFINITIONS: ResourceName =
    ResourceName::built_in("apiextensions.k8s.io/v1", "customresourcedefinitions");

/// What keeps a deleted definition until its objects are gone.
pub(crate) const CLEANUP_FINALIZER: &str = "customresourcecleanup.apiextensions.k8s.io";

/// The versions of ConversionReview that can be sent.
pub(crate) const REVIEW_VERSIONS: [&str; 2] = ["v1", "v1beta1"];
