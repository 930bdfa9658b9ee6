//! One line for each of many files, and what the lines add up to. The page's table and `packlens
//! scan` both show these.

use std::fmt;

use packlens_base::{Count, percent, printable};
use serde::{Deserialize, Serialize};

use crate::Severity;

/// What is kept of a file once it has been read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileSummary {
    /// Its path.
    pub file: String,
    /// Its format's name for scripts.
    pub format: String,
    /// Its size.
    pub size: u64,
    /// What it unpacks to, if it is packed.
    pub unpacked_size: Option<u64>,
    /// Whether Packlens has the unpacked bytes, and not only their number.
    pub unpacks: bool,
    /// How many files and packed streams were found inside it. `None` for a format whose data was
    /// not searched.
    pub found_inside: Option<u64>,
    /// In bits a byte.
    pub entropy: f32,
    /// Whether its checksum holds, if it has one that Packlens checks.
    pub checksum: Option<bool>,
    /// How many bytes of a packed hunk's allocation the unpacked data leaves free.
    pub slack: Option<i64>,
    /// How many findings it has, other than that it is plain data of an unknown format.
    pub finding_count: u64,
    /// The worst of them.
    pub worst: Option<Severity>,
}

impl FileSummary {
    /// The headings of [`Self::cells`].
    pub const COLUMNS: [&str; 9] = [
        "Name", "Format", "Size", "Unpacked", "Ratio", "Entropy", "Checksum", "Slack", "Findings",
    ];

    /// Its size, in percent of its unpacked size.
    pub fn ratio(&self) -> Option<f64> {
        self.unpacked_size
            .map(|unpacked| percent(self.size as f64, unpacked as f64))
    }

    /// Whether unpacking it gives anything: its own decompressed data, or that of something inside
    /// it.
    pub fn has_packed_data(&self) -> bool {
        self.unpacks || self.found_inside.is_some_and(|count| count > 0)
    }

    /// Whether any of its findings is an error.
    pub fn is_damaged(&self) -> bool {
        self.worst == Some(Severity::Error)
    }

    /// Its line, for people.
    pub fn cells(&self) -> [String; 9] {
        [
            Some(printable(&self.file)),
            Some(self.format.clone()),
            Some(Count(self.size, "").to_string()),
            self.unpacked_size.map(|size| Count(size, "").to_string()),
            self.ratio().map(|ratio| format!("{ratio:.1}%")),
            Some(format!("{:.2}", self.entropy)),
            self.checksum
                .map(|holds| if holds { "holds" } else { "fails" }.to_owned()),
            self.slack.map(|slack| slack.to_string()),
            self.worst
                .map(|worst| format!("{} ({})", Count(self.finding_count, ""), worst.name())),
        ]
        .map(Option::unwrap_or_default)
    }
}

/// What some files add up to. It displays as a sentence or two.
pub struct TableTotals<'a>(pub Vec<&'a FileSummary>);

impl fmt::Display for TableTotals<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let packed: Vec<_> = self
            .0
            .iter()
            .filter_map(|summary| Some((summary.ratio()?, summary)))
            .collect();
        write!(
            f,
            "{}, {} packed",
            Count(self.0.len(), "file"),
            Count(packed.len(), "")
        )?;
        let damaged = packed
            .iter()
            .filter(|(_, summary)| summary.is_damaged())
            .count();
        if damaged > 0 {
            write!(f, " ({} damaged)", Count(damaged, ""))?;
        }
        let by_ratio = |a: &&(f64, _), b: &&(f64, _)| a.0.total_cmp(&b.0);
        let Some((best, worst)) = packed
            .iter()
            .min_by(by_ratio)
            .zip(packed.iter().max_by(by_ratio))
        else {
            return Ok(());
        };
        let size: u64 = packed.iter().map(|(_, summary)| summary.size).sum();
        let unpacked: u64 = packed
            .iter()
            .filter_map(|(_, summary)| summary.unpacked_size)
            .sum();
        write!(
            f,
            ": {} → {} ({:.1}%)",
            Count(size, ""),
            Count(unpacked, "byte"),
            percent(size as f64, unpacked as f64)
        )?;
        if packed.len() == 1 {
            return Ok(());
        }
        write!(
            f,
            ". Best {:.1}%, {}; worst {:.1}%, {}",
            best.0,
            printable(&best.1.file),
            worst.0,
            printable(&worst.1.file)
        )
    }
}
