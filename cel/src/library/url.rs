//! URLs, taken apart as Go does and not normalized.

use std::collections::BTreeMap;

use coracle_schema::{go::quote, structural::has_format};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::{
    Value,
    value::{self, Outcome},
};

const UNSAFE_IN_PATH: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'\\').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');

functions! {
    "url(string) URL", Rewrite(1, 0), [String(text)] => parse(text).map(|url| Url(url.into()));
    "isURL(string) bool", Unit, [String(text)] => has_format(text, "uri");
    "URL:getScheme() string", Unit, [Url(url)] => url.scheme.clone();
    "URL:getHost() string", Unit, [Url(url)] => url.host.clone();
    "URL:getHostname() string", Unit, [Url(url)] => Value::text(url.host_and_port().0.trim_matches(['[', ']']));
    "URL:getPort() string", Unit, [Url(url)] => Value::text(url.host_and_port().1);
    "URL:getEscapedPath() string", Unit, [Url(url)] => utf8_percent_encode(&url.path, UNSAFE_IN_PATH).to_string();
    "URL:getQuery() map(string, list(string))", Unit, [Url(url)] => url.parameters();
}

#[derive(PartialEq)]
pub struct Url {
    scheme: String,
    user: String,
    host: String,
    path: String,
    query: String,
    fragment: String,
}

fn parse(text: &str) -> Result<Url, String> {
    if !has_format(text, "uri") {
        return Err(format!("URL parse error during conversion from string: {}", refusal(text)));
    }
    let (rest, fragment) = text.split_once('#').unwrap_or((text, ""));
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (scheme, rest) = rest.split_once(':').filter(|_| !rest.starts_with('/')).unwrap_or(("", rest));
    let (authority, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
        None => ("", if rest.starts_with('/') { rest } else { "" }),
    };
    let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
    let [user, host, path, query, fragment] = [user, host, path, query, fragment].map(String::from);
    Ok(Url { scheme: scheme.to_ascii_lowercase(), user, host, path, query, fragment })
}

/// Go's words for a text that is no URL.
pub(super) fn refusal(text: &str) -> String {
    format!("parse {}: {}", quote(text), if text.is_empty() { "empty url" } else { "invalid URI for request" })
}

impl Url {
    fn host_and_port(&self) -> (&str, &str) {
        self.host.rsplit_once(':').filter(|(_, port)| !port.contains(']')).unwrap_or((&self.host, ""))
    }

    fn parameters<'a>(&self) -> Outcome<'a> {
        let mut parameters = BTreeMap::<_, Vec<_>>::new();
        for (name, value) in form_urlencoded::parse(self.query.as_bytes()) {
            parameters.entry(name).or_default().push(Value::text(value));
        }
        let entries = parameters.into_iter().map(|(name, values)| (Value::text(name), Value::list(values)));
        value::Map::built(entries).map(Value::Map)
    }
}
