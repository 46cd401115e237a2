//! A new Ingress that names no class gets the default one.

use async_trait::async_trait;
use coracle_schema::{Meta, Object, Result, Tree};

use super::{Admission, Operation, Review};
use crate::{kinds::INGRESS_CLASS_ANNOTATION, volumes::newest};

const CLASS: &str = "spec.ingressClassName";
const MARK: &str = "ingressclass.kubernetes.io/is-default-class";

pub(super) struct DefaultIngressClass;

#[async_trait]
impl Admission for DefaultIngressClass {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.is(Operation::Create, "networking.k8s.io", "ingresses")
    }

    async fn mutate(&self, ingress: &mut Object, review: &Review<'_>) -> Result<()> {
        if ingress.has(CLASS) || ingress.meta().annotation(INGRESS_CLASS_ANNOTATION).is_some() {
            return Ok(());
        }
        let classes = review.registry.peek_all("networking.k8s.io/v1", "ingressclasses", "");
        if let Some(class) = newest(&classes, |class| Meta::of(class).annotation(MARK) == Some("true"))? {
            ingress.set(CLASS, class);
        }
        Ok(())
    }
}
