//! What a namespace's labels ask of its Pods.

use std::fmt;

use coracle_schema::{
    Tree,
    check::{FieldError, check},
};
use serde_json::Value;

/// The two labels that set what is done about one standard.
#[derive(Clone, Copy)]
struct Mode {
    level: &'static str,
    version: &'static str,
}

const ENFORCE: Mode =
    Mode { level: "pod-security.kubernetes.io/enforce", version: "pod-security.kubernetes.io/enforce-version" };
const AUDIT: Mode =
    Mode { level: "pod-security.kubernetes.io/audit", version: "pod-security.kubernetes.io/audit-version" };
const WARN: Mode =
    Mode { level: "pod-security.kubernetes.io/warn", version: "pod-security.kubernetes.io/warn-version" };

/// How much a Pod is allowed, from the most to the least.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    #[default]
    Privileged,
    Baseline,
    Restricted,
}

impl Level {
    fn parse(text: &str) -> Option<Self> {
        [Self::Privileged, Self::Baseline, Self::Restricted].into_iter().find(|level| level.name() == text)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Privileged => "privileged",
            Self::Baseline => "baseline",
            Self::Restricted => "restricted",
        }
    }
}

/// The release whose definition of the levels applies.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Version {
    Minor(i64),
    #[default]
    Latest,
}

impl Version {
    fn parse(text: &str) -> Option<Self> {
        let Some(digits) = text.strip_prefix("v1.") else { return (text == "latest").then_some(Self::Latest) };
        let is_plain = digits == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
        digits.parse().ok().filter(|_| is_plain).map(Self::Minor)
    }

    /// Whether this is 1.`minor` or later.
    pub(super) fn reaches(self, minor: i64) -> bool {
        self >= Self::Minor(minor)
    }
}

/// One level as of one release. It displays as `baseline:v1.30`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Standard {
    pub level: Level,
    pub version: Version,
}

impl fmt::Display for Standard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.version {
            Version::Minor(minor) => write!(f, "{}:v1.{minor}", self.level.name()),
            Version::Latest => write!(f, "{}:latest", self.level.name()),
        }
    }
}

/// The standards of one namespace. The third one, for the audit log, changes no answer.
pub(super) struct Policy {
    pub enforce: Standard,
    pub warn: Standard,
}

impl Policy {
    /// Reads a namespace's labels. A malformed level fails closed when enforced, and open otherwise.
    pub(super) fn of<'a>(label: impl Fn(&str) -> Option<&'a str>) -> Self {
        let level = |mode: Mode| label(mode.level).map(Level::parse);
        let version = |mode: Mode| label(mode.version).map(|text| Version::parse(text).unwrap_or_default());
        let enforce = Standard {
            level: level(ENFORCE).map_or(Level::Privileged, |level| level.unwrap_or(Level::Restricted)),
            version: version(ENFORCE).unwrap_or_default(),
        };
        // Unless a level to warn at is given, what would be refused gets a warning.
        let warn = match (level(WARN), level(ENFORCE).flatten()) {
            (None, Some(level)) => Standard { level, version: version(WARN).unwrap_or(enforce.version) },
            (level, _) => {
                Standard { level: level.flatten().unwrap_or_default(), version: version(WARN).unwrap_or_default() }
            }
        };
        Self { enforce, warn }
    }
}

/// What is wrong with a namespace's labels.
pub(super) fn label_errors(namespace: &Value) -> Vec<FieldError> {
    check(namespace, |namespace| {
        let labels = namespace.field("metadata.labels");
        for mode in [ENFORCE, AUDIT, WARN] {
            let (level, version) = (labels.key(mode.level), labels.key(mode.version));
            level
                .if_set()
                .must(Level::parse(level.text("")).is_some(), "must be one of privileged, baseline, restricted");
            version.if_set().must(Version::parse(version.text("")).is_some(), r#"must be "latest" or "v1.x""#);
        }
    })
}
