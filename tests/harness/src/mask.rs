//! Hides what differs from run to run, and keeps what it means.
//!
//! A uid, revision, generated name, address or node port becomes a placeholder that names the step
//! in which it first appeared, so equal values stay equal and new ones stay new. Naming the step,
//! rather than counting through the scenario, keeps one wrong answer from shifting all later ones.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use chrono::{DateTime, TimeDelta, Utc};
use regex_lite::{Captures, Regex};
use serde_json::{Map, Value};

use crate::field_path::{FieldPath, for_all, retain};

macro_rules! patterns {
    ($($name:ident = $pattern:literal;)*) => {
        $(static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("a valid pattern"));)*
    };
}

// The first group of each is the part to mask.
patterns! {
    UID = r"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})";
    TIME = r"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z)";
    AGE = r"(?:^|\()((?:\d+[smhdy]){1,2})(?:$| ago\))";
    SERVICE_IP = r"\b(10\.96\.\d+\.\d+)(?:$|[^/\d])";
    NODE_PORT = r"\b(3[0-2]\d{3})\b";
    PRINTED_NODE_PORT = r"(?:\d:|nodePort: )(3[0-2]\d{3})(?:/|$)";
    PRINTED_REVISION = r#"^\W*resourceVersion"?: "(\d+)""#;
    REVISION = r"(?i)resource ?version[^\d<]{1,30}(\d+)";
    STORE_REVISION = r"(?:, current: |too old resource version: \d+ \()(\d+)";
}

/// What the server draws the five characters after a `generateName` from.
const SUFFIX: &str = "([bcdfghjklmnpqrstvwxz2456789]{5})";
/// The server cuts a `generateName` to this length.
const LONGEST_PREFIX: usize = 58;
/// A run of one character this long is recorded as its length.
const LONG_RUN: usize = 40;

/// The masks of one run of one scenario.
pub struct Masks {
    /// A value that occurs here was chosen by the scenario, and stays as it is.
    source: String,
    server: String,
    began: DateTime<Utc>,
    name_prefixes: BTreeSet<String>,
    placeholders: HashMap<(&'static str, String), String>,
    uses: HashMap<String, usize>,
    step: String,
    keeps_managers: bool,
}

impl Masks {
    pub fn new(source: &str, url: &str) -> Self {
        Self {
            source: source.into(),
            server: url.trim_start_matches("https://").into(),
            began: Utc::now(),
            name_prefixes: ["kube-api-access-".to_owned()].into(),
            placeholders: HashMap::new(),
            uses: HashMap::new(),
            step: String::new(),
            keeps_managers: false,
        }
    }

    pub fn keeping_managers(self, keeps_managers: bool) -> Self {
        Self { keeps_managers, ..self }
    }

    /// A refusal may quote a generated name, with no object to say what it was generated from.
    pub fn note_request(&mut self, mut body: Value) {
        for_all(&mut body, &mut |value| self.note_prefix(value));
    }

    fn note_prefix(&mut self, metadata: &Value) {
        if let Some(prefix) = metadata["generateName"].as_str().filter(|prefix| !prefix.is_empty()) {
            self.name_prefixes.insert(prefix.chars().take(LONGEST_PREFIX).collect());
        }
    }

    /// The masks that are found by an answer's structure, and so run before a step narrows it.
    pub fn blank(&mut self, body: &mut Value) {
        for_all(body, &mut |value| {
            self.note_prefix(value);
            let Some(fields) = value.as_object_mut() else { return };
            match fields.get_mut("managedFields") {
                Some(Value::Array(entries)) if self.keeps_managers => {
                    order_as_if_at_once(entries, |time| self.is_recent(time))
                }
                _ => drop(fields.remove("managedFields")),
            }
            self.blank_deadline(fields);

            // These follow the whole store, which the real server also writes to on its own.
            if value["kind"].as_str().is_some_and(|kind| kind.ends_with("List") || kind == "Table") {
                blank_revision("metadata.resourceVersion", value);
            } else if value["type"] == "BOOKMARK" {
                blank_revision("object.metadata.resourceVersion", value);
            }
            change_text("metadata.continue", value, |token| if token.is_empty() { "" } else { "<token>" }.into());
            if value["kind"] == "Table" {
                FieldPath::from("columnDefinitions").for_each(value, &mut drop_descriptions);
                change_text("rows.*.cells.*", value, blank_age);
            }
        });
    }

    /// Shows that a deletion is due one grace period after some moment of this run.
    fn blank_deadline(&self, metadata: &mut Map<String, Value>) {
        let grace = metadata.get("deletionGracePeriodSeconds").and_then(Value::as_i64).and_then(TimeDelta::try_seconds);
        if let Some(grace) = grace.filter(|grace| !grace.is_zero())
            && let Some(Value::String(deadline)) = metadata.get_mut("deletionTimestamp")
            && let Some(asked) = deadline.parse().ok().and_then(|due: DateTime<Utc>| due.checked_sub_signed(grace))
            && (self.began - TimeDelta::seconds(5)..=Utc::now()).contains(&asked)
        {
            *deadline = format!("{} + grace", time_format(deadline));
        }
    }

    /// Puts placeholders into the answer of a step.
    pub fn replace(&mut self, answer: &mut Value, step: &str) {
        self.step = step.into();
        // Fields come first, because a bare number in a message is recognised by having been in one.
        for_all(answer, &mut |value| self.replace_fields(value));
        let generated = self.generated_names();
        for_all(answer, &mut |value| {
            if let Value::String(text) = value {
                *text = self.replace_in_text(text, &generated);
            }
        });
    }

    fn replace_fields(&mut self, value: &mut Value) {
        let Some(fields) = value.as_object_mut() else { return };
        let stored = fields.contains_key("creationTimestamp");
        if let Some(Value::String(revision)) = fields.get_mut("resourceVersion")
            && is_revision(revision)
            && (stored || !self.source.contains(&format!(r#""resourceVersion":"{revision}""#)))
        {
            *revision = self.placeholder("rv", revision);
        }
        for key in ["nodePort", "healthCheckNodePort"] {
            if let Some(port) = fields.get_mut(key).filter(|port| port.as_u64().is_some_and(|port| port > 0))
                && let Some(placeholder) = self.unless_chosen("port", &port.to_string())
            {
                *port = placeholder.into();
            }
        }
    }

    fn generated_names(&self) -> Regex {
        let prefixes: Vec<_> = self.name_prefixes.iter().rev().map(|prefix| regex_lite::escape(prefix)).collect();
        Regex::new(&format!(r"(?:{}){SUFFIX}\b", prefixes.join("|"))).expect("escaped text is a valid pattern")
    }

    fn replace_in_text(&mut self, text: &str, generated: &Regex) -> String {
        let text = substitute(generated, text, |suffix| self.unless_chosen("name", suffix));
        let text = shorten_runs(&text).replace(&self.server, "<server>");
        let text = substitute(&UID, &text, |uid| self.unless_chosen("uid", uid));
        let text = substitute(&TIME, &text, |time| self.is_recent(time).then(|| time_format(time)));
        let text = substitute(&STORE_REVISION, &text, |_| Some("<revision>".into()));
        let text = substitute(&PRINTED_REVISION, &text, |revision| Some(self.placeholder("rv", revision)));
        let text = substitute(&REVISION, &text, |revision| self.known("rv", revision));
        // The first address of the range always belongs to the `kubernetes` Service.
        let text =
            substitute(&SERVICE_IP, &text, |ip| if ip == "10.96.0.1" { None } else { self.unless_chosen("ip", ip) });
        let text = substitute(&PRINTED_NODE_PORT, &text, |port| self.unless_chosen("port", port));
        substitute(&NODE_PORT, &text, |port| self.known("port", port))
    }

    /// An older time can only be one that the scenario sent, perhaps in another zone.
    fn is_recent(&self, time: &str) -> bool {
        !self.source.contains(time)
            && time.parse().is_ok_and(|time: DateTime<Utc>| time > self.began - TimeDelta::hours(1))
    }

    fn known(&self, kind: &'static str, value: &str) -> Option<String> {
        self.placeholders.get(&(kind, value.to_owned())).cloned()
    }

    fn unless_chosen(&mut self, kind: &'static str, value: &str) -> Option<String> {
        (!self.source.contains(value)).then(|| self.placeholder(kind, value))
    }

    fn placeholder(&mut self, kind: &'static str, value: &str) -> String {
        let fresh = || {
            let label = format!("{kind} {}", self.step);
            match *self.uses.entry(label.clone()).and_modify(|uses| *uses += 1).or_insert(1) {
                1 => format!("<{label}>"),
                nth => format!("<{label}.{nth}>"),
            }
        };
        self.placeholders.entry((kind, value.to_owned())).or_insert_with(fresh).clone()
    }
}

/// Managers are ordered by their times in seconds, and a second may end between any two steps. A list that is in
/// the right order is put in the one that it would have if the whole run took no time. Any other stays wrong.
pub fn order_as_if_at_once(entries: &mut [Value], is_recent: impl Fn(&str) -> bool) {
    let key = |entry: &Value| {
        ["operation", "time", "manager", "apiVersion", "subresource"]
            .map(|name| entry[name].as_str().map(str::to_owned))
    };
    if entries.is_sorted_by_key(key) {
        entries.sort_by_key(|entry| {
            let [operation, time, names @ ..] = key(entry);
            let is_recent = time.as_deref().is_some_and(&is_recent);
            (operation, is_recent, time.filter(|_| !is_recent), names)
        });
    }
}

/// Descriptions are prose, which Coracle words for itself.
pub fn drop_descriptions(value: &mut Value) {
    for_all(value, &mut |value| retain(value, |key, member| key != "description" || !member.is_string()));
}

/// Masks the age in a table's cell.
pub fn blank_age(cell: &str) -> String {
    substitute(&AGE, cell, |_| Some("<age>".into()))
}

fn is_revision(text: &str) -> bool {
    text.parse::<u64>().is_ok_and(|revision| revision > 0)
}

fn blank_revision(path: &str, value: &mut Value) {
    change_text(path, value, |revision| if is_revision(revision) { "<revision>" } else { revision }.into());
}

fn change_text(path: &str, value: &mut Value, change: impl Fn(&str) -> String) {
    FieldPath::from(path).for_each(value, &mut |value| {
        if let Value::String(text) = value {
            *text = change(text);
        }
    });
}

/// `<time>`, or `<time.6>` for one with six digits of fraction.
pub fn time_format(time: &str) -> String {
    match time.trim_end_matches('Z').split_once('.') {
        Some((_, fraction)) => format!("<time.{}>", fraction.len()),
        None => "<time>".into(),
    }
}

/// Replaces each match, or its first group if it has one, where `mask` has something for it.
pub fn substitute(pattern: &Regex, text: &str, mut mask: impl FnMut(&str) -> Option<String>) -> String {
    let replace = |captures: &Captures| match captures.get(0).zip(captures.get(1).or(captures.get(0))) {
        Some((whole, part)) if let Some(masked) = mask(part.as_str()) => {
            format!("{}{masked}{}", &text[whole.start()..part.start()], &text[part.end()..whole.end()])
        }
        _ => captures[0].to_owned(),
    };
    pattern.replace_all(text, replace).into()
}

fn shorten_runs(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let shorten = |run: &[char]| match run {
        [character, ..] if run.len() >= LONG_RUN && *character != ' ' => format!("<{}*{character}>", run.len()),
        _ => run.iter().collect(),
    };
    characters.chunk_by(|a, b| a == b).map(shorten).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Masks each answer as steps 1, 2 and so on of a scenario with this source.
    #[track_caller]
    fn check<const N: usize>(source: &str, steps: [(Value, Value); N]) {
        let mut masks = Masks::new(source, "https://127.0.0.1:6443");
        for ((mut answer, expected), number) in steps.into_iter().zip(1..) {
            masks.blank(&mut answer);
            masks.replace(&mut answer, &number.to_string());
            assert_eq!(answer, expected);
        }
    }

    #[test]
    fn equal_revisions_stay_equal_and_new_ones_new() {
        let stored = |revision| json!({"resourceVersion": revision});
        let message = |text| json!({"message": format!("ResourceVersion in record ({text}), code 7")});
        let steps = [
            (stored("7"), stored("<rv 1>")),
            (
                json!([stored("8"), stored("7"), stored("9")]),
                json!([stored("<rv 2>"), stored("<rv 1>"), stored("<rv 2.2>")]),
            ),
            (message("7"), message("<rv 1>")),
            (stored("0"), stored("0")),
        ];
        check("", steps);
    }

    #[test]
    fn what_the_scenario_chose_stays() {
        let (ours, theirs) = ("11111111-2222-3333-4444-555555555555", "99999999-2222-3333-4444-555555555555");
        let answer = json!([ours, theirs, "10.96.0.9", "10.96.7.7", {"nodePort": 30008}, {"nodePort": 31999}]);
        let masked = json!([ours, "<uid 1>", "10.96.0.9", "<ip 1>", {"nodePort": 30008}, {"nodePort": "<port 1>"}]);
        check(&format!("{ours} 10.96.0.9 30008"), [(answer, masked)]);
    }

    #[test]
    fn a_time_keeps_its_format_and_a_deadline_its_distance() {
        let at = |seconds, format| (Utc::now() + TimeDelta::seconds(seconds)).format(format).to_string();
        let deleted = |time: &str| json!({"deletionTimestamp": time, "deletionGracePeriodSeconds": 30});
        let steps = [
            (json!([at(0, "%FT%TZ"), at(0, "%FT%T%.6fZ")]), json!(["<time>", "<time.6>"])),
            (json!("2001-02-03T04:05:06Z"), json!("2001-02-03T04:05:06Z")),
            (deleted(&at(30, "%FT%TZ")), deleted("<time> + grace")),
            (deleted(&at(0, "%FT%TZ")), deleted("<time>")),
        ];
        check("", steps);
    }
}
