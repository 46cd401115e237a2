use coracle_schema::selector::{FieldSelector, LabelSelector};
use serde_json::Value;

use crate::{check, from_json, jumbles};

/// The labels of each object, by its name.
const OBJECTS: &str =
    r#"{"c0":{},"c1":{"a":"b"},"c2":{"a":""},"c3":{"a":"1","b":"in"},"c4":{"a":"5","in":"a"},"c5":{"b":"b"}}"#;

fn select(matches: impl Fn(&str, &Value) -> bool) -> String {
    let objects = from_json(OBJECTS);
    let selected = objects.as_object().into_iter().flatten().filter(|(name, labels)| matches(name, labels));
    selected.map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn label_selectors() {
    check(
        |text| {
            LabelSelector::parse(text).map(|selector| select(|_, labels| selector.matches(|key| labels[key].as_str())))
        },
        &[
            ("", "c0 c1 c2 c3 c4 c5"),
            ("a", "c1 c2 c3 c4"),
            ("!a", "c0 c5"),
            ("a=b", "c1"),
            (" a == b ", "c1"),
            ("a!=b", "c0 c2 c3 c4 c5"),
            ("a=", "c2"),
            ("a in (b,1)", "c1 c3"),
            ("a notin (b,)", "c0 c3 c4 c5"),
            ("a in ()", "c2"),
            ("a>1", "c4"),
            ("a<5", "c3"),
            ("in,a", "c4"),
            ("b in (in)", "c3"),
            ("a,", "found '', expected: identifier after ','"),
            ("=b", "found '=', expected: !, identifier, or 'end of string'"),
            ("a b", "unable to parse requirement: found 'b', expected: in, notin, =, ==, !=, gt, lt"),
            ("!a=b", "found '=', expected: ',' or 'end of string'"),
            ("a in b", "unable to parse requirement: found 'b' expected: '('"),
            ("a in (b", "unable to parse requirement: found '', expected: ',' or ')'"),
            ("a in (b,,)", "unable to parse requirement: found ')', expected: ',', or identifier"),
            ("a in (=", "unable to parse requirement: found '=', expected: ',', ')' or identifier"),
            ("a===b", "unable to parse requirement: found '=', expected: identifier"),
            (
                "a>x",
                r#"unable to parse requirement: values[0]: Invalid value: "x": for 'Gt', 'Lt' operators, the value must be an integer"#,
            ),
            (
                "a>-",
                r#"unable to parse requirement: [values[0]: Invalid value: "-": for 'Gt', 'Lt' operators, the value must be an integer, values[0][a]: Invalid value: "-": a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex used for validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')]"#,
            ),
            ("/a", r#"unable to parse requirement: <nil>: Invalid value: "/a": prefix part must be non-empty"#),
        ],
    );
}

#[test]
fn field_selectors() {
    check(
        |text| {
            FieldSelector::parse(text).map(|selector| {
                select(|name, _| {
                    selector.terms().iter().all(|term| term.field == "metadata.name" && term.matches(name))
                })
            })
        },
        &[
            ("metadata.name=c1", "c1"),
            ("metadata.name==c1,", "c1"),
            ("metadata.name!=c1,metadata.name!=c2", "c0 c3 c4 c5"),
            (r"metadata.name=a\,b", ""),
            ("=", "c0 c1 c2 c3 c4 c5"),
            ("z,a", "invalid selector: 'z,a'; can't understand 'a'"),
            ("a=b=c", "invalid field selector: unescaped character in value: 61"),
            (r"a=\x", r"invalid field selector: invalid escape sequence: \x"),
            (r"a=\", r"invalid field selector: invalid escape sequence: \"),
        ],
    );
}

#[test]
fn structured_selectors_are_written_sorted() {
    check(
        |json| LabelSelector::from_structured(&from_json(json)),
        &[
            (r#"{"matchLabels":{"a":"1","b":"2"}}"#, "a=1,b=2"),
            (
                r#"{"matchExpressions":[{"key":"z","operator":"DoesNotExist"},{"key":"b","operator":"In","values":["3","2"]}]}"#,
                "b in (2,3),!z",
            ),
            (
                r#"{"matchExpressions":[{"key":"c","operator":"NotIn","values":["1"]},{"key":"a","operator":"Exists"}],"matchLabels":{"b":"2"}}"#,
                "a,b=2,c notin (1)",
            ),
        ],
    );
    assert_eq!(LabelSelector::from_labels([("b", "2"), ("a", "1")]).to_string(), "a=1,b=2");
}

#[test]
fn invalid_structured_selectors_are_refused() {
    for json in [
        "null",
        r#"{"matchLabels":{"a":"-"}}"#,
        r#"{"matchExpressions":[{"key":"a","operator":"In"}]}"#,
        r#"{"matchExpressions":[{"key":"a","operator":"Exists","values":["1"]}]}"#,
        r#"{"matchExpressions":[{"key":"a","operator":"Gt","values":["1"]}]}"#,
    ] {
        assert!(LabelSelector::from_structured(&from_json(json)).is_err(), "for {json}");
    }
}

#[test]
fn any_label_selector_is_refused_or_reads_back() {
    for text in jumbles(&["a", "b", "1", " in (", " notin (", ")", ",", "=", "!", "<", " ", "é", "\0"]) {
        if let Ok(selector) = LabelSelector::parse(&text) {
            assert_eq!(LabelSelector::parse(&selector.to_string()), Ok(selector), "for {text:?}");
        }
    }
}

#[test]
fn any_escaped_field_value_reads_back() {
    for value in jumbles(&["a", "=", "!", ",", "\\", "é", " "]) {
        let escaped = value.replace('\\', r"\\").replace(',', r"\,").replace('=', r"\=");
        assert_eq!(FieldSelector::parse(&format!("f={escaped}")).unwrap().terms()[0].value, value);
        assert!(FieldSelector::parse(&value).is_err() || value.contains('=') || value.chars().all(|c| c == ','));
    }
}
