//! The two subresources through which a request is decided on and answered.

use std::collections::HashMap;

use coracle_schema::{
    Object, Tree,
    check::Check,
    conditions,
    ownership::Reach,
    time::{self, Time},
};
use serde_json::Value;

use super::validation;
use crate::{UpdateStrategy, kinds::core::finalizers::validate_metadata_update};

const VERDICTS: [&str; 2] = ["Approved", "Denied"];

#[derive(PartialEq)]
pub(super) enum Part {
    /// Any condition, but not the certificate.
    Approval,
    /// The certificate, and any condition but a verdict.
    Status,
}

impl UpdateStrategy for Part {
    fn prepare_update(&self, request: &mut Object, old: &Object) {
        request.copy_from(old, "spec");
        if *self == Self::Approval {
            return request.copy_from(old, "status.certificate");
        }
        for verdict in VERDICTS.into_iter().filter(|verdict| count(old, verdict) == 1) {
            let sent = request.items_mut("status.conditions").iter_mut().filter(|held| held.text("type") == verdict);
            sent.for_each(|held| held.clone_from(conditions::find(old, verdict)));
        }
    }

    fn stamp_update(&self, request: &mut Object, old: &Object, now: Time) {
        let now = Value::from(time::seconds(now));
        let before = old.items("status.conditions").iter();
        let since: HashMap<_, _> =
            before.map(|held| ((held.text("type"), held.text("status")), held.at("lastTransitionTime"))).collect();
        for condition in request.items_mut("status.conditions") {
            let since =
                since.get(&(condition.text("type"), condition.text("status"))).map_or(&now, |since| since).clone();
            condition.set_default("lastUpdateTime", now.clone());
            condition.set_default("lastTransitionTime", since);
        }
    }

    fn validate_update(&self, request: &Check<'_>, old: &Object) {
        let (conditions, certificate) = (request.field("status.conditions"), request.field("status.certificate"));
        let is_new_certificate = certificate.text("") != old.text("status.certificate");
        validation::metadata(request);
        validation::conditions(&conditions);
        validation::certificate(&certificate.when(is_new_certificate).optional());
        validate_metadata_update(request, old);
        for name in validation::FINAL.into_iter().filter(|name| count(request, name) < count(old, name)) {
            conditions.forbidden(format_args!("updates may not remove a condition of type {name:?}"));
        }
        for name in VERDICTS.into_iter().filter(|name| *self == Self::Status && count(request, name) > count(old, name))
        {
            conditions.forbidden(format_args!("updates may not add a condition of type {name:?}"));
        }
        certificate
            .when(is_new_certificate && old.has("status.certificate"))
            .forbidden("updates may not modify existing certificate content");
    }

    fn reach(&self) -> Option<Reach> {
        Some(match self {
            Self::Approval => Reach::all_but(&["spec", "status.certificate"]),
            Self::Status => Reach::all_but(&["spec", "status.conditions"]),
        })
    }
}

fn count(request: &Value, condition: &str) -> usize {
    request.items("status.conditions").iter().filter(|held| held.text("type") == condition).count()
}
