//! A Pod's list of volumes.

use coracle_schema::{Tree, check::Check, go::quote, names};

use super::{seen::Seen, volume_sources::SOURCES};

/// The volumes that containers can use. One with any fault counts as missing.
#[derive(Default)]
pub struct Volumes<'a> {
    pub valid: Seen<&'a str>,
    /// Those that a claim backs, which can be block devices.
    pub claimed: Seen<&'a str>,
}

/// Checks the volumes of the named Pod. A template has no name.
pub fn volumes<'a>(list: &Check<'a>, pod: &str) -> Volumes<'a> {
    let items = list.value().items("");
    let ephemeral: Seen<_> =
        items.iter().filter(|volume| volume.has("ephemeral")).map(|volume| volume.text("name")).collect();
    let mut usable = Volumes::default();
    for (volume, value) in list.each().zip(items) {
        let (name, claim) = (value.text("name"), volume.field("persistentVolumeClaim.claimName"));
        let is_valid = volume.passes(|volume| {
            source(volume, pod);
            volume.field("name").required().format(names::dns_label);
            if usable.valid.contains(name) {
                volume.field("name").duplicate(name);
            }
        });
        if is_valid {
            usable.valid.insert(name);
        }
        if is_valid && (claim.is_string() || volume.has("ephemeral")) {
            usable.claimed.insert(name);
        }
        // An ephemeral volume's claim is named after the Pod and the volume.
        let made_for = claim.text("").strip_prefix(pod).and_then(|rest| rest.strip_prefix('-'));
        claim.when(!pod.is_empty()).must(
            !made_for.is_some_and(|volume| ephemeral.contains(volume)),
            "must not reference a PVC that gets created for an ephemeral volume",
        );
    }
    usable
}

/// Checks the first source of a volume, and refuses any other.
fn source(volume: &Check<'_>, pod: &str) {
    let name = volume.field("name");
    let mut sources = SOURCES.iter().filter_map(|(kind, rules)| Some((*kind, rules, volume.present(kind)?))).peekable();
    if sources.peek().is_none() {
        volume.missing("must specify a volume type");
    }
    for (position, (kind, rules, source)) in sources.enumerate() {
        match (position, kind) {
            (0, "gcePersistentDisk") => rules(&source.named("persistentDisk")),
            (0, _) => rules(&source),
            _ => source.named(misspelled(kind)).forbidden("may not specify more than 1 volume type"),
        }
        if kind == "iscsi" && source.has("initiatorName") {
            name.must(
                name.text("").len() + source.text("targetPortal").len() < 64,
                "Total length of <volume name>:<iscsi.targetPortal> must be under 64 characters \
                 if iscsi.initiatorName is specified.",
            );
        }
        if (position, kind) == (0, "ephemeral") {
            name_of_claim(&name, pod);
        }
    }
}

/// How the real server spells a source that is one too many.
fn misspelled(kind: &str) -> &str {
    match kind {
        "cephfs" => "cephFS",
        "downwardAPI" => "downwarAPI",
        _ => kind,
    }
}

fn name_of_claim(volume_name: &Check<'_>, pod: &str) {
    if !pod.is_empty() && !volume_name.text("").is_empty() && volume_name.may_repeat(pod.len()) {
        let claim = format!("{pod}-{}", volume_name.text(""));
        for fault in names::dns_subdomain(&claim) {
            volume_name.invalid(format_args!("PVC name {}: {fault}", quote(&claim)));
        }
    }
}
