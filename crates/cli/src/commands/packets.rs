//! `packlens packets`.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use anyhow::{Result, anyhow};
use packlens_base::preview;
use packlens_explorer::{Document, Stream};
use packlens_protocol::packets::{Kind, Packet};
use serde::Serialize;

use crate::arguments::Packets;
use crate::batch;
use crate::input::Input;
use crate::report::{self, Verdict};

const PREVIEW_BYTES: usize = 24;

#[derive(Serialize)]
struct Line {
    kind: Kind,
    offset: u64,
    length: u64,
    distance: Option<u64>,
    cost: f64,
    bytes: Option<String>,
}

pub fn packets(arguments: &Packets, json: bool) -> Result<Verdict> {
    batch::run(vec![Ok(Input::file(&arguments.file))], Document::step_unpacking, |input, document| {
        let findings = document.findings();
        if let Some(stream) = document.traceable() {
            report::listed(list(&stream, json))?;
        }
        _ = report::findings(&mut io::stderr(), &format!("{}: ", report::name(input)), &findings);
        if document.traceable().is_none() {
            let (name, format) = (report::name(input), document.description());
            report::failure(&anyhow!("{name} ({format}) has no LZMA or Bytekiller stream to list"));
            return Ok(Verdict::Damaged);
        }
        Ok(Verdict::of(&findings))
    })
}

fn list(stream: &Stream, json: bool) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if !json {
        writeln!(out, "   Packet  Kind      Offset    Length   Distance     Bits  Gives")?;
    }
    let print = if json { print_json } else { print_text };
    let flow =
        stream.each_packet(|packet| print(&mut out, packet).map_or_else(ControlFlow::Break, ControlFlow::Continue));
    flow.break_value().map_or_else(|| out.flush(), Err)
}

/// A packet that cannot be carried out gets no line, so that the lines can be replayed.
fn print_json(
    out: &mut impl Write,
    Packet { kind, offset, length, distance, cost, bytes, .. }: Packet,
) -> io::Result<()> {
    let bytes = matches!(kind, Kind::Literal | Kind::Literals).then(|| hex::encode(bytes));
    if kind == Kind::Damaged {
        Ok(())
    } else {
        report::json_line(out, &Line { kind, offset, length, distance, cost, bytes })
    }
}

fn print_text(
    out: &mut impl Write,
    Packet { number, kind, offset, length, distance, cost, bytes }: Packet,
) -> io::Result<()> {
    let (kind, distance) = (kind.name(), distance.map(|distance| distance.to_string()).unwrap_or_default());
    // Whole numbers print several times faster than fractions do.
    let hundredths = (100.0 * cost).round() as u64;
    let (bits, fraction, gives) = (hundredths / 100, hundredths % 100, preview(&bytes, PREVIEW_BYTES));
    writeln!(out, "{number:>9}  {kind:<8}  {offset:08X}  {length:>6} {distance:>10} {bits:>5}.{fraction:02}  {gives}")
}
