//! `packlens fields`.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use anyhow::{Result, anyhow};
use packlens_explorer::{Document, Entry, FieldLine, Goal, Leaf, NoSuchField};

use crate::arguments::Fields;
use crate::batch;
use crate::input::Input;
use crate::report::{self, Status};

pub fn fields(arguments: &Fields, json: bool) -> Result<Status> {
    batch::run(
        vec![Ok(Input::file(&arguments.file))],
        Goal::Parsed,
        |input, document| {
            document.set_locale(arguments.text.encoding);
            let findings = document.findings();
            let paths = arguments
                .path
                .clone()
                .map_or_else(|| document.roots(), |path| vec![path]);
            let listing = paths
                .iter()
                .try_for_each(|path| list(document, "", path, json));
            if !listing
                .as_ref()
                .is_err_and(anyhow::Error::is::<report::ReaderLeft>)
            {
                report::findings_of(input, &findings);
            }
            listing.map(|()| Status::of(&findings))
        },
    )
}

/// `prefix` comes before each path of `document`.
fn list(document: &mut Document, prefix: &str, path: &str, json: bool) -> Result<()> {
    if let Some((mut inner, file, rest)) = document.open_embedded(path) {
        let paths = if rest.is_empty() {
            inner.roots()
        } else {
            vec![rest]
        };
        return paths
            .iter()
            .try_for_each(|path| list(&mut inner, &format!("{prefix}{file}/"), path, json));
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut written = Ok(());
    let mut go_on = |result: io::Result<()>| {
        written = result;
        if written.is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let mut top = None;
    let found = if !json {
        document.entries(path, |entry| {
            go_on(print_entry(&mut out, prefix, entry, &mut top))
        })
    } else if prefix.is_empty() {
        document.leaves(path, |path, space, leaf| {
            go_on(print_leaf(&mut out, path, space, leaf))
        })
    } else {
        document.leaves(path, |path, space, leaf| {
            go_on(print_leaf(
                &mut out,
                &format!("{prefix}{path}"),
                &format!("{prefix}{space}"),
                leaf,
            ))
        })
    };
    found.map_err(|NoSuchField { nearest }| match nearest {
        Some(nearest) => {
            anyhow!("there is no field {prefix}{path}; the path holds as far as {prefix}{nearest}")
        }
        None => {
            anyhow!(
                "there is no field {prefix}{path}; this file's paths start with {}",
                document.roots().join(" or ")
            )
        }
    })?;
    report::listed(written.and_then(|()| out.flush()))
}

fn print_leaf(out: &mut impl Write, path: &str, space: &str, leaf: &Leaf) -> io::Result<()> {
    report::json_line(out, &FieldLine::new(path, space, leaf))
}

/// A line such as `00000008.5      Xmin  0 twips = 0 px`: the offset in hex, and the bit if it is
/// not the first.
fn print_entry(
    out: &mut impl Write,
    prefix: &str,
    entry: &Entry,
    top: &mut Option<usize>,
) -> io::Result<()> {
    // A nested space starts again from its root.
    let top = *top.insert(top.map_or(entry.depth, |top| top.min(entry.depth)));
    write!(out, "{:08X}", entry.span.start / 8)?;
    match entry.span.start % 8 {
        0 => write!(out, "  "),
        bit => write!(out, ".{bit}"),
    }?;
    write!(out, "  {:1$}", "", 2 * (entry.depth - top))?;
    match entry.index {
        _ if entry.depth == top => write!(out, "{prefix}{}", entry.path),
        Some(index) => write!(out, "{index} {}", entry.name),
        None => write!(out, "{}", entry.name),
    }?;
    if !entry.label.text.is_empty() {
        write!(out, "  {}", entry.label.text)?;
    }
    if entry.remark.is_empty() {
        writeln!(out)
    } else {
        writeln!(out, "  [{}]", entry.remark)
    }
}
