//! Lists, maps and bytes that are empty.
//!
//! Go tells an empty one from none until it encodes the object. Nearly all of its rules ask only for the length, so the
//! reader drops an empty value at once, as the writer would. It keeps those that some rule of the real server can tell
//! from none. They stay in the tree for as long as the write lasts, and are never stored.

use serde_json::Value;
use smallvec::SmallVec;

use super::read::is_omitted;
use crate::{
    catalogue::{
        admissionregistration_v1, apiextensions_v1, autoscaling_v2, core_v1, networking_v1, resource_v1, storage_v1,
    },
    model::{Field, Shape, Shared, Struct},
};

const OF_CLAIM_TEMPLATE: &[&str] = &["metadata.finalizers", "metadata.managedFields", "metadata.ownerReferences"];

/// The paths in each struct at which an empty value is kept. `*` stands for all that is below.
static TELLING: [(&Struct, &[&str]); 13] = [
    // Any value is refused, or takes the place of a default.
    (&core_v1::POD_SPEC, &["overhead", "resources.claims", "securityContext.supplementalGroups"]),
    (&core_v1::EPHEMERAL_CONTAINER, &["ports", "resizePolicy", "resources.*"]),
    (&core_v1::PERSISTENT_VOLUME_CLAIM_TEMPLATE, OF_CLAIM_TEMPLATE),
    (&resource_v1::RESOURCE_CLAIM_TEMPLATE_SPEC, OF_CLAIM_TEMPLATE),
    (&autoscaling_v2::HPA_SCALING_RULES, &["policies"]),
    (&apiextensions_v1::JSON_SCHEMA_PROPS, &["dependencies"]),
    (
        &apiextensions_v1::CUSTOM_RESOURCE_VALIDATION,
        &["openAPIV3Schema.allOf", "openAPIV3Schema.anyOf", "openAPIV3Schema.enum", "openAPIV3Schema.oneOf"],
    ),
    // An update is compared exactly with what is stored, to refuse a change or to raise the generation.
    (&core_v1::CONFIG_MAP, &["binaryData"]),
    (&core_v1::SECRET, &["data"]),
    (&storage_v1::STORAGE_CLASS, &["parameters"]),
    (&networking_v1::NETWORK_POLICY, &["spec.*"]),
    (&admissionregistration_v1::MUTATING_WEBHOOK_CONFIGURATION, &["webhooks", "webhooks.*"]),
    (&admissionregistration_v1::VALIDATING_WEBHOOK_CONFIGURATION, &["webhooks", "webhooks.*"]),
];

/// Whether an empty value is kept, given its field and each field around that, from the inside out.
pub(super) fn is_telling<'a>(outwards: impl Iterator<Item = (&'a Struct, &'a Field)>) -> bool {
    let mut names = SmallVec::<[&str; 16]>::new();
    outwards.into_iter().any(|(owner, field)| {
        names.push(&field.name);
        let leads_here = |path: &&str| {
            let mut inwards = names.iter().rev();
            path.split('.').all(|step| inwards.next().is_some_and(|name| step == "*" || step == *name))
                && (path.ends_with('*') || inwards.next().is_none())
        };
        TELLING.iter().any(|(listed, paths)| std::ptr::eq(*listed, owner) && paths.iter().any(leads_here))
    })
}

/// Whether a member of a value is one that the reader may have kept, and that the writer leaves out.
pub(crate) fn is_unwritten(name: &str, member: &Value, shape: &Shape) -> bool {
    let Shape::Struct(Shared::Static(owner)) = shape else { return false };
    crate::tree::is_zero(member) && owner.field(name).is_some_and(|field| is_omitted(field, member))
}

/// Makes `null` of each empty list in a built-in object's fields, as storing it as protobuf does.
pub fn forget_empty_lists(object: &mut Value, owner: &Struct) {
    for (name, value) in object.as_object_mut().into_iter().flatten() {
        match (owner.field(name).map(|field| &field.schema.shape), value) {
            (Some(Shape::Struct(inner)), value) => forget_empty_lists(value, inner),
            (Some(Shape::List(_)), value) if value.as_array().is_some_and(Vec::is_empty) => *value = Value::Null,
            (Some(Shape::List(list)), Value::Array(items)) => {
                if let Shape::Struct(inner) = &list.item.shape {
                    items.iter_mut().for_each(|item| forget_empty_lists(item, inner));
                }
            }
            _ => {}
        }
    }
}
