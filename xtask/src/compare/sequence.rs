//! Draws the writes to one object.

use std::collections::HashMap;

use coracle_harness::compare::{SCALE, Verb, Write};
use coracle_schema::Tree;
use coracle_schema::catalogue::autoscaling_v1;
use coracle_schema::model::{Schema, Shape};
use fastrand::Rng;
use serde_json::{Value, json};

use super::places::{Place, member_of, places};
use super::subject::{Subject, schema_of};
use super::values::{Vocabulary, key, pick};

const MANAGERS: [&str; 3] = ["one", "two", "three"];
const WRITES: usize = 10;
const VERBS: [Verb; 12] = {
    use Verb::*;
    [Create, Create, Create, Update, Update, Update, JsonPatch, Merge, Strategic, Apply, Apply, Force]
};

/// A valid object is stored, and then written to by several managers, between dry creates of others.
pub struct Sequence<'a> {
    pub name: String,
    subject: &'a Subject,
    vocabulary: &'a Vocabulary,
    random: Rng,
    base: Value,
    /// What each manager last applied, which its next apply varies.
    applied: HashMap<&'static str, Value>,
    written: usize,
}

impl<'a> Sequence<'a> {
    pub fn new(subject: &'a Subject, vocabulary: &'a Vocabulary, mut random: Rng) -> Self {
        let (name, base) = match subject.collection.inert_object() {
            Some(inert) => (inert.text("metadata.name").into(), inert.clone()),
            None => (format!("n{:010x}", random.u64(..1 << 40)), pick(&subject.bases, &mut random)),
        };
        Self { name, subject, vocabulary, random, base, applied: HashMap::new(), written: 0 }
    }

    /// The next write to the object as it is stored now, and whether it is random and not just a scenario's object.
    pub fn next(&mut self, stored: &Value) -> Option<(Write, bool)> {
        self.written += 1;
        let manager = pick(&MANAGERS, &mut self.random);
        let write = |verb, part, dry, body| Write { verb, part, manager: manager.into(), dry, body };
        if self.written > WRITES {
            return None;
        } else if self.written == 1 && self.subject.is_stored && stored.is_null() {
            let verb = pick(&[Verb::Create, Verb::Apply], &mut self.random);
            return Some((write(verb, None, false, self.named(self.base.clone())), false));
        }
        let verb = match pick(&VERBS, &mut self.random) {
            _ if stored.is_null() => Verb::Create,
            // Late in a sequence, since it may leave nothing to write to.
            _ if self.written > WRITES - 4 && self.random.u8(..8) == 0 => Verb::Delete,
            Verb::Strategic if self.subject.is_custom() => Verb::Merge,
            verb => verb,
        };
        let has_part =
            !matches!(verb, Verb::Create | Verb::Delete) && !self.subject.parts.is_empty() && self.random.u8(..5) < 2;
        let part = has_part.then(|| pick(&self.subject.parts, &mut self.random));
        let (verb, body) = match (verb, part.as_deref()) {
            (Verb::Delete, _) => (verb, self.delete_options()),
            (_, Some(SCALE)) => self.scale(verb),
            (_, part) => (verb, self.body(verb, manager, part, stored)),
        };
        let dry = verb == Verb::Create || self.subject.collection.inert_object().is_some();
        Some((write(verb, part, dry, body), true))
    }

    fn body(&mut self, verb: Verb, manager: &'static str, part: Option<&str>, stored: &Value) -> Value {
        if matches!(verb, Verb::Update | Verb::JsonPatch) {
            return self.mutate(&mut stored.clone(), &self.subject.schema, part).into();
        }
        let mut body = match (verb, self.applied.get(manager)) {
            (Verb::Create, _) => pick(&self.subject.bases, &mut self.random),
            (Verb::Apply | Verb::Force, Some(last)) if self.random.bool() => last.clone(),
            _ => self.base.clone(),
        };
        if verb != Verb::Create {
            let odds = pick(&[0.0, 0.0, 0.2, 0.6], &mut self.random);
            self.thin(&mut body, odds);
            body = self.named(body);
        }
        if matches!(part, Some("status" | "approval")) && !body.has("status") {
            body.set("status", json!({}));
        }
        self.mutate(&mut body, &self.subject.schema, part);
        if matches!(verb, Verb::Apply | Verb::Force) {
            self.applied.insert(manager, body.clone());
        }
        body
    }

    fn scale(&mut self, verb: Verb) -> (Verb, Value) {
        let replicas = pick(&[0, 1, 2, 3, 7], &mut self.random);
        let mut scale = json!({
            "apiVersion": "autoscaling/v1", "kind": "Scale", "metadata": {"name": self.name}, "spec": {"replicas": replicas},
        });
        let mut edits = vec![json!({"op": "add", "path": "/spec/replicas", "value": replicas})];
        if self.random.bool() {
            edits.extend(self.mutate(&mut scale, &schema_of(&autoscaling_v1::SCALE), None));
        }
        match verb {
            Verb::JsonPatch => (verb, edits.into()),
            Verb::Update => (Verb::Put, scale),
            _ => (verb, scale),
        }
    }

    fn delete_options(&mut self) -> Value {
        let choices = [
            (2, "propagationPolicy", [json!("Orphan"), json!("Foreground"), json!("Background"), json!("Later")]),
            (3, "gracePeriodSeconds", [json!(0), json!(300), json!(600), json!(-1)]),
            (8, "orphanDependents", [json!(true), json!(false), json!(true), json!(null)]),
            (8, "preconditions", [json!({}), json!({"uid": "a"}), json!({"resourceVersion": "1"}), json!({"uid": ""})]),
        ];
        let mut options = json!({});
        for (one_in, name, values) in choices {
            if self.random.u8(..one_in) == 0 {
                options.set(name, pick(&values, &mut self.random));
            }
        }
        options
    }

    fn named(&self, mut object: Value) -> Value {
        object.set("apiVersion", self.subject.collection.api_version.as_str());
        object.set("kind", self.subject.kind.as_str());
        object.set("metadata.name", self.name.as_str());
        object
    }

    /// Drops fields, outside of lists, as a manager does that has no opinion on them.
    fn thin(&mut self, value: &mut Value, odds: f32) {
        if let Value::Object(fields) = value {
            fields.retain(|_, _| self.random.f32() >= odds);
            fields.values_mut().for_each(|member| self.thin(member, odds));
        }
    }

    /// Makes a few changes to an object, and returns them as a JSON patch.
    fn mutate(&mut self, object: &mut Value, schema: &Schema, part: Option<&str>) -> Vec<Value> {
        let mut edits = Vec::new();
        for _ in 0..pick(&[1, 1, 1, 2, 2, 3], &mut self.random) {
            let places = places(object, schema);
            let Some(place) = self.choose(&places, part) else { continue };
            let edit = self.edit(place);
            if serde_json::from_value(edit.clone()).is_ok_and(|edit| json_patch::patch(object, &[edit]).is_ok()) {
                edits.push(edit);
            }
        }
        edits
    }

    /// Favours what the endpoint writes, and keeps deep structs from crowding out the fields near the top.
    fn choose<'p, 's, 'v>(&mut self, places: &'p [Place<'s, 'v>], part: Option<&str>) -> Option<&'p Place<'s, 'v>> {
        let section = match (self.random.u8(..100), part) {
            (0..12, _) => Some("metadata"),
            (12..16, _) | (16..90, Some("status" | "approval")) => Some("status"),
            _ => None,
        };
        let depth = pick(&[2, 4, usize::MAX, usize::MAX], &mut self.random);
        let is_wanted = |place: &&Place| match section {
            Some(section) => place.section() == section,
            None => !matches!(place.section(), "apiVersion" | "kind" | "metadata" | "status"),
        };
        let wanted: Vec<_> = places.iter().filter(is_wanted).filter(|place| place.depth() <= depth).collect();
        self.random.choice(wanted).or_else(|| self.random.choice(places))
    }

    fn edit(&mut self, place: &Place) -> Value {
        let (path, random) = (&place.pointer, &mut self.random);
        let add = |path: String, value: Value| json!({"op": "add", "path": path, "value": value});
        match (random.u8(..10), &place.schema.shape, place.value) {
            (0..2, _, Some(_)) => json!({"op": "remove", "path": path}),
            (2..5, _, Some(_)) if place.is_item => json!({"op": "copy", "from": path, "path": path}),
            (5.., Shape::List(list), Some(Value::Array(_))) => {
                add(format!("{path}/-"), self.vocabulary.any(&member_of(&place.field), &list.item, random))
            }
            (5.., Shape::Map(map), Some(Value::Object(_))) => {
                let path = format!("{path}/{}", key(random).replace('/', "~1"));
                add(path, self.vocabulary.any(&member_of(&place.field), &map.value, random))
            }
            (_, _, value) => {
                let op = if value.is_some() { "replace" } else { "add" };
                json!({"op": op, "path": path, "value": self.vocabulary.any(&place.field, place.schema, random)})
            }
        }
    }
}
