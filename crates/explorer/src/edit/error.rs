//! Why an edit is not made.

use packlens_format::Refusal;

/// Why an edit is not made, or its result is not saved.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    /// The file has no field at `path`.
    #[error("there is no field {path}{}", nearest.as_ref().map(|path| format!("; the nearest is {path}")).unwrap_or_default())]
    NoSuchField {
        /// The path as it was given.
        path: String,
        /// The last node on the way that does exist.
        nearest: Option<String>,
    },
    /// The edit of the field at `path` cannot be made exactly.
    #[error("{path}: {reason}")]
    Refused {
        /// The field.
        path: String,
        /// The reason.
        reason: String,
    },
    /// The result as a whole is refused, for this reason.
    #[error("{0}")]
    Whole(String),
}

impl EditError {
    pub(super) fn refused(path: &str, reason: impl Into<String>) -> Self {
        Self::Refused {
            path: path.to_owned(),
            reason: reason.into(),
        }
    }
}

impl From<Refusal> for EditError {
    fn from(refusal: Refusal) -> Self {
        Self::Whole(refusal.to_string())
    }
}
