//! Admission steps that are plain functions, for a test to add.

use std::{fmt, sync::Arc};

use async_trait::async_trait;
use coracle_schema::{Object, Result};

use super::{Admission, Review, settle};

type Mutation = dyn Fn(&mut Object, &Review<'_>) -> Result<()> + Send + Sync;
type Validation = dyn Fn(&Object, &Review<'_>) -> Result<()> + Send + Sync;

/// A function that sees every write through one endpoint, such as `("apps/v1", "deployments/scale")`.
#[derive(Clone)]
pub struct Closure {
    api_version: String,
    endpoint: String,
    function: Function,
}

#[derive(Clone)]
enum Function {
    Mutating(Arc<Mutation>),
    Validating(Arc<Validation>),
}

impl Closure {
    /// A step that may change the object of a create or an update. Defaults are applied again afterwards.
    pub fn mutating(
        api_version: &str,
        endpoint: &str,
        step: impl Fn(&mut Object, &Review<'_>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self {
            api_version: api_version.into(),
            endpoint: endpoint.into(),
            function: Function::Mutating(Arc::new(step)),
        }
    }

    /// A step that may refuse a write. For a delete it is given the stored object.
    pub fn validating(
        api_version: &str,
        endpoint: &str,
        step: impl Fn(&Object, &Review<'_>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self {
            api_version: api_version.into(),
            endpoint: endpoint.into(),
            function: Function::Validating(Arc::new(step)),
        }
    }
}

impl fmt::Debug for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Closure({} {})", self.api_version, self.endpoint)
    }
}

#[async_trait]
impl Admission for Closure {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.request.endpoint.name == self.endpoint && review.request.endpoint.api_version == self.api_version
    }

    async fn mutate(&self, object: &mut Object, review: &Review<'_>) -> Result<()> {
        if let Function::Mutating(step) = &self.function {
            step(object, review)?;
            *object = settle(std::mem::take(object).into(), &review.request.endpoint)?;
            review.request.place(object)?;
        }
        Ok(())
    }

    async fn validate(&self, object: &Object, review: &Review<'_>) -> Result<()> {
        if let Function::Validating(step) = &self.function { step(object, review) } else { Ok(()) }
    }
}
