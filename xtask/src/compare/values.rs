//! Values for a place: plausible ones, and ones that are subtly wrong.

use std::collections::{HashMap, HashSet};

use coracle_harness::compare::Example;
use coracle_schema::model::{Schema, Shape};
use coracle_schema::structural::Rules;
use fastrand::Rng;
use serde_json::{Value, json};

use super::places::{field_of, member_of, places};
use super::subject::Subject;

/// The first half of each list suits most fields, and the second lies at or past the edge of some rule.
const TEXTS: [&str; 24] = [
    "a",
    "b",
    "web",
    "data",
    "x1",
    "my-name",
    "example.com",
    "example.com/a",
    "/data",
    "10.1.2.3",
    "v1",
    "True",
    "Upper",
    "a_b",
    "-a",
    "a b",
    " a",
    "*",
    "../a",
    "a/b/c",
    "1",
    "10.1.2.0/24",
    "2001:DB8::1",
    "é%",
];
const INTEGERS: [i64; 16] = [1, 2, 3, 5, 10, 80, 100, 600, 0, -1, 101, 512, 65535, 65536, 1_000_001, 2_147_483_647];
const QUANTITIES: [&str; 10] = ["1", "2", "100m", "1Gi", "64Mi", "0", "-1", "0.0001", "1e3", "1.5Ki"];
const KEYS: [&str; 12] = [
    "a",
    "app",
    "cpu",
    "memory",
    "storage",
    "example.com/a",
    "Upper",
    "a b",
    "",
    "kubernetes.io/a",
    "hugepages-2Mi",
    "..",
];
const PORTS_AND_SHARES: [&str; 6] = ["http", "25%", "100%", "0%", "101%", "80"];

/// How deep a made-up value sets fields that are not required.
const MAX_DEPTH: usize = 3;

/// The values that the scenarios give each field.
#[derive(Default)]
pub struct Vocabulary {
    accepted: HashMap<String, Vec<Value>>,
    /// Those seen only in requests that were refused, though not always for them.
    refused: HashMap<String, Vec<Value>>,
}

impl Vocabulary {
    pub fn learn(subjects: &[Subject], examples: &[Example]) -> Self {
        let (mut vocabulary, mut seen) = (Self::default(), HashSet::new());
        for (accepted, known) in [(true, &mut vocabulary.accepted), (false, &mut vocabulary.refused)] {
            for example in examples.iter().filter(|example| example.accepted == accepted) {
                let Some(subject) = subjects.iter().find(|it| example.belongs_to(&it.collection)) else { continue };
                for place in places(&example.body, &subject.schema) {
                    if let Some(value) = place.value.filter(|value| seen.insert((place.field.clone(), *value))) {
                        known.entry(place.field).or_default().push(value.clone());
                    }
                }
            }
        }
        vocabulary
    }

    /// A value for a field, which is now and then empty, null or of another type.
    pub fn any(&self, field: &str, schema: &Schema, random: &mut Rng) -> Value {
        match random.u8(..100) {
            0..8 => empty(&schema.shape),
            8..11 => Value::Null,
            11 => pick(&[json!("a"), json!(1), json!(true), json!([]), json!({})], random),
            _ => self.typed(field, schema, 0, random),
        }
    }

    fn typed(&self, field: &str, schema: &Schema, depth: usize, random: &mut Rng) -> Value {
        // What lies deeper is more often right, or no large value would ever be.
        let known = match random.u8(..10) {
            0..4 => self.accepted.get(field),
            4..6 if depth == 0 => self.refused.get(field),
            4..8 if depth > 0 => self.accepted.get(field),
            _ => None,
        };
        match known {
            Some(values) => pick(values, random),
            None => self.invent(field, schema, depth, random),
        }
    }

    fn invent(&self, field: &str, schema: &Schema, depth: usize, random: &mut Rng) -> Value {
        let rules = Rules::of(schema);
        match &schema.shape {
            _ if !rules.allowed.is_empty() && random.u8(..8) > 0 => pick(&rules.allowed, random),
            Shape::String if !schema.values.is_empty() && random.u8(..8) > 0 => pick(schema.values, random).into(),
            Shape::String if random.u8(..25) == 0 => "a".repeat(pick(&[16, 63, 64, 253, 254], random)).into(),
            Shape::String => mostly_sound(&TEXTS, random).into(),
            Shape::Bool => random.bool().into(),
            Shape::IntOrString if random.bool() => mostly_sound(&PORTS_AND_SHARES, random).into(),
            Shape::Int32 | Shape::Int64 | Shape::Float | Shape::IntOrString => mostly_sound(&INTEGERS, random).into(),
            Shape::Bytes => mostly_sound(&["YQ==", "e30=", "AA==", "YQ"], random).into(),
            Shape::Quantity => mostly_sound(&QUANTITIES, random).into(),
            Shape::Time => pick(&["2001-02-03T04:05:06Z", "2002-02-03T04:05:06+01:00"], random).into(),
            Shape::MicroTime => pick(&["2001-02-03T04:05:06.000007Z", "2002-02-03T04:05:06.000000Z"], random).into(),
            Shape::Any(_) => pick(&[json!({"a": 1}), json!({}), json!("a"), json!([1]), json!(true)], random),
            Shape::List(list) => {
                (0..random.u8(1..=2)).map(|_| self.typed(&member_of(field), &list.item, depth + 1, random)).collect()
            }
            Shape::Map(map) => (0..random.u8(1..=2))
                .map(|_| (key(random), self.typed(&member_of(field), &map.value, depth + 1, random)))
                .collect(),
            Shape::Struct(owner) => {
                let odds = if depth < MAX_DEPTH { 1.5 / (owner.fields.len() as f32).max(3.0) } else { 0.0 };
                let mut set = serde_json::Map::new();
                for field in owner.fields.iter() {
                    if random.f32()
                        < if field.required || rules.required.iter().any(|name| *name == field.name) {
                            0.95
                        } else {
                            odds
                        }
                    {
                        let value = self.typed(&field_of(&owner.name, &field.name), &field.schema, depth + 1, random);
                        set.insert(field.name.to_string(), value);
                    }
                }
                set.into()
            }
        }
    }
}

/// A key for a map.
pub fn key(random: &mut Rng) -> &'static str {
    mostly_sound(&KEYS, random)
}

/// One of some choices, of which there must be at least one.
pub fn pick<T: Clone>(choices: &[T], random: &mut Rng) -> T {
    choices[random.usize(..choices.len())].clone()
}

fn mostly_sound<T: Clone>(choices: &[T], random: &mut Rng) -> T {
    let (sound, odd) = choices.split_at(choices.len() / 2);
    pick(if random.u8(..3) > 0 { sound } else { odd }, random)
}

fn empty(shape: &Shape) -> Value {
    match shape {
        Shape::Bool => false.into(),
        Shape::Int32 | Shape::Int64 | Shape::Float | Shape::IntOrString | Shape::Quantity => 0.into(),
        Shape::String | Shape::Bytes | Shape::Time | Shape::MicroTime => "".into(),
        Shape::List(_) => json!([]),
        Shape::Any(_) | Shape::Map(_) | Shape::Struct(_) => json!({}),
    }
}
