//! The small languages of the API: names, quantities, selectors, patches, YAML and JSONPath.
//!
//! The tables hold the answers of kube-apiserver 1.34, unless a test is about a limit or an operation of our own.

mod go;
mod jsonpath;
mod names;
mod patch;
mod quantity;
mod selector;
mod yaml;

use std::fmt::Display;

use fastrand::Rng;
use serde_json::Value;

/// Checks that each input gives the text beside it, be that of a result or of an error.
#[track_caller]
fn check<T: Display, E: Display>(run: impl Fn(&str) -> Result<T, E>, cases: &[(&str, &str)]) {
    for (input, expected) in cases {
        let actual = run(input).map_or_else(|error| error.to_string(), |result| result.to_string());
        assert_eq!(actual, *expected, "for {input:?}");
    }
}

/// Some thousands of texts made of these pieces, the same on every run.
fn jumbles<'a>(pieces: &'a [&str]) -> impl Iterator<Item = String> + 'a {
    let mut rng = Rng::with_seed(1);
    (0..3000).map(move |_| (0..rng.usize(..8)).filter_map(|_| rng.choice(pieces).copied()).collect())
}

/// The value with its keys in the order in which the real server writes them.
fn sorted(value: &Value) -> Value {
    let mut value = value.clone();
    value.sort_all_objects();
    value
}

fn from_json(text: &str) -> Value {
    serde_json::from_str(text).expect("the test's JSON is valid")
}
