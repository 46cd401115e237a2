//! The readers of whole objects, and of changes to them.

use coracle_schema::{
    Kind, Object, Tree,
    catalogue::{apiextensions_v1, core_v1},
    codec::{self, Body, protobuf, yaml},
    ownership::{Managers, Reach, Writer},
    patch,
};
use serde_json::{Value, json};

use crate::{POD, Parser, texts};

static POD_KIND: Kind = Kind::built_in("v1", "Pod", &core_v1::POD);
static KINDS: [&Kind; 3] = [
    &POD_KIND,
    &Kind::built_in("v1", "Secret", &core_v1::SECRET),
    &Kind::built_in(
        "apiextensions.k8s.io/v1",
        "CustomResourceDefinition",
        &apiextensions_v1::CUSTOM_RESOURCE_DEFINITION,
    ),
];

fn pod() -> Object {
    let mut pod = Body::Json(POD.as_bytes()).decode(&POD_KIND).expect("the sample is a Pod").object;
    pod.remove("metadata.managedFields");
    pod
}

pub const PROTOBUF: Parser = Parser {
    name: "protobuf",
    check: |input| {
        for kind in KINDS {
            let Ok(decoded) = Body::Protobuf(input).decode(kind) else { continue };
            let body =
                protobuf::envelope(&kind.api_version, &kind.name, &protobuf::encode(&decoded.object, &kind.schema));
            let again = Body::Protobuf(&body).decode(kind).expect("what was written can be read");
            assert_eq!(again.object.meta().name(), decoded.object.meta().name());
            Body::Json(&codec::to_json(&decoded.object, kind)).decode(kind).expect("what was stored can be read");
        }
    },
    samples: || {
        vec![
            include_bytes!("../../../schema/src/codec/protobuf/recorded/pod.pb").into(),
            include_bytes!("../../../schema/src/codec/protobuf/recorded/secret.pb").into(),
            include_bytes!("../../../schema/src/codec/protobuf/recorded/crd.pb").into(),
        ]
    },
};

pub const PATCHES: Parser = Parser {
    name: "patches",
    check: |input| {
        let store = |tree| codec::decode_tree(tree, &POD_KIND).map(|read| codec::to_json(&read.object, &POD_KIND));
        let Ok(document) = serde_json::from_slice::<Value>(input) else { return };
        let [mut edited, mut merged, mut strategic] = [(); 3].map(|()| Value::from(pod()));
        if patch::json(&mut edited, input).is_ok() {
            _ = store(edited);
        }
        if patch::merge(&mut merged, document.clone()).is_ok() {
            let mut twice = merged.clone();
            assert_eq!(patch::merge(&mut twice, document.clone()), Ok(()));
            assert_eq!(store(twice).ok(), store(merged).ok());
        }
        if patch::strategic(&mut strategic, document, &POD_KIND.schema).is_ok() {
            _ = store(strategic);
        }
    },
    samples: || {
        texts(&[
            r#"[{"op":"copy","from":"/spec","path":"/spec/containers/-"},{"op":"test","path":"/a~1b","value":null}]"#,
            r#"[{"op":"move","from":"/spec/volumes/0","path":"/x"},{"op":"remove","path":"/spec/containers/-1"}]"#,
            r#"{"metadata":{"labels":{"app":null},"$deleteFromPrimitiveList/finalizers":["a"],"finalizers":["b"]}}"#,
            r#"{"spec":{"$setElementOrder/containers":[{"name":"d"},{"name":"c"}],"containers":[{"name":"d"}]}}"#,
            r#"{"spec":{"volumes":[{"name":"v","$retainKeys":["name"]},{"$patch":"replace"}],"$patch":"merge"}}"#,
            r#"{"spec":{"containers":[{"name":"c","$patch":"delete"},{"name":"e","ports":[{"containerPort":1}]}]}}"#,
        ])
    },
};

/// The input is a client's `fieldsV1`, and also a configuration to apply.
pub const FIELD_SETS: Parser = Parser {
    name: "field-sets",
    check: |input| {
        let Ok(document) = serde_json::from_slice::<Value>(input) else { return };
        let writer = |manager| Writer {
            kind: &POD_KIND,
            manager,
            subresource: "",
            reach: Reach::ALL,
            now: Default::default(),
            versions: &(),
        };
        let shown = Managers::to_tree;
        let entries = json!([{
            "manager": "a", "operation": "Apply", "apiVersion": "v1", "fieldsType": "FieldsV1", "fieldsV1": document,
        }]);
        let (pod, sent) = (pod(), writer("a").managers_sent(&entries));
        if let Some(managers) = &sent {
            assert_eq!(writer("a").managers_sent(&shown(managers)).as_ref().map(shown), Some(shown(managers)));
            let empty = json!({"apiVersion": "v1", "kind": "Pod"});
            _ = writer("a").apply(Some(&pod), managers.clone(), &empty, false);
            _ = writer("b").apply(Some(&empty), managers.clone(), &pod, false);
            writer("b").update(Some(&pod), &empty, managers.clone());
        }
        _ = writer("b").apply(Some(&pod), writer("a").update(None, &pod, Managers::default()), &document, true);
    },
    samples: || {
        texts(&[
            r#"{"f:spec":{"f:containers":{"k:{\"name\":\"c\"}":{".":{},"f:image":{}}},"f:volumes":{"i:0":{}}}}"#,
            r#"{"f:metadata":{"f:finalizers":{"v:\"a\"":{},"v:1.5":{}},"f:labels":{".":{},"f:app":null}}}"#,
            r#"{"apiVersion":"v1","kind":"Pod","spec":{"containers":[{"name":"c","ports":[{"containerPort":1}]}]}}"#,
        ])
    },
};

pub const YAML: Parser = Parser {
    name: "yaml",
    check: |input| {
        for document in yaml::documents(input).unwrap_or_default() {
            assert_eq!(yaml::parse(yaml::to_string(&document).as_bytes()), Ok(document));
        }
    },
    samples: || {
        texts(&[
            "a: &x {b: [yes, 0644, 1e3, ~, '2001-01-01']}\nc:\n  <<: *x\n  d: !!binary aGk=\n---\n- |+\n  text\n\n",
            "\u{feff}# a comment\r\n? 1\r\n: \"\\u00e9\\t\"\r\nk: >-\r\n  folded\r\n  0x1F\r\n",
        ])
    },
};
