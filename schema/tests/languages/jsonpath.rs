use coracle_schema::jsonpath::JsonPath;
use serde_json::{Value, json};

use crate::{check, from_json, jumbles};

const THING: &str = r#"{"spec": {
    "l": [{"n":"a","p":80},{"n":"b)","p":443,"t":true},{"n":"c","p":1,"x":[7]}],
    "m": {"a.b/c":"d"}
}}"#;

#[test]
fn columns_show_the_first_match() {
    let thing = from_json(THING);
    let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    check(
        |text| JsonPath::parse(text).map(|path| path.first(&thing).map(cell).unwrap_or_default()),
        &[
            (".spec.zz", ""),
            (".spec.l[0].n", "a"),
            (".spec.l[-1].n", "c"),
            (".spec.l[3]", ""),
            (".spec.l[1:].n", "b)"),
            (".spec.l[1:9].n", ""),
            (".spec.l[::0]", ""),
            (".spec.l[*].x[0]", "7"),
            (".spec.l[2,0].n", "c"),
            (".spec.m.*", "d"),
            (r".spec.m.a\.b/c", "d"),
            (r".spec.m['a\.b/c']", "d"),
            (".spec.m['a.b/c']", ""),
            (".spec..x", "[7]"),
            (r#".spec.l[?(@.n=="a")].p"#, "80"),
            (".spec.l[?(@.n == 'b)')].p", "443"),
            (".spec.l[?(@.p>80)].n", "b)"),
            (".spec.l[?(@.p<=1)].n", "c"),
            (r#".spec.l[?(@.p=="80")].n"#, ""),
            (".spec.l[?(@.t==true)].n", "b)"),
            (".spec.l[?(@.x)].n", "c"),
            (r#".spec.l[?(@.n="a")].p"#, ""),
            (".spec.m[?(@.a)]", ""),
            (".spec.l[0].n}/{.spec.m", "a"),
        ],
    );
}

#[test]
fn every_match_is_found_in_order() {
    let thing = from_json(THING);
    check(
        |text| JsonPath::parse(text).map(|path| json!(path.find(&thing))),
        &[
            (".spec.l[*].p", "[80,443,1]"),
            (".spec.l[::2].p", "[80,1]"),
            (".spec.l[2,0].p", "[1,80]"),
            ("..p", "[80,443,1]"),
            (".spec.l[?(@.p!=1)].p", "[80,443]"),
        ],
    );
}

#[test]
fn malformed_paths_are_refused() {
    for text in [".l[0", ".l[a]", r#".m["a"]"#, ".l[?(@.n", ".a,.b", ".a....b", r".a\"] {
        assert!(JsonPath::parse(text).is_err(), "for {text}");
    }
}

#[test]
fn a_search_that_multiplies_gives_up() {
    let nested = (0..60).fold(json!(1), |inner, _| json!([inner]));
    let found = |unions| JsonPath::parse(&"[0,0]".repeat(unions)).unwrap().find(&nested).len();
    assert_eq!((found(10), found(60)), (1024, 0));
}

#[test]
fn the_first_match_of_any_path_leads_its_matches() {
    let thing = from_json(THING);
    let pieces = [".spec", ".l", ".p", ".", "*", "[", "]", "[0]", "[?(@", ")]", "==", "-1", ":", ",", "'", "\\", "é"];
    for path in jumbles(&pieces).filter_map(|text| JsonPath::parse(&text).ok()) {
        assert_eq!(path.first(&thing), path.find(&thing).first().copied(), "for {path:?}");
    }
}
