//! What etcd serves beside gRPC.

use coracle_grpc::Body;
use http::header::CONTENT_TYPE;
use http::{HeaderValue, Method, Request, Response, StatusCode};
use http_body_util::{BodyExt, Full};

use super::{Server, VERSION};

impl<M: Send + Sync + 'static> Server<M> {
    pub(super) fn plain_http(&self, request: &Request<Body>) -> Response<Body> {
        let overlooks_space =
            request.uri().query().is_some_and(|query| query.split('&').any(|it| it == "exclude=NOSPACE"));
        match request.uri().path() {
            "/health" | "/livez" | "/readyz" | "/version" if request.method() != Method::GET => {
                text(StatusCode::METHOD_NOT_ALLOWED, "Method Not Allowed\n")
            }
            "/health" if self.is_out_of_space() && !overlooks_space => {
                text(StatusCode::SERVICE_UNAVAILABLE, "{\"health\":\"false\",\"reason\":\"ALARM NOSPACE\"}\n")
            }
            "/health" => text(StatusCode::OK, r#"{"health":"true","reason":""}"#),
            "/livez" | "/readyz" => text(StatusCode::OK, "ok\n"),
            "/version" => {
                let mut response =
                    text(StatusCode::OK, format!(r#"{{"etcdserver":"{VERSION}","etcdcluster":"3.5.0"}}"#));
                response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
                response
            }
            "/metrics" => text(StatusCode::NOT_IMPLEMENTED, "Coracle's etcd does not serve /metrics\n"),
            path if path.starts_with("/v3") => {
                text(StatusCode::NOT_IMPLEMENTED, "Coracle's etcd does not serve the JSON gateway; use a gRPC client\n")
            }
            _ => text(StatusCode::NOT_FOUND, "404 page not found\n"),
        }
    }
}

fn text(status: StatusCode, text: impl Into<String>) -> Response<Body> {
    let mut response = Response::new(Full::from(text.into()).map_err(Into::into).boxed_unsync());
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    response
}
