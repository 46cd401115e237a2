//! Seeded properties of field sets, and of updates and applies in any order.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use super::{
    Managers, Reach, Writer,
    compare::{Empties, change, claimed},
    managers::union,
    place::Place,
    set::FieldSet,
    step::Step,
};
use crate::{Kind, Reason, Tree, catalogue::core_v1, codec, structural};

static POD: Kind = Kind::built_in("v1", "Pod", &core_v1::POD);

fn for_seeds(check: impl Fn(&mut Rng)) {
    (0..200).for_each(|seed| check(&mut Rng::with_seed(seed)));
}

fn random_set(rng: &mut Rng, depth: usize) -> FieldSet<'static> {
    let child = |rng: &mut Rng| {
        let step = match rng.u8(..4) {
            0 => Step::value(&json!(["a", "<\"é\\"][rng.usize(..2)])),
            1 => Step::keys([("port", std::borrow::Cow::Owned(json!(rng.u8(9..11))))].into_iter()),
            _ => Step::name(["a", ".", "\"\n"][rng.usize(..3)]),
        };
        let mut set = random_set(rng, depth - 1);
        set.is_member = rng.bool();
        (step, set)
    };
    FieldSet::new(false, (0..if depth == 0 { 0 } else { rng.usize(..6) }).map(|_| child(rng)).collect())
}

fn model(set: &FieldSet<'_>) -> BTreeSet<String> {
    set.paths().into_iter().collect()
}

#[test]
fn set_operations_agree_with_sets_of_paths() {
    for_seeds(|rng| {
        let (one, other) = (random_set(rng, 3), random_set(rng, 3));
        assert_eq!(model(&FieldSet::union([one.clone(), other.clone()])), &model(&one) | &model(&other));
        assert_eq!(model(&one.intersection(&other)), &model(&one) & &model(&other));
        assert_eq!(one.includes(&other), model(&one).is_superset(&model(&other)));
        let mut rest = one.clone();
        assert_eq!(rest.subtract(&other), !model(&one).is_disjoint(&model(&other)));
        assert_eq!(model(&rest), &model(&one) - &model(&other));
        assert_eq!(FieldSet::union([rest, one.intersection(&other)]), one);
    });
}

#[test]
fn a_set_survives_its_text() {
    for_seeds(|rng| {
        let set = random_set(rng, 3);
        assert_eq!(FieldSet::from_text(&set.text()), set);
        assert_eq!(FieldSet::from_client(&set.text().parse().expect("JSON")), Some(set.clone()));
    });
}

fn some<T>(rng: &mut Rng, make: impl Fn(&mut Rng, &'static str) -> T) -> Vec<T> {
    let mut names = ["a", "b", "managedFields"];
    rng.shuffle(&mut names);
    names[..rng.usize(1..=3)].iter().map(|name| make(rng, name)).collect()
}

fn random_pod(rng: &mut Rng) -> Value {
    let word = |rng: &mut Rng| ["x", "y"][rng.usize(..2)];
    let container = |rng: &mut Rng, name| {
        let variables = some(rng, |rng, name| json!({"name": name, "value": word(rng)}));
        json!({"name": name, "image": word(rng), "args": [word(rng)], "env": variables})
    };
    let labels = Value::from_iter(some(rng, |rng, name| (name, word(rng))));
    json!({
        "apiVersion": "v1", "kind": "Pod",
        "metadata": {"name": "a", "labels": labels, "finalizers": some(rng, |_, name| name)},
        "spec": {"containers": some(rng, container)},
    })
}

fn writer(manager: &str) -> Writer<'_> {
    Writer { kind: &POD, manager, subresource: "", reach: Reach::ALL, now: Default::default(), versions: &() }
}

/// An object after a few writes by a few managers.
fn history(rng: &mut Rng) -> (Value, Managers) {
    let (mut live, mut managers) = (None, Managers::default());
    for _ in 0..rng.usize(1..6) {
        let (writer, pod) = (writer(["one", "two"][rng.usize(..2)]), random_pod(rng));
        let object;
        (object, managers) = if rng.bool() {
            writer.apply(live.as_ref(), managers, &pod, true).expect("a forced apply")
        } else {
            let object = codec::decode_tree(pod, &POD).expect("a Pod").object;
            let managers = writer.update(live.as_ref(), &object, managers);
            (object, managers)
        };
        live = Some(object.into());
    }
    (live.unwrap_or_default(), managers)
}

#[test]
fn an_apply_gets_what_it_names_and_a_second_changes_nothing() {
    let schema = structural::root(&POD.schema);
    for_seeds(|rng| {
        let ((live, managers), config) = (history(rng), random_pod(rng));
        let (object, managers) = writer("one").apply(Some(&live), managers, &config, true).expect("a forced apply");
        let unmet =
            change(Place::root(&schema), Empties::Count, Some(&object), Some(&config)).expect("comparable").written;
        assert_eq!(unmet.paths(), [""; 0]);
        let (again, same) = writer("one").apply(Some(&object), managers.clone(), &config, false).expect("no conflict");
        assert_eq!(again, object);
        assert!(same.same_but_for_times(&managers));
    });
}

#[test]
fn an_apply_conflicts_exactly_if_it_would_change_what_another_owns() {
    let schema = structural::root(&POD.schema);
    for_seeds(|rng| {
        let ((live, managers), config) = (history(rng), random_pod(rng));
        let differing =
            change(Place::root(&schema), Empties::Count, Some(&live), Some(&config)).expect("comparable").written;
        let wanted = claimed(Place::root(&schema), &config).expect("a Pod").intersection(&differing);
        let is_contested = !union(&managers.0).intersection(&wanted).is_empty();
        let refusal = writer("new").apply(Some(&live), managers.clone(), &config, false).err();
        assert_eq!(refusal.map(|refusal| refusal.reason), is_contested.then_some(Reason::Conflict));
    });
}

#[test]
fn managers_are_spliced_where_the_codec_would_write_them() {
    for_seeds(|rng| {
        let (mut object, managers) = history(rng);
        object.push(
            "spec.volumes",
            json!({"ephemeral": {"volumeClaimTemplate": {"metadata": {"name": "a", "managedFields": [{}]}}}}),
        );
        let bare = codec::to_json(&object, &POD);
        assert_eq!(Managers::split_from(&bare).1, bare);
        let joined = managers.joined_to(&bare);
        let (split, rest) = Managers::split_from(&joined);
        assert_eq!((split.to_tree(), rest), (managers.to_tree(), bare));
        managers.write_into(&mut object);
        assert_eq!(joined, codec::to_json(&object, &POD));
    });
}
