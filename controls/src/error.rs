//! Why a control that was called from Rust failed.

use std::fmt;

use coracle_schema::ApiError;

/// A control's refusal or timeout, with the Status that its resource would have answered.
pub struct ControlError(ApiError);

impl ControlError {
    /// The Status.
    pub fn status(&self) -> &ApiError {
        &self.0
    }
}

impl From<ApiError> for ControlError {
    fn from(error: ApiError) -> Self {
        Self(error)
    }
}

impl fmt::Display for ControlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A failed test prints this form, and a report of many lines must stay readable there.
impl fmt::Debug for ControlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for ControlError {}
