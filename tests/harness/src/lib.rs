//! Plays scenarios against a Kubernetes API server.
