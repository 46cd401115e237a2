//! A revisioned key-value store with etcd's model, in memory or on disk.
