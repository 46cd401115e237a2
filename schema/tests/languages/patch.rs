use coracle_schema::{
    catalogue::core_v1::POD,
    patch::{self, PatchError},
};
use serde_json::{Value, json};

use crate::{check, from_json, jumbles, sorted};

const THING: &str = r#"{"spec":{"l":[1,2],"m":{"k":"<"}}}"#;
const STORED_POD: &str = r#"{
    "metadata": {"finalizers":["a","b","c"],"labels":{"a":"1"},"name":"p"},
    "spec": {
        "containers": [{"args":["1"],"name":"a"},{"name":"b"},{"name":"c"}],
        "volumes": [{"emptyDir":{},"name":"v"}]
    }
}"#;

fn json_patch(patch: &str) -> Result<Value, PatchError> {
    let mut thing = from_json(THING);
    patch::json(&mut thing, patch.as_bytes()).map(|()| sorted(&thing["spec"]))
}

fn repeated(first: Value, operation: Value, times: usize) -> Result<Value, PatchError> {
    json_patch(&Value::from_iter([first].into_iter().chain(vec![operation; times])).to_string())
}

/// Patches one part of the Pod, and gives one field of that part.
fn strategic(part: &'static str, field: &'static str) -> impl Fn(&str) -> Result<Value, PatchError> {
    move |patch| {
        let mut pod = from_json(STORED_POD);
        patch::strategic(&mut pod, json!({ part: from_json(patch) }), &POD).map(|()| sorted(&pod[part][field]))
    }
}

#[test]
fn json_patches() {
    check(
        json_patch,
        &[
            (r#"[{"op":"add","path":"/spec/l/-","value":3}]"#, r#"{"l":[1,2,3],"m":{"k":"<"}}"#),
            (r#"[{"op":"add","path":"/spec/l/-2","value":3}]"#, r#"{"l":[1,3,2],"m":{"k":"<"}}"#),
            (
                r#"[{"op":"add","path":"/spec/l/3","value":3}]"#,
                "the server rejected our request due to an error in our request",
            ),
            (r#"[{"op":"add","path":"/spec/m/a~1b"}]"#, r#"{"l":[1,2],"m":{"a/b":null,"k":"<"}}"#),
            (
                r#"[{"op":"add","path":"/spec/x/y","value":1}]"#,
                "the server rejected our request due to an error in our request",
            ),
            (r#"[{"op":"remove","path":"/spec/l/-1"}]"#, r#"{"l":[1],"m":{"k":"<"}}"#),
            (r#"[{"op":"remove","path":"/spec/l/00"}]"#, r#"{"l":[2],"m":{"k":"<"}}"#),
            (r#"[{"op":"remove","path":"/spec/x"}]"#, "the server rejected our request due to an error in our request"),
            (r#"[{"op":"replace","path":"/spec/x","value":1}]"#, r#"{"l":[1,2],"m":{"k":"<"},"x":1}"#),
            (
                r#"[{"op":"replace","path":"/spec/l/2","value":1}]"#,
                "the server rejected our request due to an error in our request",
            ),
            (r#"[{"op":"move","from":"/spec/l/0","path":"/spec/l/1"}]"#, r#"{"l":[2,1],"m":{"k":"<"}}"#),
            (
                r#"[{"op":"move","from":"/spec/m","path":"/spec/m/x"}]"#,
                "the server rejected our request due to an error in our request",
            ),
            (r#"[{"op":"copy","from":"/spec/x","path":"/spec/y"}]"#, r#"{"l":[1,2],"m":{"k":"<"},"y":null}"#),
            (r#"[{"op":"test","path":"/spec/x","value":null}]"#, r#"{"l":[1,2],"m":{"k":"<"}}"#),
            (
                r#"[{"op":"test","path":"/spec/x/y","value":null}]"#,
                "the server rejected our request due to an error in our request",
            ),
            (r#"[{"op":"test","path":"/spec/l","value":[1,2]}]"#, r#"{"l":[1,2],"m":{"k":"<"}}"#),
            (
                r#"[{"op":"test","path":"/spec/l/0","value":1.0}]"#,
                "the server rejected our request due to an error in our request",
            ),
            (
                r#"[{"op":"test","path":"/spec/m/k","value":"<"}]"#,
                "the server rejected our request due to an error in our request",
            ),
            (r#"[{"op":"test","path":"/spec/m/k","value":"\u003c"}]"#, r#"{"l":[1,2],"m":{"k":"<"}}"#),
            ("null", r#"{"l":[1,2],"m":{"k":"<"}}"#),
            ("[{}]", "the server rejected our request due to an error in our request"),
            ("{}", "error decoding patch: json: cannot unmarshal object into Go value of type []handlers.jsonPatchOp"),
            ("[1]", "error decoding patch: json: cannot unmarshal number into Go value of type handlers.jsonPatchOp"),
            (
                r#"[{"op":1}]"#,
                "error decoding patch: json: cannot unmarshal number into Go struct field jsonPatchOp.op of type string",
            ),
        ],
    );
}

#[test]
fn json_patch_limits() {
    let test = json!({"op": "test", "path": "/absent", "value": null});
    assert!(repeated(test.clone(), test.clone(), 9_999).is_ok());
    assert_eq!(repeated(test.clone(), test, 10_000), Err(PatchError::TooManyOperations(10_001)));

    let mebibyte = json!({"op": "add", "path": "/big", "value": "x".repeat(1024 * 1024 - 2)});
    let copy = json!({"op": "copy", "from": "/big", "path": "/copy"});
    assert!(repeated(mebibyte.clone(), copy.clone(), 3).is_ok());
    assert_eq!(repeated(mebibyte, copy, 4), Err(PatchError::Rejected));
}

#[test]
fn json_patches_cannot_nest_without_end() {
    let wrap = r#"{"op":"add","path":"/a","value":{}},{"op":"move","from":"/spec","path":"/a/b"},
        {"op":"move","from":"/a","path":"/spec"}"#;
    let wrapped = |times| json_patch(&format!("[{}]", vec![wrap; times].join(",")));
    assert!(wrapped(100).is_ok());
    assert_eq!(wrapped(200), Err(PatchError::Rejected));
}

#[test]
fn json_patches_report_their_unknown_fields() {
    assert_eq!(
        patch::json_unknown_fields(br#"[{"op":"add","path":"/a","vaule":1}]"#),
        [r#"json patch unknown field "[0].vaule""#]
    );
}

#[test]
fn whatever_a_json_patch_adds_passes_its_test() {
    for path in jumbles(&["/spec", "/l", "/m", "/", "0", "-1", "99999999999999999999", "~", "é"]) {
        let add = json!({"op": "add", "path": path, "value": 7});
        let tested = repeated(add.clone(), json!({"op": "test", "path": path, "value": 7}), 1);
        assert_eq!(tested, json_patch(&json!([add]).to_string()), "for {path:?}");
    }
}

#[test]
fn merge_patches() {
    let merge = |patch: &str| {
        let mut thing = from_json(THING);
        patch::merge(&mut thing, from_json(patch)).map(|()| sorted(&thing["spec"]))
    };
    check(
        merge,
        &[
            (r#"{"spec":{"m":{"j":1,"k":null}}}"#, r#"{"l":[1,2],"m":{"j":1}}"#),
            (r#"{"spec":{"l":[{"a":null},null]}}"#, r#"{"l":[{},null],"m":{"k":"<"}}"#),
            (r#"{"spec":{"l":{"a":{"b":null}}}}"#, r#"{"l":{"a":{}},"m":{"k":"<"}}"#),
            ("null", "Invalid JSON Patch"),
            ("[]", "error decoding patch: json: cannot unmarshal array into Go value of type map[string]interface {}"),
        ],
    );
}

#[test]
fn strategic_merge_of_objects() {
    check(
        strategic("metadata", "labels"),
        &[
            (r#"{"labels":{"b":"2"}}"#, r#"{"a":"1","b":"2"}"#),
            (r#"{"labels":{"a":null}}"#, "{}"),
            (r#"{"labels":null}"#, "null"),
            (r#"{"labels":{"$patch":"replace","b":"2"}}"#, r#"{"b":"2"}"#),
            (r#"{"labels":{"$patch":"delete"}}"#, "{}"),
            (r#"{"labels":{"$patch":"merge"}}"#, "unknown patch type: merge in map: map[$patch:merge]"),
        ],
    );
    check(
        strategic("spec", "volumes"),
        &[
            (
                r#"{"volumes":[{"$retainKeys":["name","secret"],"name":"v","secret":{}}]}"#,
                r#"[{"name":"v","secret":{}}]"#,
            ),
            (r#"{"volumes":[{"$retainKeys":["name"],"name":"v","secret":{}}]}"#, "invalid patch format of retainKeys"),
        ],
    );
    check(
        strategic("spec", "affinity"),
        &[(r#"{"affinity":{"nodeAffinity":{"$patch":"replace"},"podAffinity":null}}"#, "{}")],
    );
}

#[test]
fn strategic_merge_of_scalars() {
    check(
        strategic("metadata", "finalizers"),
        &[
            (r#"{"finalizers":["x","b","x"]}"#, r#"["x","a","b","c"]"#),
            (r#"{"finalizers":["c","a"]}"#, r#"["b","c","a"]"#),
            (r#"{"$deleteFromPrimitiveList/finalizers":["b","z"]}"#, r#"["a","c"]"#),
            (
                r#"{"$deleteFromPrimitiveList/finalizers":["b"],"$setElementOrder/finalizers":["c","x","a"],"finalizers":["x"]}"#,
                r#"["c","x","a"]"#,
            ),
            (r#"{"finalizers":[1]}"#, "list element types are not identical: [[a b c] [1]]"),
            (r#"{"$deleteFromPrimitiveList":[]}"#, "invalid patch format of primitive list"),
            (
                r#"{"$setElementOrder/zz":[]}"#,
                r#"unable to find api field in struct ObjectMeta for the json field "zz""#,
            ),
        ],
    );
}

#[test]
fn strategic_merge_of_keyed_lists() {
    check(
        strategic("spec", "containers"),
        &[
            (
                r#"{"containers":[{"name":"x"}]}"#,
                r#"[{"name":"x"},{"args":["1"],"name":"a"},{"name":"b"},{"name":"c"}]"#,
            ),
            (
                r#"{"containers":[{"name":"b"},{"name":"x"}]}"#,
                r#"[{"args":["1"],"name":"a"},{"name":"b"},{"name":"x"},{"name":"c"}]"#,
            ),
            (
                r#"{"containers":[{"name":"c"},{"name":"a"}]}"#,
                r#"[{"name":"b"},{"name":"c"},{"args":["1"],"name":"a"}]"#,
            ),
            (
                r#"{"containers":[{"args":["2"],"name":"a"}]}"#,
                r#"[{"args":["2"],"name":"a"},{"name":"b"},{"name":"c"}]"#,
            ),
            (r#"{"containers":[{"$patch":"delete","name":"b"}]}"#, r#"[{"args":["1"],"name":"a"},{"name":"c"}]"#),
            (r#"{"containers":[{"name":"x"},{"$patch":"replace"}]}"#, r#"[{"name":"x"}]"#),
            (
                r#"{"$setElementOrder/containers":[{"name":"c"},{"name":"b"},{"name":"a"}]}"#,
                r#"[{"name":"c"},{"name":"b"},{"args":["1"],"name":"a"}]"#,
            ),
            (
                r#"{"$setElementOrder/containers":[{"name":"x"}],"containers":[{"name":"x"}]}"#,
                r#"[{"name":"x"},{"args":["1"],"name":"a"},{"name":"b"},{"name":"c"}]"#,
            ),
            (
                r#"{"$setElementOrder/containers":[{"name":"x"}],"containers":[{"name":"x"},{"$patch":"delete","name":"b"}]}"#,
                r#"[{"args":["1"],"name":"a"},{"name":"c"},{"name":"x"}]"#,
            ),
            (
                r#"{"$setElementOrder/containers":[{"name":"a"},{"name":"b"}],"containers":[{"name":"b"},{"name":"a"}]}"#,
                "The order in patch list:\n[map[name:b] map[name:a]]\n doesn't match $setElementOrder list:\n[map[name:a] map[name:b]]\n",
            ),
            (r#"{"containers":[{"image":"i"}]}"#, "map: map[image:i] does not contain declared merge key: name"),
            (r#"{"containers":[{"$patch":"merge"}]}"#, "merging lists cannot yet be specified in the patch"),
            (
                r#"{"$setElementOrder/containers":{}}"#,
                "expected a []interface {}, but received a map[string]interface {}",
            ),
        ],
    );
}

#[test]
fn strategic_merge_reaches_the_order_asked_for() {
    let items = |names: &[char]| Value::from_iter(names.iter().map(|name| json!({"name": name})));
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let [stored, wanted] = [(); 2].map(|()| {
            let mut names = Vec::from_iter('a'..='f');
            rng.shuffle(&mut names);
            names.split_off(rng.usize(..6))
        });
        let added = wanted.iter().filter(|name| !stored.contains(name)).map(|name| json!({"name": name}));
        let deleted =
            stored.iter().filter(|name| !wanted.contains(name)).map(|name| json!({"name": name, "$patch": "delete"}));
        let change =
            json!({"$setElementOrder/volumes": items(&wanted), "volumes": Value::from_iter(added.chain(deleted))});
        let mut pod = json!({"spec": {"volumes": items(&stored)}});
        patch::strategic(&mut pod, json!({"spec": change}), &POD).unwrap();
        assert_eq!(pod["spec"]["volumes"], items(&wanted), "from {stored:?}");
    }
}

#[test]
fn strategic_merge_limits_how_often_an_item_is_named() {
    let named =
        |times| strategic("spec", "volumes")(&json!({"volumes": vec![json!({"name": "v"}); times]}).to_string());
    assert!(named(100).is_ok());
    assert_eq!(named(101).unwrap_err().to_string(), "a patch may name one item at most 100 times");
}
