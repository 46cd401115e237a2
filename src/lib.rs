//! A Kubernetes API server and its etcd in one library.
