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
    /// How many of its bytes that comes from, if decoding has confirmed both sizes.
    pub packed_size: Option<u64>,
    /// Whether Packlens has the unpacked bytes, and not only their number.
    pub unpacks: bool,
    /// Whether it is a picture, packed or not, or data of the size of a screen.
    pub is_picture: bool,
    /// Whether it has frames to draw.
    pub is_movie: bool,
    /// How many files and packed streams were found inside it. `None` for a format whose data was
    /// not searched.
    pub found_inside: Option<u64>,
    /// In bits a byte.
    pub entropy: f32,
    /// Whether its checksum holds, if it has one that Packlens checks.
    pub checksum: Option<bool>,
    /// The heading of each column that a format adds, and its value there.
    pub columns: Vec<(String, Option<Cell>)>,
    /// How many findings it has, other than that it is plain data of an unknown format.
    pub finding_count: u64,
    /// The worst of them.
    pub worst: Option<Severity>,
    /// Their codes.
    pub codes: Vec<String>,
    /// For a file inside another, the path that leads to it from the outermost.
    pub inside: Option<String>,
}

/// A value in a column that a format adds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Cell {
    Integer(i64),
    Fraction(f64),
    /// It is ready to show.
    Text(String),
}

impl Cell {
    /// Its number, if it is one.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::Fraction(number) => Some(number),
            Self::Text(_) => None,
        }
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        if number.fract() == 0.0 {
            Self::Integer(number as i64)
        } else {
            Self::Fraction(number)
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(f),
            Self::Fraction(number) => write!(f, "{number:.2}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl FileSummary {
    /// The headings of the columns of a table of `rows`.
    pub fn headings<'a>(rows: impl IntoIterator<Item = &'a Self>) -> Vec<&'a str> {
        // A file that could not be read has no columns of its own.
        let columns = rows
            .into_iter()
            .map(|row| &row.columns)
            .find(|columns| !columns.is_empty());
        let added = columns
            .into_iter()
            .flatten()
            .map(|(heading, _)| heading.as_str());
        let common = [
            "Name", "Format", "Size", "Unpacked", "Ratio", "Entropy", "Checksum",
        ];
        common
            .into_iter()
            .chain(added)
            .chain(["Findings"])
            .collect()
    }

    /// The same, without the columns of formats that none of the `rows` has.
    pub fn filled_headings<'a>(rows: impl IntoIterator<Item = &'a Self>) -> Vec<&'a str> {
        let rows: Vec<_> = rows.into_iter().collect();
        let common = Self::headings([]);
        let is_filled = |heading| rows.iter().any(|row| row.column(heading).is_some());
        let mut headings = Self::headings(rows.iter().copied());
        headings.retain(|heading| common.contains(heading) || is_filled(heading));
        headings
    }

    /// Its packed size, in percent of its unpacked size.
    pub fn ratio(&self) -> Option<f64> {
        Some(percent(
            self.packed_size? as f64,
            self.unpacked_size? as f64,
        ))
    }

    /// Its value in a column that a format adds.
    pub fn column(&self, heading: &str) -> Option<&Cell> {
        self.columns
            .iter()
            .find(|column| column.0 == heading)?
            .1
            .as_ref()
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

    /// Its text under `heading`, for people.
    pub fn cell(&self, heading: &str) -> String {
        let text = match heading {
            "Name" => Some(printable(&self.file)),
            "Format" => Some(self.format.clone()),
            "Size" => Some(Count(self.size, "").to_string()),
            "Unpacked" => self.unpacked_size.map(|size| Count(size, "").to_string()),
            "Ratio" => self.ratio().map(|ratio| format!("{ratio:.1}%")),
            "Entropy" => Some(format!("{:.2}", self.entropy)),
            "Checksum" => self
                .checksum
                .map(|holds| if holds { "holds" } else { "fails" }.to_owned()),
            "Findings" => self
                .worst
                .map(|worst| format!("{} ({})", Count(self.finding_count, ""), worst.name())),
            added => self.column(added).map(|value| value.to_string()),
        };
        text.unwrap_or_default()
    }
}

/// What some files add up to. It displays as a sentence or two.
pub struct TableTotals<'a>(pub Vec<&'a FileSummary>);

impl fmt::Display for TableTotals<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let all_packed = self
            .0
            .iter()
            .filter(|summary| summary.unpacked_size.is_some());
        write!(
            f,
            "{}, {} packed",
            Count(self.0.len(), "file"),
            Count(all_packed.clone().count(), "")
        )?;
        let damaged = all_packed
            .clone()
            .filter(|summary| summary.is_damaged())
            .count();
        if damaged > 0 {
            write!(f, " ({} damaged)", Count(damaged, ""))?;
        }
        // Only sizes that a decoding has confirmed count.
        let packed: Vec<_> = all_packed
            .filter_map(|summary| Some((summary.ratio()?, summary)))
            .collect();
        let by_ratio = |a: &&(f64, _), b: &&(f64, _)| a.0.total_cmp(&b.0);
        let Some((best, worst)) = packed
            .iter()
            .min_by(by_ratio)
            .zip(packed.iter().max_by(by_ratio))
        else {
            return Ok(());
        };
        let size: u64 = packed
            .iter()
            .filter_map(|(_, summary)| summary.packed_size)
            .sum();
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
