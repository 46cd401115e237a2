//! The Agones kinds for Coracle.
