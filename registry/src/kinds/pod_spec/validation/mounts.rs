//! Where a container sees the Pod's volumes: as folders, or as block devices.

use std::collections::BTreeMap;

use coracle_schema::{Tree, check::Check};
use serde_json::Value;

use super::{formats, seen::Seen, volumes::Volumes};

/// The volumes and paths that one of a container's two lists uses, and that the other may not.
#[derive(Default)]
struct Used<'a> {
    names: Seen<&'a str>,
    paths: Seen<&'a str>,
}

impl<'a> Used<'a> {
    /// Of the paths at which one volume is used, the real server remembers the last.
    fn by(list: &'a Value, path_field: &str) -> Self {
        let last: BTreeMap<_, _> =
            list.items("").iter().map(|item| (item.text("name"), item.text(path_field))).collect();
        Self { names: last.keys().copied().collect(), paths: last.values().copied().collect() }
    }

    fn exclude(&self, name: Check<'_>, path: Check<'_>, list: &str) {
        name.must(!self.names.contains(name.text("")), format_args!("must not already exist in {list}"));
        path.must(!self.paths.contains(path.text("")), format_args!("must not already exist as a path in {list}"));
    }
}

/// Checks a container's `volumeMounts` and `volumeDevices`.
pub fn mounts_and_devices(container: &Check<'_>, volumes: &Volumes<'_>) {
    let (mount_list, device_list) = (container.field("volumeMounts"), container.present("volumeDevices"));
    let by_devices = device_list.map(|devices| Used::by(devices.value(), "devicePath"));
    mounts(&mount_list, container, volumes, by_devices.as_ref());
    if let Some(device_list) = device_list {
        devices(&device_list, volumes, &Used::by(&mount_list, "mountPath"));
    }
}

fn mounts(mounts: &Check<'_>, container: &Value, volumes: &Volumes<'_>, by_devices: Option<&Used<'_>>) {
    let mut paths = Seen::default();
    for mount in mounts.each() {
        let (name, path) = (mount.field("name"), mount.field("mountPath"));
        name.required();
        if !volumes.valid.contains(name.text("")) {
            name.not_found();
        }
        path.required();
        path.must(paths.insert(mount.value().text("mountPath")), "must be unique");
        if let Some(used) = by_devices {
            used.exclude(name, path, "volumeDevices");
        }
        // The real server leaves the index out of the paths of the remaining fields.
        mount
            .field("subPath")
            .if_present(|path| _ = mounts.field("subPath").holding(path).format(formats::descending_path));
        mount.field("subPathExpr").if_present(|path| {
            path.must(!mount.has("subPath"), "subPathExpr and subPath are mutually exclusive");
            mounts.field("subPathExpr").holding(path).format(formats::descending_path);
        });
        mount
            .field("mountPropagation")
            .if_present(|mode| propagation(&mounts.field("mountPropagation").holding(mode), container));
        mount
            .field("recursiveReadOnly")
            .if_present(|mode| recursive_read_only(&mounts.field("recursiveReadOnly").holding(mode), &mount));
    }
}

fn propagation(mode: &Check<'_>, container: &Value) {
    mode.one_of(&["Bidirectional", "HostToContainer", "None"]);
    if mode.text("") == "Bidirectional" && !container.flag("securityContext.privileged") {
        mode.forbidden("Bidirectional mount propagation is available only to privileged containers");
    }
}

fn recursive_read_only(mode: &Check<'_>, mount: &Value) {
    mode.one_of(&["Disabled", "Enabled", "IfPossible"]);
    let mode = mode.when(matches!(mode.text(""), "Enabled" | "IfPossible"));
    mode.when(!mount.flag("readOnly")).unset("may only be specified when readOnly is true");
    mode.when(mount.at("mountPropagation").as_str().is_some_and(|propagation| propagation != "None"))
        .unset("may only be specified when mountPropagation is None or not specified");
}

fn devices(devices: &Check<'_>, volumes: &Volumes<'_>, by_mounts: &Used<'_>) {
    let mut seen = Used::default();
    for device in devices.each() {
        let (name, path) = (device.field("name"), device.field("devicePath"));
        let (volume, location) = (device.value().text("name"), device.value().text("devicePath"));
        name.required().must(seen.names.insert(volume), "must be unique");
        if volumes.valid.contains(volume) {
            let detail = "can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode";
            name.must(volumes.claimed.contains(volume), detail);
        } else {
            name.not_found();
        }
        path.required();
        if formats::steps_back(location) {
            path.invalid("can not contain backsteps ('..')");
        } else {
            path.must(seen.paths.insert(location), "must be unique");
        }
        by_mounts.exclude(name, path, "volumeMounts");
    }
}
