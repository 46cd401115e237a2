//! The [model](crate::model) as OpenAPI v3 component schemas, as the real server shows them but without descriptions.

use serde_json::{Map, Value, json};

use crate::{
    catalogue::meta_v1::OBJECT_META,
    model::{Field, ListIdentity, Marker, Schema, Shape, Struct, Union},
    structural,
};

const KINDS: &str = "x-kubernetes-group-version-kind";
const LIST_TYPE: &str = "x-kubernetes-list-type";
const MAP_TYPE: &str = "x-kubernetes-map-type";

const META: &str = "io.k8s.apimachinery.pkg.apis.meta.v1";
const API_EXTENSIONS: &str = "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1";

/// The `components.schemas` of one document.
#[derive(Debug, Default)]
pub struct Components {
    schemas: Map<String, Value>,
}

impl Components {
    /// Starts with no schemas.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a named struct and all that is reachable from it, and returns its `{"$ref": …}`.
    pub fn add(&mut self, fields: &Struct) -> Value {
        if !self.schemas.contains_key(&*fields.name) {
            // The placeholder ends the recursion of a struct that contains itself.
            self.schemas.insert(fields.name.to_string(), Value::Null);
            let schema = self.object(fields);
            self.schemas.insert(fields.name.to_string(), schema);
        }
        reference(&fields.name)
    }

    /// As [`add`](Self::add), and marks the struct as a kind. A built-in struct already knows its own kinds.
    pub fn add_kind(&mut self, fields: &Struct, group: &str, version: &str, kind: &str) -> Value {
        let reference = self.add(fields);
        let name = kind_name(group, version, kind);
        match &mut self.schemas[&*fields.name][KINDS] {
            Value::Array(names) if names.contains(&name) => {}
            Value::Array(names) => names.push(name),
            unmarked => *unmarked = json!([name]),
        }
        reference
    }

    /// The schemas by name.
    pub fn into_value(self) -> Value {
        self.schemas.into()
    }

    fn object(&mut self, fields: &Struct) -> Value {
        if fields.rules.is_some() {
            return structural::published(fields, &open_to_keywords(self.add(&OBJECT_META)));
        }
        let mut object = json!({"type": "object"});
        for field in fields.fields.iter() {
            object["properties"][&*field.name] = self.property(field);
        }
        let required = fields.fields.iter().filter(|field| field.required);
        set_list(&mut object, "required", required.map(|field| json!(field.name)));
        set_list(&mut object, KINDS, fields.kinds.iter().map(|name| kind_name(name.group, name.version, name.kind)));
        set_list(&mut object, "x-kubernetes-unions", fields.unions.iter().map(union));
        if fields.atomic {
            object[MAP_TYPE] = "atomic".into();
        }
        object
    }

    fn property(&mut self, field: &Field) -> Value {
        let mut property = self.schema(&field.schema);
        if field.marker != Some(Marker::BareReference) {
            property = open_to_keywords(property);
        }
        match field.marker {
            Some(Marker::Granular) => property[MAP_TYPE] = "granular".into(),
            Some(Marker::AtomicList) => property[LIST_TYPE] = "atomic".into(),
            Some(Marker::BareReference) | None => {}
        }
        let patch = field.patch;
        let strategies = [(patch.merge, "merge"), (patch.retain_keys, "retainKeys"), (patch.replace, "replace")];
        let strategies: Vec<_> = strategies.into_iter().filter_map(|(applies, name)| applies.then_some(name)).collect();
        if !strategies.is_empty() {
            property["x-kubernetes-patch-strategy"] = strategies.join(",").into();
        }
        if let Some(key) = patch.merge_key {
            property["x-kubernetes-patch-merge-key"] = key.into();
        }
        property
    }

    fn schema(&mut self, schema: &Schema) -> Value {
        let mut value = self.shape(&schema.shape);
        set_list(&mut value, "enum", schema.values.iter().map(|value| json!(value)));
        if let Some(Ok(default)) = schema.default.as_deref().map(serde_json::from_str) {
            value = open_to_keywords(value);
            value["default"] = default;
        }
        value
    }

    fn shape(&mut self, shape: &Shape) -> Value {
        let formatted = |ty: &str, format: &str| json!({"type": ty, "format": format});
        match shape {
            Shape::String => json!({"type": "string"}),
            Shape::Bool => json!({"type": "boolean"}),
            Shape::Int32 => formatted("integer", "int32"),
            Shape::Int64 => formatted("integer", "int64"),
            Shape::Float => formatted("number", "double"),
            Shape::Bytes => formatted("string", "byte"),
            Shape::Quantity => {
                let schema = json!({"oneOf": [{"type": "string"}, {"type": "number"}]});
                self.leaf("io.k8s.apimachinery.pkg.api.resource", "Quantity", schema)
            }
            Shape::IntOrString => {
                let schema = json!({"format": "int-or-string", "oneOf": [{"type": "integer"}, {"type": "string"}]});
                self.leaf("io.k8s.apimachinery.pkg.util.intstr", "IntOrString", schema)
            }
            Shape::Time => self.leaf(META, "Time", formatted("string", "date-time")),
            Shape::MicroTime => self.leaf(META, "MicroTime", formatted("string", "date-time")),
            Shape::Any(None) => json!({}),
            Shape::Any(Some(name @ "FieldsV1")) => self.leaf(META, name, json!({"type": "object"})),
            Shape::Any(Some(name @ "RawExtension")) => {
                self.leaf("io.k8s.apimachinery.pkg.runtime", name, json!({"type": "object"}))
            }
            Shape::Any(Some(name)) => self.leaf(API_EXTENSIONS, name, json!({})),
            Shape::List(list) => {
                let mut array = json!({"type": "array", "items": self.schema(&list.item)});
                match &list.identity {
                    ListIdentity::Unspecified => {}
                    ListIdentity::Atomic => array[LIST_TYPE] = "atomic".into(),
                    ListIdentity::Set => array[LIST_TYPE] = "set".into(),
                    ListIdentity::Keys(keys) => {
                        array[LIST_TYPE] = "map".into();
                        array["x-kubernetes-list-map-keys"] = json!(keys);
                    }
                }
                array
            }
            Shape::Map(map) => {
                let mut object = json!({"type": "object", "additionalProperties": self.schema(&map.value)});
                if map.atomic {
                    object[MAP_TYPE] = "atomic".into();
                }
                object
            }
            Shape::Struct(fields) if fields.name.is_empty() => self.object(fields),
            Shape::Struct(fields) => self.add(fields),
        }
    }

    /// Adds a named type that has no fields.
    fn leaf(&mut self, package: &str, name: &str, schema: Value) -> Value {
        let name = format!("{package}.{name}");
        let reference = reference(&name);
        self.schemas.insert(name, schema);
        reference
    }
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

/// OpenAPI ignores keywords beside a `$ref`, so a reference moves into an `allOf`.
fn open_to_keywords(schema: Value) -> Value {
    if schema.get("$ref").is_some() { json!({"allOf": [schema]}) } else { schema }
}

/// Sets a keyword, unless its list would be empty.
fn set_list(schema: &mut Value, keyword: &str, items: impl Iterator<Item = Value>) {
    let items: Vec<_> = items.collect();
    if !items.is_empty() {
        schema[keyword] = items.into();
    }
}

fn kind_name(group: &str, version: &str, kind: &str) -> Value {
    json!({"group": group, "version": version, "kind": kind})
}

fn union(union: &Union) -> Value {
    let members: Value = union.members.iter().copied().collect();
    json!({"discriminator": union.discriminator, "fields-to-discriminateBy": members})
}
