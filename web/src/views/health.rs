//! Whether the file is whole, as far as that is known.

use packlens_protocol::Severity;

use crate::state::OpenDocument;

#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    Reading,
    /// Reading has been cancelled or has failed, with no error so far.
    Unchecked,
    /// No format says what its bytes should be.
    PlainData,
    Whole,
    /// It has warnings, but all is recovered.
    Odd,
    Damaged,
}

impl Health {
    pub fn of(document: &OpenDocument) -> Self {
        let summary = &document.summary;
        match summary.worst {
            Some(Severity::Error) => Self::Damaged,
            _ if summary.progress.is_some() && document.is_running => Self::Reading,
            _ if summary.progress.is_some() => Self::Unchecked,
            _ if summary.is_plain_data => Self::PlainData,
            Some(Severity::Warning) => Self::Odd,
            _ => Self::Whole,
        }
    }

    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Reading | Self::Unchecked | Self::PlainData => "unknown",
            Self::Whole => "whole",
            Self::Odd => "warning",
            Self::Damaged => "error",
        }
    }

    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Reading => "Checking this file…",
            Self::Unchecked => "This file has been checked only in part",
            Self::PlainData => "Plain data, in no format that Packlens knows",
            Self::Whole => "This file is whole",
            Self::Odd => "All of this file was read, but it contradicts itself",
            Self::Damaged => "This file is damaged",
        }
    }
}
