//! Findings: what is wrong or unusual in a file.

use crate::limits::MAX_PLACES;

/// The severity of a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Data is missing, unreadable or fails its checksum.
    Error,
    /// The file contradicts itself, but all is recovered.
    Warning,
    /// The file is valid, but unusual.
    Note,
}

/// One kind of finding. Formats declare theirs as statics, with
/// [`finding_kinds!`](crate::finding_kinds).
#[derive(Debug, PartialEq, Eq)]
pub struct FindingKind {
    /// A stable name, for scripts.
    pub code: &'static str,
    /// Its severity.
    pub severity: Severity,
    /// A sentence on when it is reported, for the manual.
    pub summary: &'static str,
}

/// Declares a table of [`FindingKind`]s, and a name for each row.
#[macro_export]
macro_rules! finding_kinds {
    ($(#[$meta:meta])* $table:ident { $($name:ident = $severity:ident $code:literal $summary:literal;)* }) => {
        $(
            #[doc = $summary]
            pub static $name: &$crate::FindingKind =
                &$crate::FindingKind { code: $code, severity: $crate::Severity::$severity, summary: $summary };
        )*
        $(#[$meta])*
        pub static $table: &[&$crate::FindingKind] = &[$($name),*];
    };
}

/// One occurrence of a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The path of the field. It is empty if only the offset is known.
    pub path: String,
    /// The offset of the byte, in that field's space.
    pub offset: u64,
    /// What is wrong or unusual there.
    pub message: String,
}

/// All occurrences of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The kind.
    pub kind: &'static FindingKind,
    /// How many there are.
    pub count: u64,
    /// The first of them: at least one, and at most [`MAX_PLACES`].
    pub places: Vec<Place>,
}

/// The findings of a file, worst first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings(Vec<Finding>);

impl Findings {
    /// Adds an occurrence. `place` is called only if the occurrence is among those that are kept.
    pub fn add(&mut self, kind: &'static FindingKind, place: impl FnOnce() -> Place) {
        let position = self
            .0
            .iter()
            .position(|finding| finding.kind.code == kind.code)
            .unwrap_or_else(|| {
                let position = self
                    .0
                    .partition_point(|finding| finding.kind.severity <= kind.severity);
                self.0.insert(
                    position,
                    Finding {
                        kind,
                        count: 0,
                        places: Vec::new(),
                    },
                );
                position
            });
        let finding = &mut self.0[position];
        finding.count += 1;
        if finding.places.len() < MAX_PLACES {
            finding.places.push(place());
        }
    }

    /// Iterates over the kinds that occurred.
    pub fn iter(&self) -> impl Iterator<Item = &Finding> {
        self.0.iter()
    }
}
