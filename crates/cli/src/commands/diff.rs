//! `packlens diff`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use packlens_base::limits::MAX_CHANGES;
use packlens_base::{Count, Printable};
use packlens_explorer::diff::Comparison;
use packlens_explorer::{Document, Progress::Advanced};
use packlens_protocol::diff::{Change, Verdict};

use crate::arguments::Text;
use crate::input::{Input, is_standard_stream};
use crate::progress::Progress;
use crate::report::{self, Status};

/// Say how the contents of two files differ
#[derive(clap::Args)]
#[command(after_help = "\
The status is 0 if the contents are the same, 1 if they differ, and 2 for trouble.

Examples:
  packlens diff game-1.0.swf game-1.1.swf
  packlens diff original.adf cracked.dms")]
pub struct Diff {
    /// The old file, or - for standard input
    a: PathBuf,
    /// The new file
    b: PathBuf,
    /// Also list the lengths, counts, offsets and indexes that only follow from other changes
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    text: Text,
}

pub fn diff(arguments: &Diff, json: bool) -> Result<Status> {
    if is_standard_stream(&arguments.a) && is_standard_stream(&arguments.b) {
        bail!("only one of the two files can be standard input");
    }
    let inputs = [&arguments.a, &arguments.b].map(|path| Input::file(path));
    let mut a = open(&inputs[0], arguments)?;
    let mut b = open(&inputs[1], arguments)?;
    let comparison = compare(&mut a, &mut b, &inputs[1], arguments.all)?;

    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let changes = comparison.changes();
    let written = if json {
        let mut lines = changes.iter().map(Change::line);
        lines.try_for_each(|line| report::json_line(&mut out, &line))
    } else {
        let mut lines = changes.iter();
        lines
            .try_for_each(|change| print_change(&mut out, change))
            .and_then(|()| print_verdict(&mut out, &comparison, [&a, &b]))
    };
    report::concluded(written.and_then(|()| out.flush()))?;
    if comparison.is_cut_short() {
        report::notice(format_args!(
            "only the first {} are listed",
            Count(MAX_CHANGES, "change")
        ));
    }
    Ok(if changes.is_empty() {
        Status::Sound
    } else {
        Status::Damaged
    })
}

fn open(input: &Input, arguments: &Diff) -> Result<Document> {
    let mut document = input.open()?;
    ensure!(
        document.size() == document.bytes().len() as u64,
        "cannot compare {}: it is larger than the limit of 1 GiB, or than the memory at hand",
        input.name()
    );
    document.set_locale(arguments.text.encoding);
    Ok(document)
}

fn compare(
    a: &mut Document,
    b: &mut Document,
    input: &Input,
    shows_all: bool,
) -> Result<Comparison> {
    const STEPS_BETWEEN_UPDATES: u64 = 16;
    let progress = Progress::new(1)?;
    let mut share = progress.begin(input);
    let mut comparison = Comparison::new(shows_all);
    let mut steps = 0;
    while comparison.advance(a, b) == Advanced {
        steps += 1;
        if steps % STEPS_BETWEEN_UPDATES == 0 {
            // The last third stands for the matching, whose length is not known beforehand.
            let read = [&a, &b].map(|document| document.reading_progress().unwrap_or(1.0));
            share.reach((read[0] + read[1]) / 3.0);
        }
    }
    Ok(comparison)
}

/// A line such as `~ movie/FrameRate  24 fps → 30 fps`.
fn print_change(out: &mut impl Write, change: &Change) -> io::Result<()> {
    let (sign, part) = match (&change.a, &change.b) {
        (Some(a), Some(_)) => ('~', a),
        (Some(a), None) => ('-', a),
        (None, Some(b)) => ('+', b),
        (None, None) => return Ok(()),
    };
    write!(out, "{sign} {}", part.path)?;
    let other = change.a.as_ref().and(change.b.as_ref());
    if let Some(b) = other.filter(|b| b.path != part.path) {
        write!(out, " → {}", b.path)?;
    }
    write!(out, "  {}", Printable(&part.label))?;
    if let Some(b) = other.filter(|b| b.label != part.label || change.note.is_none()) {
        write!(out, " → {}", Printable(&b.label))?;
    }
    if let Some(note) = &change.note {
        write!(out, "  ({note})")?;
    }
    let label = other.map_or(&part.label, |b| &b.label);
    match change.member.as_ref().filter(|member| *member != label) {
        Some(member) => writeln!(out, "  [in {}]", Printable(member)),
        None => writeln!(out),
    }
}

fn print_verdict(
    out: &mut impl Write,
    comparison: &Comparison,
    [a, b]: [&Document; 2],
) -> io::Result<()> {
    match comparison.verdict() {
        Some(Verdict::Identical) => writeln!(out, "The files are identical."),
        Some(Verdict::SameContents) => writeln!(
            out,
            "The contents are the same. Only the compression or the container differs.\n  A: {}\n  B: {}",
            Printable(&a.description()),
            Printable(&b.description())
        ),
        Some(Verdict::Different) | None => Ok(()),
    }
}
