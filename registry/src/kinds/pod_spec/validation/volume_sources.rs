//! The places that a volume can come from.

use coracle_schema::{Tree, check::Check, go, names};

use super::{Rules, claim, files, formats};
use crate::kinds::pod_spec::resources::quantity;

/// Every source, in the order in which the real server looks for one.
pub const SOURCES: &[(&str, Rules)] = &[
    ("emptyDir", empty_dir),
    ("hostPath", host_path),
    ("gitRepo", git_repository),
    ("gcePersistentDisk", |disk| partitioned_disk(disk, "pdName")),
    ("awsElasticBlockStore", |disk| partitioned_disk(disk, "volumeID")),
    ("secret", |secret| files::keys_as_files(secret, "secretName")),
    ("nfs", nfs),
    ("iscsi", iscsi),
    ("glusterfs", |source| require(source, &["endpoints", "path"])),
    ("flocker", flocker),
    ("persistentVolumeClaim", |source| require(source, &["claimName"])),
    ("rbd", |source| require(source, &["monitors", "image"])),
    ("cinder", cinder),
    ("cephfs", |source| require(source, &["monitors"])),
    ("quobyte", quobyte),
    ("downwardAPI", files::downward_api),
    ("fc", fibre_channel),
    ("flexVolume", flex_volume),
    ("configMap", |config_map| files::keys_as_files(config_map, "name")),
    ("azureFile", |source| require(source, &["secretName", "shareName"])),
    ("vsphereVolume", |source| require(source, &["volumePath"])),
    ("photonPersistentDisk", |source| require(source, &["pdID"])),
    ("portworxVolume", |source| require(source, &["volumeID"])),
    ("azureDisk", azure_disk),
    ("storageos", storage_os),
    ("projected", files::projected),
    ("scaleIO", |source| require(source, &["gateway", "system", "volumeName"])),
    ("csi", csi),
    ("ephemeral", claim::ephemeral_volume),
];

/// Each of these fields must be set.
pub fn require(source: &Check<'_>, fields: &[&str]) {
    fields.iter().for_each(|name| _ = source.field(name).required());
}

fn named_secret(source: &Check<'_>) {
    source.field("secretRef").if_present(|secret| require(secret, &["name"]));
}

fn empty_dir(source: &Check<'_>) {
    if let Some(limit) = source.present("sizeLimit").filter(|limit| quantity(limit).is_negative()) {
        limit.forbidden("SizeLimit field must be a valid resource quantity");
    }
}

fn host_path(source: &Check<'_>) {
    const TYPES: [&str; 8] =
        ["", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket"];
    let path = source.field("path").required().format(formats::forward_path);
    source.field("type").when(!path.text("").is_empty()).one_of(&TYPES);
}

fn git_repository(source: &Check<'_>) {
    source.field("repository").required();
    source.field("directory").format(formats::descending_path);
}

fn partitioned_disk(disk: &Check<'_>, id_field: &str) {
    disk.field(id_field).required();
    disk.field("partition").optional().in_range(1..=255);
}

fn nfs(source: &Check<'_>) {
    require(source, &["server", "path"]);
    source.field("path").must(source.text("path").starts_with('/'), "must be an absolute path");
}

fn iscsi(source: &Check<'_>) {
    source.field("targetPortal").required();
    source.field("iqn").required().format(formats::iscsi_name);
    source.field("lun").in_range(0..=255);
    if (source.flag("chapAuthDiscovery") || source.flag("chapAuthSession")) && !source.has("secretRef") {
        source.field("secretRef").missing("");
    }
    source.field("initiatorName").named("initiatorname").if_set().format(formats::iscsi_name);
}

fn flocker(source: &Check<'_>) {
    match (source.has("datasetName"), source.has("datasetUUID")) {
        (false, false) => source.missing("one of datasetName and datasetUUID is required"),
        (true, true) => {
            source.invalid_value("resource", "datasetName and datasetUUID can not be specified simultaneously")
        }
        _ => {}
    }
    source.field("datasetName").must(!source.text("datasetName").contains('/'), "must not contain '/'");
}

fn cinder(source: &Check<'_>) {
    source.field("volumeID").required();
    named_secret(source);
}

fn quobyte(source: &Check<'_>) {
    const PAIRS: &str = "must be a host:port pair or multiple pairs separated by commas";
    let (registry, addresses) = (source.field("registry"), source.text("registry"));
    if addresses.is_empty() {
        registry.missing(PAIRS);
    } else if source.text("tenant").len() > 64 {
        source.field("tenant").missing("must be a UUID and may not exceed a length of 64 characters");
    } else {
        for address in addresses.split(',').take_while(|_| source.may_repeat(addresses.len())) {
            registry.must(formats::is_host_and_port(address), PAIRS);
        }
    }
    source.field("volume").required();
}

fn fibre_channel(source: &Check<'_>) {
    let (targets, lun) = (source.field("targetWWNs"), source.field("lun"));
    if source.has("wwids") {
        targets.optional().must(false, "targetWWNs and wwids can not be specified simultaneously");
    } else {
        targets.required_because("must specify either targetWWNs or wwids, but not both");
    }
    if !targets.is_null() && lun.is_null() {
        lun.missing("lun is required if targetWWNs is specified");
    }
    lun.when(!targets.is_null()).in_range(0..=255);
}

fn flex_volume(source: &Check<'_>) {
    source.field("driver").required();
    for (key, option) in source.field("options").each_entry() {
        let domain = format!(".{}", go::lower_case(key.split('/').next().unwrap_or_default()));
        if domain.ends_with(".kubernetes.io") || domain.ends_with(".k8s.io") {
            option.invalid_value(key, "kubernetes.io and k8s.io namespaces are reserved");
        }
    }
}

fn azure_disk(disk: &Check<'_>) {
    require(disk, &["diskName", "diskURI"]);
    disk.field("cachingMode").one_of(&["None", "ReadOnly", "ReadWrite"]);
    disk.field("kind").one_of(&["Dedicated", "Managed", "Shared"]);
    let (opening, form) = match disk.text("kind") {
        "Managed" => (
            "/subscriptions/",
            "/subscriptions/{sub-id}/resourcegroups/{group-name}/providers/microsoft.compute/disks/{disk-id}",
        ),
        _ => ("https://", "https://{account-name}.blob.core.windows.net/{container-name}/{disk-name}.vhd"),
    };
    if !disk.text("diskURI").starts_with(opening) {
        disk.field("diskURI").unsupported_text(&[form]);
    }
}

fn storage_os(source: &Check<'_>) {
    source.field("volumeName").required().format(names::dns_label);
    source.field("volumeNamespace").optional().format(names::dns_label);
    named_secret(source);
}

/// Checks the name of a driver of volumes or of devices.
pub fn driver_name(driver: &Check<'_>) {
    driver.required();
    driver.max_bytes(63).format(formats::driver_name);
}

fn csi(source: &Check<'_>) {
    driver_name(&source.field("driver"));
    source.field("nodePublishSecretRef").if_present(|secret| {
        let name = secret.field("name").required();
        source.field("name").holding(&name).optional().format(names::dns_subdomain);
    });
}
