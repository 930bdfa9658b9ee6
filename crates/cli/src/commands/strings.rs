//! `packlens strings`.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use packlens_explorer::{Document, Text, Tour, Visited};
use packlens_protocol::contents::StringFilter;
use serde::Serialize;

use crate::arguments::Strings;
use crate::report::{self, Verdict};
use crate::{batch, folders};

const AT_ONCE: u64 = 4096;

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    path: &'a str,
    offset: u64,
    text: &'a str,
}

pub fn strings(arguments: &Strings, json: bool) -> Result<Verdict> {
    let filter = StringFilter { has_address: arguments.urls, ..StringFilter::default() };
    batch::run(folders::gather(&arguments.inputs.paths), Document::step_to_holdings, |input, document| {
        document.set_locale(arguments.text.encoding);
        let (mut out, mut tour) = (BufWriter::new(io::stdout().lock()), Tour::default());
        while !tour.is_over() {
            if let Some(visited) = tour.current(document) {
                report::listed(list(&mut out, &input.name(), visited, &filter, json))?;
                tour.advance(document);
            }
        }
        tour.warning().into_iter().for_each(|warning| report::remark(input, warning));
        Ok(report::errors(input, document))
    })
}

fn list(
    out: &mut impl Write,
    file: &str,
    Visited { document, prefix, .. }: Visited,
    filter: &StringFilter,
    json: bool,
) -> io::Result<()> {
    let name = report::cell(file).to_string();
    for first in (0..document.texts(filter, 0..0).total).step_by(AT_ONCE as usize) {
        for Text { location, text, addresses } in document.texts(filter, first..first + AT_ONCE).items {
            let (path, whole) = (&format!("{prefix}{}", location.path), 0..text.len());
            for text in if filter.has_address { addresses } else { vec![whole] }.into_iter().map(|part| &text[part]) {
                match json {
                    true => report::json_line(out, &Line { file, path, offset: location.bytes.start, text }),
                    false => writeln!(out, "{name}\t{path}\t{}", report::cell(text)),
                }?;
            }
        }
    }
    out.flush()
}
