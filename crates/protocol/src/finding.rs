//! What is wrong or odd about a file.

use serde::{Deserialize, Serialize};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Data is missing, unreadable or fails its checksum.
    Error,
    /// The file contradicts itself, but all is recovered.
    Warning,
    /// Merely unusual.
    Note,
}

impl Severity {
    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// All occurrences of one kind of finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// A stable name for the kind.
    pub code: String,
    /// How much it matters.
    pub severity: Severity,
    /// How many there are.
    pub count: u64,
    /// The stream whose last packet it is about, if it is about one.
    pub failing_stream: Option<FailingStream>,
    /// The first of them. There is at least one.
    pub places: Vec<Place>,
}

/// Which stream a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FailingStream {
    /// The file's own.
    OfFile,
    /// The one in the field that each place names.
    OfField,
}

/// One occurrence of a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The field concerned. Empty if the finding is about the whole file.
    pub path: String,
    /// The byte concerned, in that field's space.
    pub offset: u64,
    /// What was found there.
    pub message: String,
}
