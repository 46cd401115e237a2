//! The types that the real server's OpenAPI leaves out: the options in a stream's query, and those of metrics-server.
#![allow(missing_docs, reason = "each is the type that it is named for")]

use super::{declare::*, meta_v1::OBJECT_META};
use crate::model::{Field, Schema};

const fn optional(name: &'static str, schema: Schema) -> Field {
    if_set(name, &[], schema, "")
}

const fn flag(name: &'static str) -> Field {
    unless_zero(name, &[], BOOL, "bool")
}

const fn text(name: &'static str) -> Field {
    unless_zero(name, &[], STRING, "string")
}

#[rustfmt::skip]
pub static POD_LOG_OPTIONS: Struct = structure!("io.k8s.api.core.v1.PodLogOptions", [
    text("container"), flag("follow"), flag("insecureSkipTLSVerifyBackend"), optional("limitBytes", INT64),
    flag("previous"), optional("sinceSeconds", INT64), optional("sinceTime", TIME), optional("stream", STRING),
    optional("tailLines", INT64), flag("timestamps"),
]);

#[rustfmt::skip]
pub static POD_EXEC_OPTIONS: Struct = structure!("io.k8s.api.core.v1.PodExecOptions", [
    always("command", &[], list!(STRING, Unspecified), "[]string"),
    text("container"), flag("stderr"), flag("stdin"), flag("stdout"), flag("tty"),
]);

#[rustfmt::skip]
pub static POD_ATTACH_OPTIONS: Struct = structure!("io.k8s.api.core.v1.PodAttachOptions", [
    text("container"), flag("stderr"), flag("stdin"), flag("stdout"), flag("tty"),
]);

pub static POD_PORT_FORWARD_OPTIONS: Struct =
    structure!("io.k8s.api.core.v1.PodPortForwardOptions", [optional("ports", list!(INT32, Unspecified))]);

/// Those of a Pod's, a Service's and a Node's proxy are alike.
pub static PROXY_OPTIONS: Struct = structure!("io.k8s.api.core.v1.PodProxyOptions", [text("path")]);

#[rustfmt::skip]
pub static NODE_METRICS: Struct = structure!("io.k8s.metrics.pkg.apis.metrics.v1beta1.NodeMetrics", [
    text("kind"), text("apiVersion"), optional("metadata", of(&OBJECT_META)), optional("timestamp", TIME), text("window"),
    optional("usage", map!(QUANTITY)),
]);

#[rustfmt::skip]
pub static POD_METRICS: Struct = structure!("io.k8s.metrics.pkg.apis.metrics.v1beta1.PodMetrics", [
    text("kind"), text("apiVersion"), optional("metadata", of(&OBJECT_META)), optional("timestamp", TIME), text("window"),
    optional("containers", list!(of(&CONTAINER_METRICS), Unspecified)),
]);

#[rustfmt::skip]
static CONTAINER_METRICS: Struct = structure!("io.k8s.metrics.pkg.apis.metrics.v1beta1.ContainerMetrics", [
    text("name"), optional("usage", map!(QUANTITY)),
]);
