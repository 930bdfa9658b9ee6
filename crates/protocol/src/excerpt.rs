//! A field as it goes into a bug report.

use std::ops::Range;

use serde::Serialize;

use crate::Detail;

const MAX_HEX_BYTES: u64 = 64;

/// A field with what is needed to find it in another copy of the file. It extends the keys of
/// `packlens fields --json`.
#[derive(Serialize)]
pub struct Excerpt {
    file: String,
    sha256: String,
    path: String,
    space: String,
    bits: Vec<[u64; 2]>,
    value: Option<Stored>,
    meaning: String,
    /// Its first bytes.
    pub hex: String,
    findings: Vec<String>,
    link: String,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Stored {
    Number(f64),
    Text(String),
}

impl Excerpt {
    /// Describes `field`, with `prefix` before its paths. Also returns the bytes to prepend to
    /// [`Self::hex`].
    pub fn new(
        field: &Detail,
        prefix: &str,
        file: String,
        sha256: String,
        link: String,
    ) -> (Self, Range<u64>) {
        let shown = field.bytes.start..field.bytes.end.min(field.bytes.start + MAX_HEX_BYTES);
        let excerpt = Self {
            file,
            sha256,
            path: format!("{prefix}{}", field.node.path),
            space: format!("{prefix}{}", field.space.name),
            bits: field
                .bits
                .iter()
                .map(|bits| [bits.start, bits.end])
                .collect(),
            value: field
                .number
                .map(Stored::Number)
                .or(field.value.clone().map(Stored::Text)),
            meaning: field.node.label.clone(),
            hex: if shown == field.bytes { "" } else { " …" }.to_owned(),
            findings: field
                .findings
                .iter()
                .map(|(severity, message)| format!("{}: {message}", severity.name()))
                .collect(),
            link,
        };
        (excerpt, shown)
    }

    /// The excerpt as a Markdown code block. Each line starts with a heading, so text from the file
    /// cannot close it.
    pub fn markdown(&self) -> String {
        let value = self.value.as_ref().map(|value| match value {
            Stored::Number(number) => number.to_string(),
            Stored::Text(text) => text.replace('\n', "\\n"),
        });
        let offset = self
            .bits
            .first()
            .map(|[start, _]| format!("0x{:X} in {}", start / 8, self.space));
        let lines = [
            ("File", Some(&self.file)),
            ("SHA-256", Some(&self.sha256)),
            ("Field", Some(&self.path)),
            ("Offset", offset.as_ref()),
            ("Value", value.as_ref()),
            (
                "Means",
                Some(&self.meaning)
                    .filter(|meaning| !meaning.is_empty() && Some(*meaning) != value.as_ref()),
            ),
            ("Hex", Some(&self.hex)),
        ];
        let lines = lines.into_iter().chain(
            self.findings
                .iter()
                .map(|finding| ("Finding", Some(finding))),
        );
        let block: String = lines
            .filter_map(|(heading, text)| Some(format!("{heading:<9}{}\n", text?)))
            .collect();
        format!(
            "```text\n{block}```\n\n[Open this field in Packlens](<{}>)\n",
            self.link
        )
    }
}
