//! `packlens strings`.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use packlens_explorer::{EmbeddedWalker, FoundString, Goal, Visited};
use packlens_protocol::contents::StringFilter;
use serde::Serialize;

use crate::arguments::Strings;
use crate::report::{self, Status};
use crate::{batch, folders};

const AT_ONCE: u64 = 4096;

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    path: &'a str,
    offset: u64,
    text: &'a str,
}

pub fn strings(arguments: &Strings, json: bool) -> Result<Status> {
    let filter = StringFilter {
        has_url: arguments.urls,
        ..StringFilter::default()
    };
    batch::run(
        folders::gather(&arguments.inputs.paths),
        Goal::Indexed,
        |input, document| {
            document.set_locale(arguments.text.encoding);
            let mut out = BufWriter::new(io::stdout().lock());
            let mut walker = EmbeddedWalker::new(Goal::Indexed);
            while !walker.is_over() {
                if let Some(visited) = walker.current(document) {
                    report::listed(list(&mut out, &input.name(), visited, &filter, json))?;
                    walker.advance(document);
                }
            }
            Ok(report::errors(input, document, &walker))
        },
    )
}

fn list(
    out: &mut impl Write,
    file: &str,
    Visited {
        document, prefix, ..
    }: Visited,
    filter: &StringFilter,
    json: bool,
) -> io::Result<()> {
    let name = report::cell(file).to_string();
    for first in (0..document.strings(filter, 0..0).total).step_by(AT_ONCE as usize) {
        for FoundString {
            location,
            text,
            urls,
        } in document.strings(filter, first..first + AT_ONCE).items
        {
            let path = &format!("{prefix}{}", location.path);
            let parts = if filter.has_url {
                urls.into_iter().map(|url| &text[url]).collect()
            } else {
                vec![&*text]
            };
            for text in parts {
                if json {
                    report::json_line(
                        out,
                        &Line {
                            file,
                            path,
                            offset: location.bytes.start,
                            text,
                        },
                    )?;
                } else {
                    writeln!(out, "{name}\t{path}\t{}", report::cell(text))?;
                }
            }
        }
    }
    out.flush()
}
