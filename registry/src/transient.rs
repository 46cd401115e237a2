//! State that the parts of one cluster share and that is never stored, such as an index or the time of a health ping.

use std::{
    any::{Any, TypeId},
    collections::HashMap,
    sync::Arc,
};

use parking_lot::Mutex;

use crate::Registry;

#[derive(Default)]
pub(crate) struct Transients(Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>);

impl Transients {
    pub fn clear(&self) {
        self.0.lock().clear();
    }
}

impl Registry {
    /// The cluster's one value of a type, made on first use. A restart, a fork or a restore begins with a new one.
    /// The value must not hold the registry, which would then never be dropped.
    pub fn transient<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let value = self.transients.0.lock().entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default())).clone();
        value.downcast().expect("a value is filed under its own type")
    }
}
