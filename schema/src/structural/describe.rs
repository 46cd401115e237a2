//! Writes a compiled schema as OpenAPI again, with everything inlined.

use serde_json::{Value, json};

use super::{Rules, type_name};
use crate::{
    Tree,
    model::{ListIdentity, Schema, Shape, Shared, Struct},
};

/// The schema as a CustomResourceDefinition holds it.
pub fn definition(root: &Struct) -> Value {
    Writer { metadata: None }.root(root)
}

/// The schema as `/openapi/v3` shows it, given the schema of `metadata`.
pub fn published(root: &Struct, metadata: &Value) -> Value {
    let writer = Writer { metadata: Some(metadata) };
    let mut schema = writer.root(root);
    add_resource_fields(&mut schema, metadata);
    schema
}

struct Writer<'a> {
    /// Set if what the server implies is to be spelled out.
    metadata: Option<&'a Value>,
}

impl Writer<'_> {
    fn root(&self, root: &Struct) -> Value {
        let fields = Shared::Owned(Struct::new("".into(), root.fields.clone()).into());
        self.schema(&Schema { rules: root.rules.clone(), ..Schema::of(Shape::Struct(fields)) })
    }

    fn schema(&self, schema: &Schema) -> Value {
        let rules = Rules::of(schema);
        let mut out = json!(rules);
        let branches = |branches: &[Schema]| branches.iter().map(|branch| self.schema(branch)).collect::<Value>();
        out.set("type", type_name(schema));
        out.set("allOf", branches(&rules.all_of));
        out.set("anyOf", branches(&rules.any_of));
        out.set("oneOf", branches(&rules.one_of));
        out.set("not", rules.not.as_ref().map(|not| self.schema(not)));
        if let Value::Object(keywords) = &mut out {
            keywords.retain(|_, value| !value.is_null() && *value != false && *value != json!([]));
        }
        if let Some(Ok(default)) = schema.default.as_deref().map(serde_json::from_str::<Value>) {
            out.set("default", default);
        }
        if let Some(allowed) = rules.allows_others {
            out.set("additionalProperties", allowed);
        }
        self.add_shape(&mut out, &schema.shape);
        if let Some(metadata) = self.metadata.filter(|_| rules.embedded) {
            add_resource_fields(&mut out, metadata);
            for name in
                ["kind", "apiVersion"].into_iter().filter(|name| !rules.required.iter().any(|held| held == name))
            {
                out.push("required", name);
            }
        }
        out
    }

    fn add_shape(&self, out: &mut Value, shape: &Shape) {
        const LIST_TYPE: &str = "x-kubernetes-list-type";
        match shape {
            Shape::Struct(owner) => {
                owner
                    .fields
                    .iter()
                    .for_each(|field| out.set_entry("properties", &field.name, self.schema(&field.schema)));
            }
            Shape::Map(map) => out.set("additionalProperties", self.schema(&map.value)),
            Shape::List(list) => {
                out.set("items", self.schema(&list.item));
                match &list.identity {
                    ListIdentity::Unspecified => {}
                    ListIdentity::Atomic => out.set(LIST_TYPE, "atomic"),
                    ListIdentity::Set => out.set(LIST_TYPE, "set"),
                    ListIdentity::Keys(keys) => {
                        out.set(LIST_TYPE, "map");
                        out.set("x-kubernetes-list-map-keys", json!(keys));
                    }
                }
            }
            Shape::IntOrString => {
                out.set("x-kubernetes-int-or-string", true);
                if self.metadata.is_some() {
                    spell_out_int_or_string(out);
                }
            }
            _ => {}
        }
    }
}

fn spell_out_int_or_string(schema: &mut Value) {
    let either = json!([{"type": "integer"}, {"type": "string"}]);
    if !schema.has("anyOf") {
        schema.set("anyOf", either);
    } else if *schema.at("anyOf") != either
        && schema.items("allOf").first().is_none_or(|first| *first.at("anyOf") != either)
    {
        let others = schema.items("allOf").to_vec();
        schema.set("allOf", [json!({"anyOf": either})].into_iter().chain(others).collect::<Value>());
    }
}

fn add_resource_fields(schema: &mut Value, metadata: &Value) {
    schema.set("properties.apiVersion", json!({"type": "string"}));
    schema.set("properties.kind", json!({"type": "string"}));
    schema.set("properties.metadata", metadata.clone());
}
