//! Files that are made from what a file contains.

use std::borrow::Cow;

/// A file that is ready to be saved.
pub struct ExportedFile<'a> {
    /// Its bytes.
    pub bytes: Cow<'a, [u8]>,
    /// A name that is safe on any system.
    pub name: String,
    /// The media type that a browser needs to show it.
    pub media_type: &'static str,
    /// How it differs from its source, in sentences.
    pub remarks: Vec<String>,
    /// Whether a limit has kept something out of it.
    pub is_past_limit: bool,
}

impl<'a> ExportedFile<'a> {
    /// A file of plain bytes, with no remarks.
    pub fn new(bytes: impl Into<Cow<'a, [u8]>>, name: String) -> Self {
        let media_type = "application/octet-stream";
        Self {
            bytes: bytes.into(),
            name,
            media_type,
            remarks: Vec::new(),
            is_past_limit: false,
        }
    }
}

/// Why no file could be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("No file can be made of it: {reason}.")]
pub struct ExportError {
    /// The reason, as the end of a sentence.
    pub reason: String,
    /// Whether the reason is one of Packlens's limits.
    pub is_past_limit: bool,
}

impl ExportError {
    /// The error for a number that names nothing.
    pub fn missing() -> Self {
        "the file has no such item".into()
    }
}

impl From<&str> for ExportError {
    fn from(reason: &str) -> Self {
        Self {
            reason: reason.to_owned(),
            is_past_limit: false,
        }
    }
}
