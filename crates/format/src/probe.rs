//! Recognising a file by its contents, never by its name.

use packlens_cursor::FindingKind;

use crate::{Format, NewCarver, Writer};

/// A format's row in the registry.
pub struct Probe {
    /// The name of the format, for the manual.
    pub name: &'static str,
    /// What Packlens does with such a file, for the manual.
    pub about: &'static str,
    /// Each id that [`Format::id`] can return.
    pub ids: fn() -> Vec<&'static str>,
    /// Recognises a whole file.
    pub open: fn(&[u8]) -> Option<Match>,
    /// How many of the file's first bytes `open` needs. Such a file is read while it arrives, and
    /// no other probe is asked.
    pub needs_only: Option<usize>,
    /// Recognises a large file of this size by its start, if that has all that `open` would read.
    pub open_start: fn(&[u8], usize) -> Option<Match>,
    /// The findings that the format declares.
    pub findings: &'static [&'static FindingKind],
    /// Those of them that a stream's last packet is the cause of. The page links them to that
    /// packet.
    pub packet_findings: &'static [&'static FindingKind],
    /// Those of them that are no errors, but explain where extracted output comes from or what it lacks.
    pub explanations: &'static [&'static FindingKind],
    /// The headings of the columns that it adds to the table of many files.
    pub columns: &'static [&'static str],
    /// The name for such a file that is found inside another, and has none of its own.
    pub file_name: &'static str,
    /// Says why a file that no probe recognises may be a damaged one of this format.
    pub hint: fn(&[u8]) -> Option<String>,
    /// Finds such files in any bytes without structure. It must be fast.
    pub file_carver: Option<NewCarver>,
    /// Finds such streams where [`Format::may_hide_packed_data`] says to look.
    pub stream_carver: Option<NewCarver>,
    /// The conversions that write the format.
    pub writers: &'static [Writer],
}

impl Probe {
    /// What a row need not repeat: `..Probe::DEFAULT`.
    pub const DEFAULT: Self = Self {
        name: "",
        about: "",
        ids: Vec::new,
        open: |_| None,
        needs_only: None,
        open_start: |_, _| None,
        findings: &[],
        packet_findings: &[],
        explanations: &[],
        columns: &[],
        file_name: "data.bin",
        hint: |_| None,
        file_carver: None,
        stream_carver: None,
        writers: &[],
    };
}

/// A file that a probe has recognised.
pub struct Match {
    /// Its description.
    pub format: Box<dyn Format>,
    /// Why the probe believes it.
    pub evidence: Vec<Evidence>,
}

impl Match {
    /// A match for `format`.
    pub fn new(format: impl Format, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        Self {
            format: Box::new(format),
            evidence: evidence.into_iter().collect(),
        }
    }

    /// How sure the probe is. The highest confidence wins, and of equal ones the first in the
    /// registry.
    pub fn confidence(&self) -> u32 {
        Evidence::confidence(&self.evidence)
    }
}

/// A reason to believe that a file has a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// It has the magic number.
    Signature,
    /// Its lengths and offsets fit its size.
    Lengths,
    /// It decodes without a fault, as far as that was tried.
    Decoding,
    /// Its checksum holds.
    Checksum,
}

impl Evidence {
    /// How much `all` of it weighs.
    pub fn confidence(all: &[Self]) -> u32 {
        all.iter()
            .map(|&evidence| if evidence == Self::Checksum { 2 } else { 1 })
            .sum()
    }

    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Signature => "its signature",
            Self::Lengths => "lengths that fit",
            Self::Decoding => "a trial decoding",
            Self::Checksum => "its checksum",
        }
    }
}
