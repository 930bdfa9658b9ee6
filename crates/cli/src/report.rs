//! What the command prints, and its exit status. Nothing from a file or its name reaches a terminal
//! unescaped.

use std::fmt;
use std::io::{self, Write};

use anyhow::Result;
use packlens_base::{Count, Printable, is_formula, is_unsafe, printable};
use packlens_explorer::{Document, EmbeddedWalker, registry};
use packlens_protocol::{Finding, Severity};
use serde::Serialize;

use crate::input::Input;

/// How many places of one kind of finding are printed.
const PLACES_SHOWN: usize = 5;

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Sound = 0,
    Damaged = 1,
    Failed = 2,
}

impl Status {
    pub fn of(findings: &[Finding]) -> Self {
        if findings
            .iter()
            .any(|finding| finding.severity == Severity::Error)
        {
            Self::Damaged
        } else {
            Self::Sound
        }
    }
}

/// A listing's reader has closed the pipe, as `head` does. That ends the listing, and is no
/// failure.
#[derive(Debug)]
pub struct ReaderLeft;

impl fmt::Display for ReaderLeft {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the reader has closed the pipe")
    }
}

/// Judges an attempt to print a listing.
pub fn listed(result: io::Result<()>) -> Result<()> {
    result.map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => anyhow::Error::msg(ReaderLeft),
        _ => anyhow::Error::new(error).context("cannot write to standard output"),
    })
}

/// Like [`listed`], for the last thing that a command prints.
pub fn concluded(result: io::Result<()>) -> Result<()> {
    listed(result).or_else(|error| {
        if error.is::<ReaderLeft>() {
            Ok(())
        } else {
            Err(error)
        }
    })
}

pub fn failure(error: &anyhow::Error) -> Status {
    notice(format_args!("{error:#}"));
    Status::Failed
}

/// Says something on standard error that is about no one input.
pub fn notice(notice: impl fmt::Display) {
    _ = writeln!(io::stderr(), "packlens: {}", Printable(&notice.to_string()));
}

pub fn name(input: &Input) -> String {
    printable(&input.name())
}

/// Text for a column between tabs. A spreadsheet would run a formula, also one in quotes.
pub fn cell(text: &str) -> impl fmt::Display {
    let needs_escape = is_formula(text) || text.trim_start_matches(' ').starts_with('"');
    fmt::from_fn(move |f| {
        write!(
            f,
            "{}{}",
            if needs_escape { "\\" } else { "" },
            Printable(text)
        )
    })
}

/// Says something of an input on standard error.
pub fn remark(input: &Input, remark: impl fmt::Display) {
    _ = writeln!(io::stderr(), "{}: {remark}", name(input));
}

/// Says which errors the document and the files inside it have, since they bear on any result, and
/// returns the status.
pub fn errors(input: &Input, document: &mut Document, walker: &EmbeddedWalker) -> Status {
    let mut errors = document.findings();
    errors.retain(|finding| {
        finding.severity == Severity::Error || registry::is_explanation(&finding.code)
    });
    errors.extend(
        walker
            .findings()
            .iter()
            .filter(|finding| finding.severity == Severity::Error)
            .cloned(),
    );
    findings_of(input, &errors);
    Status::of(&errors)
}

/// Writes an input's findings to standard error.
pub fn findings_of(input: &Input, all: &[Finding]) {
    _ = findings(&mut io::stderr(), &format!("{}: ", name(input)), all);
}

/// Writes findings one place a line, each after `prefix`.
pub fn findings(out: &mut impl Write, prefix: &str, findings: &[Finding]) -> io::Result<()> {
    for Finding {
        code,
        severity,
        count,
        places,
        ..
    } in findings
    {
        let severity = severity.name();
        for place in places.iter().take(PLACES_SHOWN) {
            let at = if place.path.is_empty() {
                String::new()
            } else {
                format!(" at {}", place.path)
            };
            writeln!(out, "{prefix}{severity} [{code}]{at}: {}", place.message)?;
        }
        if let Some(more @ 1..) = count.checked_sub(PLACES_SHOWN as u64) {
            writeln!(
                out,
                "{prefix}{severity} [{code}] at {}",
                Count(more, "more place")
            )?;
        }
    }
    Ok(())
}

/// A finding in JSON: its count, and its first place.
#[derive(Serialize)]
pub struct FindingLine<'a> {
    code: &'a str,
    severity: Severity,
    count: u64,
    path: &'a str,
    offset: u64,
    message: &'a str,
}

pub fn finding_lines(findings: &[Finding]) -> Vec<FindingLine<'_>> {
    let line = |finding| {
        let &Finding {
            ref code,
            severity,
            count,
            ref places,
            ..
        } = finding;
        let place = places.first()?;
        Some(FindingLine {
            code,
            severity,
            count,
            path: &place.path,
            offset: place.offset,
            message: &place.message,
        })
    };
    findings.iter().filter_map(line).collect()
}

pub fn json_line(out: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    line.serialize(&mut serde_json::Serializer::with_formatter(
        &mut *out,
        TerminalSafe,
    ))?;
    out.write_all(b"\n")
}

/// JSON only has to escape the first 32 control characters.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if fragment.bytes().all(|byte| byte < 0x7F) {
            return out.write_all(fragment.as_bytes());
        }
        for character in fragment.chars() {
            if is_unsafe(character) {
                write!(out, "\\u{:04x}", u32::from(character))?;
            } else {
                write!(out, "{character}")?;
            }
        }
        Ok(())
    }
}
