//! Each pair of files in `recorded/` is the real server's answer to one request, as JSON and as protobuf.

use base64::{Engine, prelude::BASE64_STANDARD};
use fastrand::Rng;
use serde_json::json;

use super::*;
use crate::{
    catalogue::{apiextensions_v1, coordination_v1, core_v1},
    model::{Field, Presence, Shape},
};

struct Recording {
    name: &'static str,
    json: &'static str,
    body: &'static [u8],
}

macro_rules! recorded {
    ($name:literal) => {
        Recording {
            name: $name,
            json: include_str!(concat!("recorded/", $name, ".json")),
            body: include_bytes!(concat!("recorded/", $name, ".pb")),
        }
    };
}

const LEASE: Recording = recorded!("lease");
const LEASE_LIST: Recording = recorded!("lease-list");
const RECORDINGS: [Recording; 9] = [
    recorded!("access-review"),
    recorded!("controller-revision"),
    recorded!("crd"),
    LEASE,
    LEASE_LIST,
    recorded!("pod"),
    recorded!("resources"),
    recorded!("secret"),
    recorded!("status"),
];

impl Recording {
    fn tree(&self) -> Value {
        serde_json::from_str(self.json).unwrap()
    }
}

/// Drops null members, which protobuf cannot tell from absent ones.
fn comparable(value: Value) -> Value {
    match value {
        Value::Object(object) => {
            object.into_iter().filter(|(_, value)| !value.is_null()).map(|(k, v)| (k, comparable(v))).collect()
        }
        Value::Array(items) => items.into_iter().map(comparable).collect(),
        // Go writes a whole float as an integer.
        Value::Number(number) => number.as_f64().into(),
        other => other,
    }
}

/// Decodes a bare message as a given struct.
fn read(message: &[u8], schema: &Struct) -> Result<Value, Error> {
    decode(&envelope("", "", message), schema)
}

#[test]
fn decodes_what_the_real_server_sends() {
    for recording in RECORDINGS {
        let decoded = decode(recording.body, &meta_v1::PATCH).unwrap();
        assert_eq!(comparable(decoded), comparable(recording.tree()), "{}", recording.name);
    }
}

#[test]
fn encodes_as_the_real_server_does() {
    for recording in RECORDINGS {
        let tree = recording.tree();
        let (api_version, kind) = (tree["apiVersion"].as_str().unwrap(), tree["kind"].as_str().unwrap());
        let body = envelope(api_version, kind, &encode(&tree, catalogue::find(api_version, kind).unwrap()));
        assert_eq!(body.escape_ascii().to_string(), recording.body.escape_ascii().to_string(), "{}", recording.name);
    }
}

#[test]
fn joins_a_list_as_the_real_server_does() {
    let item = encode(&LEASE.tree(), &coordination_v1::LEASE);
    let (_, pieces) = list(("coordination.k8s.io/v1", "LeaseList"), &LEASE_LIST.tree()["metadata"], vec![item], 1);
    assert_eq!(Vec::from_iter(pieces).concat(), LEASE_LIST.body);
}

#[test]
fn frames_an_event_as_the_real_server_does() {
    let mut stream = b"earlier".to_vec();
    watch_frame("ADDED", LEASE.body, &mut stream);
    assert_eq!(stream, [b"earlier", &include_bytes!("recorded/lease-watch.pb")[..]].concat());
}

#[test]
fn reads_delete_options_under_any_version() {
    let body = envelope("example.com/v7", "DeleteOptions", b"\x08\x00");
    let expected = json!({"apiVersion": "example.com/v7", "kind": "DeleteOptions", "gracePeriodSeconds": 0});
    assert_eq!(decode(&body, &core_v1::POD).unwrap(), expected);
}

#[test]
fn reads_forms_that_go_does_not_write() {
    let check = |schema, message: &[u8], expected| assert_eq!(read(message, schema).unwrap(), expected);
    // Packed and single integers.
    check(&core_v1::POD_SECURITY_CONTEXT, b"\x22\x02\x01\x02\x20\x03", json!({"supplementalGroups": [1, 2, 3]}));
    // A message in two parts.
    check(&core_v1::POD, b"\x0a\x03\x0a\x01a\x0a\x03\x1a\x01b", json!({"metadata": {"name": "a", "namespace": "b"}}));
    // A value that a later zero replaces.
    check(&meta_v1::OBJECT_META, b"\x0a\x01a\x0a\x00", json!({}));
    // Unknown fields of every wire type.
    check(&meta_v1::LIST_META, b"\x78\x01\x7912345678\x7a\x01a\x7b\x7c\x7d1234", json!({}));
    // A map entry without its value.
    check(&core_v1::RESOURCE_REQUIREMENTS, b"\x0a\x05\x0a\x03cpu", json!({"limits": {"cpu": "0"}}));
    // Text that is not UTF-8.
    check(&meta_v1::OBJECT_META, b"\x0a\x02a\xff", json!({"name": "a\u{fffd}"}));
}

#[test]
fn says_why_a_body_is_refused() {
    let check = |body: &[u8], expected| assert_eq!(decode(body, &core_v1::POD).unwrap_err().to_string(), expected);
    check(b"", "empty data");
    check(b"{}", "provided data does not appear to be a protobuf message, expected prefix [107 56 115 0]");
    check(b"k8s\0", "empty body");
    check(b"k8s\0\x12\x05a", "unexpected EOF");
    check(b"k8s\0\x12\x02\x08\x01", "proto: wrong wireType = 0 for field 1");
    check(&envelope("", "", b"\x0a\x0c\x42\x0a\x08\xff\xff\xff\xff\xff\xff\xff\xff\x7f"), "proto: invalid time");
}

#[test]
fn limits_nesting() {
    let schema = &apiextensions_v1::JSON_SCHEMA_PROPS;
    for member in ["not", "items", "additionalProperties"] {
        let nested = |depth| (1..depth).fold(json!({}), |inner, _| json!({member: inner}));
        assert_eq!(read(&encode(&nested(MAX_DEPTH), schema), schema).unwrap(), nested(MAX_DEPTH));
        assert!(matches!(
            read(&encode(&nested(MAX_DEPTH + 1), schema), schema),
            Err(Error::Message { fault: Fault::TooDeep, .. })
        ));
    }
}

#[test]
fn every_kind_survives_a_round_trip() {
    let mut random = Random(Rng::with_seed(1));
    for schema in catalogue::KINDS {
        for _ in 0..8 {
            let object = random.object(schema, 8);
            assert_eq!(read(&encode(&object, schema), schema).unwrap(), object, "{}", schema.name);
        }
    }
}

#[test]
fn damaged_bodies_are_refused_or_read_consistently() {
    let mut rng = Rng::with_seed(2);
    let (mut refused, mut accepted) = (0, 0);
    for recording in RECORDINGS {
        for _ in 0..500 {
            let mut body = recording.body.to_vec();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(MAGIC.len()..body.len());
                body[at] = rng.u8(..);
            }
            let default = rng.choice(catalogue::KINDS).unwrap();
            let Ok(tree) = decode(&body, default) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            let name = |member: &str| tree[member].as_str().unwrap_or_default();
            let schema = catalogue::find(name("apiVersion"), name("kind")).unwrap_or(default);
            let again = read(&encode(&tree, schema), schema).unwrap();
            assert_eq!(read(&encode(&again, schema), schema).unwrap(), again);
        }
    }
    assert!(refused > 500 && accepted > 500, "{refused} refused, {accepted} accepted");
}

/// Makes objects in the form that decoding gives.
struct Random(Rng);

impl Random {
    fn object(&mut self, schema: &Struct, room: usize) -> Value {
        let member = |field: &Field| {
            let is_always_sent = field.presence == Presence::Always;
            let is_container = matches!(field.schema.shape, Shape::List(_) | Shape::Map(_));
            let is_wanted = (is_always_sent && !is_container) || (room > 0 && self.0.u8(..3) == 0);
            let is_present = is_wanted && !field.protobuf.is_empty();
            let value = is_present.then(|| self.value(&field.schema.shape, room.saturating_sub(1)))?;
            let is_zero = value == "" || value == 0 || value == false;
            (!is_zero || field.presence != Presence::UnlessZero).then(|| (field.name.to_string(), value))
        };
        schema.fields.iter().filter_map(member).collect()
    }

    fn value(&mut self, shape: &Shape, room: usize) -> Value {
        let count = 0..self.0.usize(1..3);
        match shape {
            Shape::String => self.text().into(),
            Shape::Bool => self.0.bool().into(),
            Shape::Int32 => (self.0.i32(..) >> self.0.u8(..32)).into(),
            Shape::Int64 => (self.0.i64(..) >> self.0.u8(..64)).into(),
            Shape::Float => (self.0.f64() - 0.5).into(),
            Shape::Bytes => BASE64_STANDARD.encode(self.text()).into(),
            Shape::Quantity => format!("{}Mi", self.0.u16(..)).into(),
            Shape::IntOrString if self.0.bool() => self.0.i32(..).into(),
            Shape::IntOrString => self.text().into(),
            Shape::Time => format!("{}-02-03T04:05:06Z", self.0.u16(1900..2100)).into(),
            Shape::MicroTime => format!("1969-12-31T23:59:59.{:06}Z", self.0.u32(..1_000_000)).into(),
            Shape::Any(Some(name)) if name.starts_with("JSONSchemaPropsOr") => match (*name, self.0.bool()) {
                ("JSONSchemaPropsOrBool", true) => self.0.bool().into(),
                ("JSONSchemaPropsOrStringArray", true) => count.map(|_| self.text()).collect(),
                ("JSONSchemaPropsOrArray", true) => count.map(|_| self.json_schema(room)).collect(),
                _ => self.json_schema(room),
            },
            Shape::Any(_) => json!({self.text(): [self.0.i64(..), null, false]}),
            Shape::List(list) => count.map(|_| self.value(&list.item.shape, room)).collect(),
            Shape::Map(map) => count.map(|_| (self.text(), self.value(&map.value.shape, room))).collect(),
            Shape::Struct(schema) if schema.name.ends_with("JSONSchemaProps") => self.json_schema(room),
            Shape::Struct(schema) => self.object(schema, room),
        }
    }

    /// Kept shallow, as a dozen of a schema's fields hold further schemas.
    fn json_schema(&mut self, room: usize) -> Value {
        self.object(&apiextensions_v1::JSON_SCHEMA_PROPS, room.min(2))
    }

    fn text(&mut self) -> String {
        (0..self.0.usize(..4)).map(|_| self.0.char(..)).collect()
    }
}
