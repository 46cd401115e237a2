use coracle_schema::codec::yaml::{self, Error};
use serde_json::{Value, json};

use crate::{check, jumbles, sorted};

/// Reads the text as the `spec` of an object, on its fourth line.
fn spec(parse: fn(&[u8]) -> Result<Value, Error>) -> impl Fn(&str) -> Result<Value, Error> {
    move |text| {
        let object = format!("apiVersion: x.io/v1\nkind: Thing\nmetadata: {{name: t1}}\nspec: {text}");
        parse(object.as_bytes()).map(|object| sorted(&object["spec"]))
    }
}

#[test]
fn scalars() {
    check(
        spec(yaml::parse),
        &[
            (r#"[yes, No, on, OFF, y, yEs, "yes"]"#, r#"[true,false,true,false,true,"yEs","yes"]"#),
            (r#"[~, null, nULL, ""]"#, r#"[null,null,"nULL",""]"#),
            ("[0644, 0o17, 089, 0x1F, -0b11, 1_000]", "[420,15,89,31,-3,1000]"),
            ("[1.0, 1e3, .5, 1_0.5, 1234e567, 1.2.3]", r#"[1,1000,0.5,10.5,"1234e567","1.2.3"]"#),
            ("[2001-01-01, 2001-01-01T10:00:00Z, 12:30]", r#"["2001-01-01","2001-01-01T10:00:00Z","12:30"]"#),
            ("9223372036854775807", "9223372036854775807"),
            (r#"[!!str 1, !!int "1", !!binary aGk=, !x 1]"#, r#"["1",1,"hi","1"]"#),
            ("|\r\n  a\r\n  b", r#""a\nb""#),
            (">\n  a\n  b\n", r#""a b\n""#),
            (r#""\\/""#, r#""\\/""#),
            ("1\n---\n[", "1"),
            (".inf", "json: unsupported value: +Inf"),
            ("!!int a", "yaml: cannot decode !!str `a` as a !!int"),
        ],
    );
}

#[test]
fn keys_and_merges() {
    check(
        spec(yaml::parse),
        &[
            ("{yes: a, 0x10: b, 1.50: c, 1e7: d}", r#"{"1.5":"c","16":"b","1e+07":"d","true":"a"}"#),
            ("{a: 1, a: 2}", r#"{"a":2}"#),
            ("{~: 1}", "unsupported map key of type: %!s(<nil>), key: <nil>, value: 1"),
            ("[&b {a: 1, c: 3}, {<<: *b, a: 2}]", r#"[{"a":1,"c":3},{"a":2,"c":3}]"#),
            ("{a: 2, <<: {a: 1}}", r#"{"a":1}"#),
            ("{<<: [{a: 1}, {a: 2, b: 2}]}", r#"{"a":1,"b":2}"#),
            (r#"{"<<": 1}"#, r#"{"<<":1}"#),
            ("{<<: 1}", "yaml: map merge requires map or sequence of maps as the value"),
        ],
    );
}

#[test]
fn mistakes() {
    check(
        spec(yaml::parse),
        &[
            ("a: b\n", "yaml: line 4: mapping values are not allowed in this context"),
            ("\n  a: 1\n b: 2\n", "yaml: line 5: did not find expected key"),
            ("\n  - a\n  b: 1\n", "yaml: line 5: did not find expected '-' indicator"),
            ("\n\ta: 1\n", "yaml: line 5: found character that cannot start any token"),
            ("\n  a: 1\n\tb: 1\n", "yaml: line 6: found a tab character that violates indentation"),
            ("\n- a\nb\nc: 1\n", "yaml: line 7: could not find expected ':'"),
            ("[a\n", "yaml: line 4: did not find expected ',' or ']'"),
            ("\"a\n", "yaml: line 5: found unexpected end of stream"),
            ("@a\n", "yaml: line 4: found character that cannot start any token"),
            ("*x\n", "yaml: unknown anchor 'x' referenced"),
            ("&x [*x]\n", "yaml: anchor 'x' value contains itself"),
            ("&a.b 1\n", "yaml: line 4: did not find expected alphabetic or numeric character"),
            ("\u{1}", "yaml: control characters are not allowed"),
            (r#""\/""#, "yaml: line 4: found unknown escape character"),
            (r#""\ud83d\ude00""#, "yaml: line 4: found invalid Unicode character escape code"),
            ("[http://x?y]", "yaml: line 3: did not find expected ',' or ']'"),
            ("{a: b?}", "yaml: line 3: did not find expected ',' or '}'"),
            ("[:a]", "yaml: line 3: did not find expected node content"),
        ],
    );
}

#[test]
fn strict_parsing_reports_duplicate_keys() {
    check(
        spec(yaml::parse_strict),
        &[
            ("{a: 1, b: 2}", r#"{"a":1,"b":2}"#),
            (
                "\n  a: 1\n  a: 2\n  1: 1\n  1:\n    x: 1\n",
                "yaml: unmarshal errors:\n  line 6: key \"a\" already set in map\n  line 9: key 1 already set in map",
            ),
            ("\n  <<: {a: 1}\n  a: 2\n", "yaml: unmarshal errors:\n  line 6: key \"a\" already set in map"),
        ],
    );
}

#[test]
fn files_hold_several_documents() {
    let file = "\u{feff}# first\r\n---\r\na: 1\r\n---\r\n# empty\r\n---\r\nb: 2\r\n...\r\n";
    assert_eq!(yaml::documents(file.as_bytes()), Ok(vec![json!({"a": 1}), json!({"b": 2})]));
    assert_eq!(yaml::documents(b"# nothing"), Ok(vec![]));
    assert_eq!(yaml::parse(b""), Ok(Value::Null));
    assert_eq!(yaml::documents(b"a: 1\n---\nb: *x\n").unwrap_err().line(), 3);
    assert_eq!(yaml::documents(b"a: 1\nb: \xff\n").unwrap_err().line(), 2);
}

#[test]
fn depth_is_limited() {
    let nested = |depth, inside| format!("{}{inside}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(yaml::parse(nested(127, "").as_bytes()).is_ok());
    for deep in [nested(128, ""), "- ".repeat(128), format!("[&a {}, {}]", nested(100, ""), nested(100, "*a"))] {
        assert_eq!(yaml::parse(deep.as_bytes()).unwrap_err().to_string(), "yaml: exceeded max depth of 127");
    }
    assert!(yaml::parse(nested(100_000, "").as_bytes()).is_err());
}

#[test]
fn aliases_are_limited() {
    let aliased = |value: String, times| yaml::parse(format!("[&a {value}{}]", ", *a".repeat(times)).as_bytes());
    assert!(aliased("{a: 1, b: 2}".to_owned(), 5_000).is_ok());
    for excess in [aliased(format!("[{}]", "1,".repeat(500)), 500), aliased("x".repeat(100_000), 500)] {
        assert_eq!(excess.unwrap_err().to_string(), "yaml: document contains excessive aliasing");
    }
}

#[test]
fn output_is_sorted_blocks() {
    let value = json!({"b": [{"text": "x\ny\n", "on": "0644"}], "a": {}});
    assert_eq!(yaml::to_string(&value), "a: {}\nb:\n- \"on\": \"0644\"\n  text: |\n    x\n    y\n");
}

#[test]
fn any_text_survives_writing_and_reading() {
    let pieces = [
        "a", "y", "1", "0x", "_", ".", "e", "~", "<<", "- ", ": ", " #", "\n", " ", "\t", "\"", "'", "\\", "/", "[",
        "]", "&", "*", "|", "é", "\0",
    ];
    for text in jumbles(&pieces) {
        // The text is read as YAML too, which mostly fails, but never panics.
        let value = json!({ &text: [text, yaml::parse(text.as_bytes()).ok()] });
        assert_eq!(yaml::parse_strict(yaml::to_string(&value).as_bytes()), Ok(value));
    }
}
