//! Messages as the JSON that a gRPC gateway reads and writes.

use bytes::Bytes;
use http::{HeaderValue, Response, StatusCode, header::CONTENT_TYPE};
use http_body_util::{BodyExt, Full, Limited};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tonic::{Code, Status};

use super::{Body, grpc::MessageLimit};

/// Reads a request's whole body.
pub async fn read(body: Body) -> Result<Bytes, Status> {
    let body = Limited::new(tonic::body::Body::new(body), MessageLimit::default().0).collect().await;
    Ok(body.map_err(|error| Status::invalid_argument(error.to_string()))?.to_bytes())
}

/// Reads a message. No body is an empty message, and a `null` field is one that is not set.
pub fn parse<T: DeserializeOwned + Default>(body: &[u8]) -> Result<T, Status> {
    let Some(message) = serde_json::Deserializer::from_slice(body).into_iter::<Value>().next() else {
        return Ok(T::default());
    };
    let read = |mut message: Value| match message.is_object() {
        true => {
            drop_nulls(&mut message);
            serde_json::from_value(message)
        }
        false => Err(serde::de::Error::custom("a message must be a JSON object")),
    };
    message.and_then(read).map_err(|error| Status::invalid_argument(error.to_string()))
}

/// Go reads a `null` field as one that is not set.
pub(crate) fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// Answers with a message, or with the error and the HTTP status of its code.
pub fn answer(outcome: Result<impl Serialize, Status>) -> Response<Body> {
    let (status, body) = match outcome {
        Ok(message) => (StatusCode::OK, json!(message)),
        Err(error) => (http_status(error.code()), error_message(&error)),
    };
    let mut response = json_response(Full::from(body.to_string()).map_err(Into::into).boxed_unsync());
    *response.status_mut() = status;
    response
}

/// Answers with JSON that is already written, or is being streamed.
pub fn json_response(body: Body) -> Response<Body> {
    let mut response = Response::new(body);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

/// An error as a gateway writes it.
pub fn error_message(error: &Status) -> Value {
    json!({"code": i32::from(error.code()), "message": error.message(), "details": []})
}

fn http_status(code: Code) -> StatusCode {
    match code {
        Code::Ok => StatusCode::OK,
        Code::InvalidArgument | Code::FailedPrecondition | Code::OutOfRange => StatusCode::BAD_REQUEST,
        Code::Unauthenticated => StatusCode::UNAUTHORIZED,
        Code::PermissionDenied => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::AlreadyExists | Code::Aborted => StatusCode::CONFLICT,
        Code::ResourceExhausted => StatusCode::TOO_MANY_REQUESTS,
        Code::Unimplemented => StatusCode::NOT_IMPLEMENTED,
        Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        Code::DeadlineExceeded => StatusCode::GATEWAY_TIMEOUT,
        Code::Cancelled | Code::Unknown | Code::Internal | Code::DataLoss => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

/// For `#[serde(with)]`: an `int64` is written as text, and read from text or from a number.
pub mod int64 {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use serde_json::Value;

    /// Writes the number as text.
    pub fn serialize<S: Serializer>(number: &i64, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(number)
    }

    /// Reads either form.
    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<i64, D::Error> {
        let value = Value::deserialize(from)?;
        let whole = |number: f64| (number.fract() == 0.0 && number.abs() < 2e15).then_some(number as i64);
        let number = value.as_i64().or_else(|| value.as_str()?.parse().ok()).or_else(|| whole(value.as_f64()?));
        number.ok_or_else(|| D::Error::custom(format_args!("invalid value for int64 type: {value}")))
    }

    /// For `#[serde(deserialize_with)]`: reads a `google.protobuf.Int64Value` that is there.
    pub fn some<'de, D: Deserializer<'de>>(from: D) -> Result<Option<i64>, D::Error> {
        deserialize(from).map(Some)
    }
}
