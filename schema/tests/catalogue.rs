//! The catalogue, and the OpenAPI schemas that are made from it.

use coracle_schema::{
    catalogue::{self, apiextensions_v1, autoscaling_v1, core_v1, meta_v1, policy_v1},
    model::Presence,
    openapi::Components,
};
use serde_json::{Value, json};

#[test]
fn finds_a_kind_by_its_group_and_version() {
    let check = |api_version, kind, expected| {
        assert_eq!(catalogue::find(api_version, kind).map(|found| &*found.name), expected);
    };
    check("v1", "Event", Some("io.k8s.api.core.v1.Event"));
    check("events.k8s.io/v1", "Event", Some("io.k8s.api.events.v1.Event"));
    check("autoscaling/v2", "HorizontalPodAutoscaler", Some("io.k8s.api.autoscaling.v2.HorizontalPodAutoscaler"));
    check("apps/v1", "DeleteOptions", Some("io.k8s.apimachinery.pkg.apis.meta.v1.DeleteOptions"));
    check("v1", "Deployment", None);
    check("v1", "PodSpec", None);
    check("extensions/v1beta1", "Ingress", None);
}

#[test]
fn knows_when_a_field_is_written() {
    let presence = |fields: &coracle_schema::model::Struct, name| fields.field(name).unwrap().presence;
    assert_eq!(presence(&core_v1::POD_SPEC, "hostNetwork"), Presence::UnlessZero);
    assert_eq!(presence(&core_v1::POD_SPEC, "automountServiceAccountToken"), Presence::IfSet);
    assert_eq!(presence(&core_v1::POD_CONDITION, "lastProbeTime"), Presence::Always);
    assert_eq!(presence(&meta_v1::OBJECT_META, "creationTimestamp"), Presence::UnlessZero);
    assert_eq!(presence(&core_v1::TYPED_LOCAL_OBJECT_REFERENCE, "apiGroup"), Presence::OrNull);
}

/// The recording is `components.schemas` of the real `/openapi/v3/apis/policy/v1`, without descriptions.
#[test]
fn shows_a_group_as_the_real_server_does() {
    let mut components = Components::new();
    components.add(&policy_v1::POD_DISRUPTION_BUDGET_LIST);
    for common in [
        &meta_v1::API_RESOURCE_LIST,
        &meta_v1::DELETE_OPTIONS,
        &meta_v1::PATCH,
        &meta_v1::STATUS,
        &meta_v1::WATCH_EVENT,
    ] {
        components.add(common);
    }
    let recorded: Value = serde_json::from_str(include_str!("recorded/policy-v1-schemas.json")).unwrap();
    assert_eq!(components.into_value(), recorded);
}

#[test]
fn shows_a_struct_that_contains_itself() {
    let mut components = Components::new();
    let reference = components.add(&apiextensions_v1::JSON_SCHEMA_PROPS);
    assert_eq!(components.into_value()[&*apiextensions_v1::JSON_SCHEMA_PROPS.name]["properties"]["not"], reference);
}

#[test]
fn marks_each_kind_once() {
    let mut components = Components::new();
    for group in ["autoscaling", "example.com", "example.com"] {
        components.add_kind(&autoscaling_v1::SCALE, group, "v1", "Scale");
    }
    let expected =
        ["autoscaling", "example.com"].map(|group| json!({"group": group, "version": "v1", "kind": "Scale"}));
    assert_eq!(
        components.into_value()[&*autoscaling_v1::SCALE.name]["x-kubernetes-group-version-kind"],
        json!(expected)
    );
}
