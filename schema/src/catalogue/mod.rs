//! The built-in types of Kubernetes.
