//! The Kubernetes API's verbs, kinds and admission, without HTTP.
