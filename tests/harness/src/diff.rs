//! Says where two answers differ.

use std::collections::BTreeSet;

use serde_json::Value;

/// One entry for each path at which the two differ.
pub fn differences(recorded: &Value, actual: &Value) -> Vec<String> {
    let mut found = Vec::new();
    compare("", Some(recorded), Some(actual), &mut found);
    found
}

fn compare(path: &str, recorded: Option<&Value>, actual: Option<&Value>, found: &mut Vec<String>) {
    match (recorded, actual) {
        _ if recorded == actual => {}
        (Some(Value::Object(recorded)), Some(Value::Object(actual))) => {
            for key in recorded.keys().chain(actual.keys()).collect::<BTreeSet<_>>() {
                compare(&format!("{path}.{key}"), recorded.get(key), actual.get(key), found);
            }
        }
        (Some(Value::Array(recorded)), Some(Value::Array(actual))) => {
            for index in 0..recorded.len().max(actual.len()) {
                compare(&format!("{path}.{index}"), recorded.get(index), actual.get(index), found);
            }
        }
        _ => found.push(entry(path, recorded, actual)),
    }
}

fn entry(path: &str, recorded: Option<&Value>, actual: Option<&Value>) -> String {
    let show = |value: Option<&Value>| value.map_or("(absent)".into(), Value::to_string);
    format!("  {}\n    recorded: {}\n    actual:   {}", path.trim_start_matches('.'), show(recorded), show(actual))
}

/// For answers so unlike that a comparison by field would bury the point: the code and message of each.
pub fn summary(recorded: &Value, actual: &Value) -> String {
    let gist = |answer: &Value| {
        let parts = [
            &answer["error"],
            &answer["code"],
            &answer["body"]["kind"],
            &answer["body"]["message"],
            &answer["body"]["stderr"],
        ];
        parts.into_iter().filter(|part| !part.is_null()).cloned().collect()
    };
    entry("outcome", Some(&gist(recorded)), Some(&gist(actual)))
}
