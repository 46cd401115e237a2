//! `/healthz`, `/livez`, `/readyz` and `/version`.

use std::sync::Arc;

use axum::{Router, response::Response, routing::get};
use coracle_schema::catalogue::VERSION;
use http::StatusCode;
use serde_json::json;

use crate::{call::Call, media::Format, render::Answer, router::Shared};

const PROBES: [&str; 3] = ["healthz", "livez", "readyz"];
/// Storage goes by the name under which tools know it.
const CHECKS: [&str; 2] = ["ping", "etcd"];

pub(crate) fn routes() -> Router<Arc<Shared>> {
    paths().fold(Router::new(), |router, path| router.route(&path, get(probe)))
}

/// Each probe, and each of its checks alone.
pub(crate) fn paths() -> impl Iterator<Item = String> {
    PROBES
        .iter()
        .flat_map(|probe| [format!("/{probe}")].into_iter().chain(CHECKS.map(|check| format!("/{probe}/{check}"))))
}

/// Whether a path is answered while storage is away.
pub(crate) fn needs_no_storage(path: &str) -> bool {
    path.split('/').nth(1).is_some_and(|first| first == "version" || PROBES.contains(&first))
}

async fn probe(call: Call) -> Answer {
    let (query, mut path) = (&call.pass.query, call.parts.uri.path().split('/').skip(1));
    let (probe, only) = (path.next().unwrap_or_default(), path.next());
    let (mut report, mut healthy) = (String::new(), true);
    for check in CHECKS.into_iter().filter(|check| only.is_none_or(|only| only == *check)) {
        report += &match check {
            _ if query.all("exclude").any(|excluded| excluded == check) => format!("[+]{check} excluded: ok\n"),
            "etcd" if let Err(error) = call.shared.registry.check_storage().await => {
                healthy = false;
                format!("[-]{check} failed: {error}\n")
            }
            _ => format!("[+]{check} ok\n"),
        };
    }
    match (healthy, query.get("verbose")) {
        (true, None) => Answer::text(StatusCode::OK, "ok"),
        (true, Some(_)) => Answer::text(StatusCode::OK, format!("{report}{probe} check passed\n")),
        (false, _) => Answer::text(StatusCode::INTERNAL_SERVER_ERROR, format!("{report}{probe} check failed\n")),
    }
}

pub(crate) async fn version(call: Call) -> Response {
    let architecture = match std::env::consts::ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        other => other,
    };
    // Clients require every field, so those that only a Go build has say what built this instead.
    let version = json!({
        "major": VERSION.major,
        "minor": VERSION.minor,
        "emulationMajor": VERSION.emulation_major,
        "emulationMinor": VERSION.emulation_minor,
        "minCompatibilityMajor": VERSION.min_compatibility_major,
        "minCompatibilityMinor": VERSION.min_compatibility_minor,
        "gitVersion": VERSION.git_version,
        "gitCommit": VERSION.git_commit,
        "gitTreeState": "archive",
        "buildDate": "1970-01-01T00:00:00Z",
        "goVersion": concat!("coracle", env!("CARGO_PKG_VERSION")),
        "compiler": "rustc",
        "platform": format!("{}/{architecture}", std::env::consts::OS),
    });
    call.respond(Ok(Answer::from_json(
        StatusCode::OK,
        Format { pretty: true, ..Format::default() },
        version.to_string().into(),
    )))
}
