//! SelfSubjectReview and TokenReview.

use async_trait::async_trait;
use coracle_schema::{ApiError, Object, Result, Tree, time};
use serde_json::json;

use crate::{Action, Context};

pub struct SelfReview;

#[async_trait]
impl Action for SelfReview {
    fn returns_request(&self) -> bool {
        false
    }

    async fn perform(&self, _: Object, Context { registry, request }: Context<'_>) -> Result<Option<Object>> {
        let metadata = json!({"creationTimestamp": time::seconds(registry.clock().now())});
        Ok(Some(json!({"metadata": metadata, "status": {"userInfo": *request.user}}).into()))
    }
}

pub struct TokenReview;

#[async_trait]
impl Action for TokenReview {
    async fn perform(&self, mut review: Object, context: Context<'_>) -> Result<Option<Object>> {
        if !review.has("spec.token") {
            return Err(ApiError::bad_request("token is required for TokenReview in authentication"));
        }
        let audiences = if review.has("spec.audiences") {
            review.texts("spec.audiences").collect()
        } else {
            context.registry.own_audiences()
        };
        let outcome = context.registry.authenticate(review.text("spec.token"), &audiences);
        // What a failure does not write stays as it was sent.
        review.set("status.authenticated", outcome.is_ok());
        match outcome {
            Ok(bearer) => {
                review.set("status.user", json!(*bearer.user));
                review.set("status.audiences", bearer.audiences);
            }
            Err(why) => review.set("status.error", why),
        }
        Ok(Some(review))
    }
}
