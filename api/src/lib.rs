//! The Kubernetes API over HTTP and TLS.
