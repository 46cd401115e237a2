//! The kinds to compare, as the real server lists them.

use anyhow::Result;
use coracle_harness::Client;
use coracle_harness::compare::{CUSTOM, Collection, Example, SCALE};
use coracle_schema::model::{Field, Presence, Schema, Shape, Shared, Struct};
use coracle_schema::{Tree, catalogue, structural};
use serde_json::{Value, json};

/// One version of a kind that can be created.
pub struct Subject {
    pub kind: String,
    pub collection: Collection,
    pub schema: Schema,
    /// Reviews and bindings are only ever created.
    pub is_stored: bool,
    /// `scale`, and the subresources that take the whole object.
    pub parts: Vec<String>,
    /// Objects that the real server has accepted. There is at least one.
    pub bases: Vec<Value>,
}

impl Subject {
    pub fn discover(client: &Client, examples: &[Example]) -> Result<Vec<Self>> {
        let get = |path: &str| -> Result<Value> { Ok(serde_json::from_slice(&client.get(path)?)?) };
        let groups = get("/apis")?;
        let versions = groups.items("groups").iter().flat_map(|group| group.items("versions"));
        let mut subjects = Vec::new();
        for api_version in ["v1"].into_iter().chain(versions.map(|version| version.text("groupVersion"))) {
            let list = get(&Collection::root(api_version))?;
            let all = list.items("resources");
            subjects.extend(all.iter().filter_map(|resource| Self::of(api_version, resource, all, examples)));
        }
        subjects.push(Self::custom()?);
        Ok(subjects)
    }

    fn custom() -> Result<Self> {
        let spec = CUSTOM.definition.at("spec");
        let (kind, version, collection) = (spec.text("names.kind"), &spec["versions"][0], CUSTOM.collection());
        let mut fields = structural::compile("", version.at("schema.openAPIV3Schema"), &[])?.fields.to_vec();
        fields.push(Field::new("metadata".into(), schema_of(&catalogue::meta_v1::OBJECT_META), Presence::Always));
        let mut bases = CUSTOM.objects.clone();
        for base in &mut bases {
            base.set("apiVersion", collection.api_version.as_str());
            base.set("kind", kind);
            base.set("metadata.name", "new");
        }
        Ok(Self {
            kind: kind.into(),
            schema: Schema::of(Shape::Struct(Shared::Owned(Struct::new(kind.to_owned().into(), fields.into()).into()))),
            is_stored: true,
            parts: version.entries("subresources").map(|(name, _)| name.into()).collect(),
            collection,
            bases,
        })
    }

    pub fn is_custom(&self) -> bool {
        self.collection == CUSTOM.collection()
    }

    fn of(api_version: &str, resource: &Value, all: &[Value], examples: &[Example]) -> Option<Self> {
        let (plural, kind) = (resource.text("name"), resource.text("kind"));
        let can = |wanted| resource.texts("verbs").any(|verb| verb == wanted);
        if plural.contains('/') || !can("create") {
            return None;
        }
        let namespaced = resource.flag("namespaced");
        let collection = Collection { api_version: api_version.into(), plural: plural.into(), namespaced };
        let is_part = |part: &&Value| part.text("kind") == kind || part.text("name").ends_with(SCALE);
        let parts = all.iter().filter(is_part).filter(|part| part.texts("verbs").any(|verb| verb == "update"));
        let parts = parts.filter_map(|part| part.text("name").strip_prefix(plural)?.strip_prefix('/'));

        let accepted = examples.iter().filter(|example| example.is_create && example.accepted);
        let mut bases: Vec<_> =
            accepted.filter(|example| example.belongs_to(&collection)).map(|example| example.body.clone()).collect();
        bases.extend(collection.inert_object().cloned());
        if bases.is_empty() {
            bases.push(json!({}));
        }
        for base in &mut bases {
            base.remove("metadata.namespace");
        }
        Some(Self {
            kind: kind.into(),
            schema: schema_of(catalogue::find(api_version, kind)?),
            is_stored: can("update"),
            parts: parts.map(String::from).collect(),
            collection,
            bases,
        })
    }

    pub fn title(&self) -> String {
        format!("{} ({})", self.kind, self.collection.api_version)
    }

    /// How many shares of the cases it gets. Pods and custom kinds have by far the most rules, and what is never stored has few.
    pub fn share(&self) -> usize {
        match self.kind.as_str() {
            "Pod" => 20,
            _ if self.is_custom() => 20,
            _ if self.is_stored => 4,
            _ => 1,
        }
    }
}

pub fn schema_of(built_in: &'static Struct) -> Schema {
    Schema::of(Shape::Struct(Shared::Static(built_in)))
}
