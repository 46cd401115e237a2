//! A struct as the real server's messages show it.
//!
//! They print its internal types, whose fields have Go's names and are never left out. The meta
//! types, such as a label selector, have no internal form and look as they do on the wire.

use serde::{Serialize, Serializer};
use serde_json::{Value, ser::PrettyFormatter};

use crate::{
    Tree,
    catalogue::core_v1::POD_SPEC,
    go::escape_json,
    model::{Field, Presence, Shape, Struct},
};

/// What Go writes in capitals when a name starts with it.
const INITIALISMS: [&str; 22] = [
    "api", "aws", "csi", "dns", "fc", "fs", "gce", "gmsa", "grpc", "http", "ip", "iqn", "iscsi", "nfs", "os", "pd",
    "rbd", "se", "ssl", "tcp", "tty", "uid",
];

/// Fields that the internal types have elsewhere, each with the field that it then follows.
const MOVED: [(&str, &str); 5] = [
    ("EnableServiceLinks", "Overhead"),
    ("FSGroupChangePolicy", "FSGroup"),
    ("PreemptionPolicy", "Priority"),
    ("Quobyte", "RBD"),
    ("SetHostnameAsFQDN", "Subdomain"),
];

/// The fields of a Pod's spec that are internally the first ones of its security context.
const HOST_NAMESPACES: [&str; 5] = ["HostNetwork", "HostPID", "HostIPC", "ShareProcessNamespace", "HostUsers"];

/// A struct, or a list of them, on one line.
pub fn shown(value: &Value, owner: &Struct) -> String {
    let form = match value {
        Value::Null => Form::Plain(Value::Null),
        Value::Array(items) => Form::List(items.iter().map(|item| Form::of_struct(item, owner)).collect()),
        _ => Form::of_struct(value, owner),
    };
    escape_json(&serde_json::to_string(&form).unwrap_or_default())
}

/// A struct with a line for each field, as a diff shows it.
pub fn indented(value: &Value, owner: &Struct) -> String {
    let mut text = Vec::new();
    let mut out = serde_json::Serializer::with_formatter(&mut text, PrettyFormatter::with_indent(b" "));
    // Neither a vector nor a tree with text keys can fail.
    _ = Form::of_struct(value, owner).serialize(&mut out);
    escape_json(&String::from_utf8_lossy(&text))
}

type Members = Vec<(String, Form)>;

/// A JSON tree that keeps its order.
enum Form {
    Plain(Value),
    List(Vec<Form>),
    Object(Members),
}

impl Form {
    fn of(value: &Value, shape: &Shape) -> Self {
        match (shape, value) {
            (Shape::Struct(owner), _) => Self::of_struct(value, owner),
            (Shape::List(list), Value::Array(items)) => {
                Self::List(items.iter().map(|item| Self::of(item, &list.item.shape)).collect())
            }
            (Shape::Map(map), Value::Object(entries)) => {
                let mut members: Members =
                    entries.iter().map(|(key, value)| (key.clone(), Self::of(value, &map.value.shape))).collect();
                members.sort_by(|(one, _), (other, _)| one.cmp(other));
                Self::Object(members)
            }
            (Shape::String, Value::Null) => Self::Plain("".into()),
            (Shape::Bool, Value::Null) => Self::Plain(false.into()),
            (Shape::Int32 | Shape::Int64 | Shape::IntOrString, Value::Null) => Self::Plain(0.into()),
            _ => Self::Plain(value.clone()),
        }
    }

    fn of_struct(value: &Value, owner: &Struct) -> Self {
        let is_meta = owner.name.starts_with("io.k8s.apimachinery.");
        let mut members = Members::new();
        for field in owner.fields.iter().filter(|field| !is_meta || value.has(&field.name)) {
            let name = if is_meta { field.name.to_string() } else { go_name(owner, &field.name) };
            match Self::of_field(value.at(&field.name), field) {
                Self::Object(embedded) if field.name == "metadata" => members.extend(embedded),
                form => members.push((name, form)),
            }
        }
        for (name, predecessor) in MOVED {
            if position(&members, predecessor).is_some()
                && let Some(member) = take(&mut members, name)
            {
                members.insert(position(&members, predecessor).map_or(0, |index| index + 1), member);
            }
        }
        if owner.name == POD_SPEC.name {
            regroup_pod_spec(&mut members);
        }
        Self::Object(members)
    }

    fn of_field(value: &Value, field: &Field) -> Self {
        match (value, field.presence) {
            (Value::Null, Presence::IfSet | Presence::OrNull) => Self::Plain(Value::Null),
            _ => Self::of(value, &field.schema.shape),
        }
    }
}

impl Serialize for Form {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Plain(value) => value.serialize(serializer),
            Self::List(items) => serializer.collect_seq(items),
            Self::Object(members) => serializer.collect_map(members.iter().map(|(name, form)| (name, form))),
        }
    }
}

fn regroup_pod_spec(spec: &mut Members) {
    take(spec, "ServiceAccount");
    let namespaces: Members = HOST_NAMESPACES.into_iter().filter_map(|name| take(spec, name)).collect();
    if let Some((_, Form::Object(context))) = spec.iter_mut().find(|(name, _)| name == "SecurityContext") {
        context.splice(..0, namespaces);
    }
}

fn position(members: &Members, name: &str) -> Option<usize> {
    members.iter().position(|(member, _)| member == name)
}

fn take(members: &mut Members, name: &str) -> Option<(String, Form)> {
    position(members, name).map(|index| members.remove(index))
}

fn go_name(owner: &Struct, field: &str) -> String {
    let irregular = match (owner.name.rsplit('.').next().unwrap_or_default(), field) {
        ("AzureDiskVolumeSource", "diskURI") => "DataDiskURI",
        ("DeviceAttribute", "bool") => "BoolValue",
        ("DeviceAttribute", "int") => "IntValue",
        ("DeviceAttribute", "string") => "StringValue",
        ("DeviceAttribute", "version") => "VersionValue",
        ("FCVolumeSource", "wwids") => "WWIDs",
        ("GlusterfsVolumeSource", "endpoints") => "EndpointsName",
        ("ISCSIVolumeSource", "chapAuthDiscovery") => "DiscoveryCHAPAuth",
        ("ISCSIVolumeSource", "chapAuthSession") => "SessionCHAPAuth",
        ("RBDVolumeSource", "image") => "RBDImage",
        ("RBDVolumeSource", "monitors") => "CephMonitors",
        ("RBDVolumeSource", "pool") => "RBDPool",
        ("RBDVolumeSource", "user") => "RadosUser",
        ("Volume", "cephfs") => "CephFS",
        ("Volume", "storageos") => "StorageOS",
        _ => {
            let first_word = field.split(char::is_uppercase).next().unwrap_or_default();
            let capitals = if INITIALISMS.contains(&first_word) { first_word.len() } else { 1 };
            return field
                .char_indices()
                .map(|(at, c)| if at < capitals { c.to_ascii_uppercase() } else { c })
                .collect();
        }
    };
    irregular.into()
}
