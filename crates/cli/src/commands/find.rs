//! `packlens find`.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use packlens_explorer::{Goal, Search};
use packlens_protocol::contents::Hit;
use packlens_protocol::query::{Query, is_default, readings};
use serde_json::json;

use crate::arguments::Find;
use crate::input::Input;
use crate::report::{self, Status};
use crate::{batch, folders};

pub fn find(arguments: &Find, json: bool) -> Result<Status> {
    let queries = chosen(arguments)?;
    let mut hits = 0;
    let status = batch::run(
        folders::gather(&arguments.inputs.paths),
        Goal::Carved,
        |input, document| {
            document.set_locale(arguments.text.encoding);
            let mut out = BufWriter::new(io::stdout().lock());
            let needs_only_one = arguments.files_with_matches || arguments.files_without_match;
            let mut status = Status::Sound;
            let mut count = 0;
            for (number, query) in queries.iter().enumerate() {
                let mut search = Search::new(query.clone());
                while !search.walker().is_over() && !(needs_only_one && count > 0) {
                    let found = search.step(document);
                    count += found.len();
                    hits += found.len();
                    if !needs_only_one && !arguments.count {
                        let printed = found
                            .iter()
                            .try_for_each(|hit| print(&mut out, input, query, hit, json));
                        report::listed(printed.and_then(|()| out.flush()))?;
                    }
                }
                // Every search meets the same errors.
                if number + 1 == queries.len() {
                    status = report::errors(input, document, search.walker());
                }
            }
            report::listed(
                print_summary(&mut out, arguments, input, count, json).and_then(|()| out.flush()),
            )?;
            Ok(status)
        },
    )?;
    if hits == 0 {
        _ = writeln!(io::stderr(), "packlens: nothing was found");
    }
    Ok(status)
}

/// The readings to search for. Says which they are, unless there is no choice.
fn chosen(Find { query, reading, .. }: &Find) -> Result<Vec<Query>> {
    let all = readings(query, &[]);
    let is_chosen = |query: &Query| match reading {
        Some(reading) => query.reading() == reading,
        None => is_default(query, &all),
    };
    let (chosen, others): (Vec<_>, Vec<_>) = all.iter().cloned().partition(is_chosen);
    let listed = |queries: &[Query], joint| {
        queries
            .iter()
            .map(|query| format!("{query} (--as {})", query.reading()))
            .collect::<Vec<_>>()
            .join(joint)
    };
    ensure!(!all.is_empty(), "a query must have 1 to 256 characters");
    ensure!(
        !chosen.is_empty(),
        "the query can only be read as {}",
        listed(&others, " or ")
    );
    if reading.is_none() && all.len() > 1 {
        let others = if others.is_empty() {
            String::new()
        } else {
            format!("; it could also mean {}", listed(&others, " or "))
        };
        _ = writeln!(
            io::stderr(),
            "packlens: looking for {}{others}",
            listed(&chosen, " and ")
        );
    }
    Ok(chosen)
}

/// The line for a file with `count` results, if the options ask for one.
fn print_summary(
    out: &mut impl Write,
    arguments: &Find,
    input: &Input,
    count: usize,
    json: bool,
) -> io::Result<()> {
    let is_named = if count > 0 {
        arguments.files_with_matches
    } else {
        arguments.files_without_match
    };
    let name = report::name(input);
    match (arguments.count, json) {
        (true, true) => report::json_line(out, &json!({ "file": input.name(), "count": count })),
        (true, false) => writeln!(out, "{}\t{count}", report::cell(&name)),
        _ if !is_named => Ok(()),
        (false, true) => report::json_line(out, &json!({ "file": input.name() })),
        (false, false) => writeln!(out, "{}", report::cell(&name)),
    }
}

fn print(
    out: &mut impl Write,
    input: &Input,
    query: &Query,
    Hit { location, text, .. }: &Hit,
    json: bool,
) -> io::Result<()> {
    let path = &location.path;
    let offset = location.bytes.start;
    if json {
        let file = input.name();
        let reading = query.reading();
        report::json_line(
            out,
            &json!({ "file": file, "reading": reading, "path": path, "offset": offset, "text": text }),
        )
    } else {
        writeln!(
            out,
            "{}\t{path}\t0x{offset:X}\t{}",
            report::cell(&report::name(input)),
            report::cell(text)
        )
    }
}
