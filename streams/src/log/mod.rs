//! `pods/log`.

mod transcript;

use base64::{Engine, prelude::BASE64_STANDARD};
use bytes::Bytes;
use chrono::SecondsFormat;
use coracle_api::web_socket::converse;
use coracle_controllers::runtime::seconds;
use coracle_registry::Connection;
use coracle_schema::{
    ApiError, Result, Subject, Tree,
    check::{Check, check},
    go::quote,
    time,
};
use futures_util::{Stream, StreamExt, future::ready, stream};
use http::{HeaderValue, StatusCode, header::CONTENT_TYPE};
use http_body_util::{BodyExt, StreamBody};
use hyper::body::Frame;
use serde_json::Value;
use tokio_tungstenite::tungstenite::Message;
use transcript::Line;
pub(crate) use transcript::Transcript;

use crate::{
    pod::{Pod, Run},
    wire::{Response, handshake},
};

const BASE64: &str = "base64.binary.k8s.io";

pub(crate) async fn serve(Connection { registry, request, options, http, .. }: Connection) -> Result<Response> {
    let subject = Subject { group: "", kind: "PodLogOptions", name: &request.name };
    ApiError::unless_valid(subject, &check(&options, validate))?;
    let pod = Pod::load(&registry, &request.namespace, &request.name).await?;
    let container = pod.choose_container(options.text("container"))?;
    if !pod.has_node() {
        return Ok(handshake::bare(StatusCode::NO_CONTENT));
    }
    pod.require_kubelet()?;
    let run = choose_run(&pod, &container, options.flag("previous"))?;
    let text = select(Transcript::of(pod, &container, run), &options, registry.clock().now());
    if handshake::is_web_socket(&http) {
        let protocols = &["", "binary.k8s.io", BASE64];
        return Ok(handshake::web_socket(http, protocols, move |socket, protocol| {
            converse(socket, messages(text, protocol == BASE64))
        }));
    }
    let mut response = Response::new(StreamBody::new(text.map(|bytes| Ok(Frame::data(bytes)))).boxed_unsync());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/plain"));
    Ok(response)
}

fn validate(options: &Check<'_>) {
    let is_positive = |name| options.at(name).as_i64().is_none_or(|number| number > 0);
    options.field("tailLines").non_negative();
    options.field("limitBytes").must(is_positive("limitBytes"), "must be greater than 0");
    if options.has("sinceSeconds") && options.has("sinceTime") {
        options.member("[]", &Value::Null).forbidden("at most one of `sinceTime` or `sinceSeconds` may be specified");
    } else {
        options.field("sinceSeconds").must(is_positive("sinceSeconds"), "must be greater than 0");
    }
    options.field("stream").when(options.has("stream")).forbidden("may not be specified");
}

/// The run whose log is shown. Between two runs it is the last one.
fn choose_run(pod: &Pod, container: &str, previous: bool) -> Result<Run> {
    let name = format!("container {} in pod {}", quote(container), quote(pod.name()));
    let refuse = |why: &str| ApiError::bad_request(format_args!("{name} {why}"));
    let status = pod.status(container).ok_or_else(|| refuse("is not available"))?;
    let (ended, before) = (status.state.terminated.as_ref(), status.last_state.terminated.as_ref());
    let real = |run: Option<&Run>| run.filter(|run| !run.id.is_empty()).cloned();
    if previous {
        return real(before).ok_or_else(|| ApiError::bad_request(format_args!("previous terminated {name} not found")));
    }
    let reason = status.state.waiting.as_ref().map(|waiting| waiting.reason.as_str());
    status.running().or(real(ended)).or(real(before)).ok_or_else(|| match reason {
        _ if ended.or(before).is_some() => refuse("is terminated"),
        Some("ErrImagePull") => refuse("is waiting to start: image can't be pulled"),
        Some("ImagePullBackOff") => refuse("is waiting to start: trying and failing to pull image"),
        Some(reason) => refuse(&format!("is waiting to start: {reason}")),
        None => refuse("is waiting to start - no logs yet"),
    })
}

/// The text that the options ask for.
fn select(transcript: Transcript, options: &Value, now: time::Time) -> impl Stream<Item = Bytes> + Send + use<> {
    let Transcript { mut past, upcoming } = transcript;
    let count = |name| options.at(name).as_u64().and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX);
    let ago = options.at("sinceSeconds").as_i64().and_then(|count| now.checked_sub_signed(seconds(count)));
    let (since, has_times) = (ago.or(time::parse(options.text("sinceTime"))), options.flag("timestamps"));
    let render = move |Line { time, text }| match since {
        Some(since) if time < since => String::new(),
        _ if has_times => format!("{} {text}", time.to_rfc3339_opts(SecondsFormat::Nanos, true)),
        _ => text,
    };
    past.drain(..past.len().saturating_sub(count("tailLines")));
    let past: String = past.into_iter().map(render).collect();
    let later = stream::iter(options.flag("follow").then(|| upcoming.follow())).flatten().map(render);
    let pieces = stream::iter([past]).chain(later).filter(|text| ready(!text.is_empty())).boxed();
    stream::unfold((pieces, count("limitBytes")), |(mut pieces, room)| async move {
        let mut piece = Bytes::from(if room == 0 { None } else { pieces.next().await }?);
        piece.truncate(room);
        let room = room - piece.len();
        Some((piece, (pieces, room)))
    })
}

/// An empty message comes first, to show that the stream is open.
fn messages(text: impl Stream<Item = Bytes>, in_base64: bool) -> impl Stream<Item = Message> {
    let message =
        move |bytes| if in_base64 { Message::text(BASE64_STANDARD.encode(bytes)) } else { Message::Binary(bytes) };
    stream::iter([Bytes::new()]).chain(text).map(message)
}
