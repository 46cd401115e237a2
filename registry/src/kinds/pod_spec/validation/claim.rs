//! The spec of a PersistentVolumeClaim, which an ephemeral volume embeds.

use coracle_schema::{
    Tree,
    catalogue::meta_v1::OBJECT_META,
    check::{Check, metadata},
    names,
    quantity::Quantity,
};

use crate::kinds::pod_spec::resources::quantity;

const SINGLE_POD: &str = "ReadWriteOncePod";
const ACCESS_MODES: [&str; 4] = ["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", SINGLE_POD];

/// Checks a volume whose claim is made for the Pod from a template.
pub fn ephemeral_volume(source: &Check<'_>) {
    let template = source.field("volumeClaimTemplate");
    if template.is_null() {
        return template.missing("");
    }
    template_metadata(&template.field("metadata"));
    claim_spec(&template.field("spec"));
}

/// Checks the metadata of a claim's template, which holds only labels and annotations.
pub fn template_metadata(meta: &Check<'_>) {
    metadata::annotations(&meta.field("annotations"));
    metadata::labels(&meta.field("labels"));
    for name in OBJECT_META.fields.iter().map(|field| &*field.name) {
        if !matches!(name, "annotations" | "labels") && meta.has(name) {
            meta.field(if name == "uid" { "uID" } else { name }).forbidden("cannot be set");
        }
    }
}

/// Checks the spec of a PersistentVolumeClaim.
pub fn claim_spec(spec: &Check<'_>) {
    let modes = spec.field("accessModes").required_because("at least 1 access mode is required");
    spec.field("selector").if_present(metadata::label_selector);
    access_modes(&modes);
    let storage = spec.at("resources.requests.storage");
    let is_positive = quantity(storage) > Quantity::zero();
    spec.field("resources").key("storage").holding(storage).required().must(is_positive, "must be greater than zero");
    spec.field("storageClassName").optional().format(names::dns_subdomain);
    spec.field("volumeMode").one_of(&["Block", "Filesystem"]);
    let (source, reference) = (spec.field("dataSource"), spec.field("dataSourceRef"));
    source.if_present(data_source);
    reference.if_present(data_source);
    if !source.is_null() && !reference.text("namespace").is_empty() {
        spec.invalid_shown_as("{}", "may not be specified when dataSourceRef.namespace is specified");
    } else if !source.is_null() && !reference.is_null() {
        let differs = ["apiGroup", "kind", "name"].into_iter().any(|name| source.at(name) != reference.at(name));
        spec.when(differs).invalid_shown_as("{}", "must match dataSourceRef");
    }
    spec.field("volumeAttributesClassName").optional().format(names::dns_subdomain);
}

/// Checks the ways in which a volume can be mounted.
pub fn access_modes(modes: &Check<'_>) {
    modes.items("").iter().for_each(|mode| _ = modes.holding(mode).one_of(&ACCESS_MODES));
    let known = || modes.texts("").filter(|mode| ACCESS_MODES.contains(mode));
    if known().any(|mode| mode == SINGLE_POD) && known().any(|mode| mode != SINGLE_POD) {
        modes.forbidden("may not use ReadWriteOncePod with other access modes");
    }
}

fn data_source(source: &Check<'_>) {
    source.field("name").required();
    source.field("kind").required();
    source.holding(source.at("kind")).must(
        !source.text("apiGroup").is_empty() || source.text("kind") == "PersistentVolumeClaim",
        "must be 'PersistentVolumeClaim' when referencing the default apiGroup",
    );
    source.field("apiGroup").optional().format(names::dns_subdomain);
    source.field("namespace").optional().format(names::dns_label);
}
