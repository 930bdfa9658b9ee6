//! `packlens packets`.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use anyhow::Result;
use packlens_base::preview;
use packlens_explorer::{DecodedStream, Goal};
use packlens_protocol::packets::{Packet, PacketKind};
use serde::Serialize;

use crate::arguments::Packets;
use crate::batch;
use crate::input::Input;
use crate::report::{self, Status};

const PREVIEW_BYTES: usize = 24;

#[derive(Serialize)]
struct Line<'a> {
    kind: &'a str,
    offset: u64,
    length: u64,
    distance: Option<u64>,
    cost: f64,
    bytes: Option<String>,
}

pub fn packets(arguments: &Packets, json: bool) -> Result<Status> {
    // Only parsing finds the compressed fields.
    let goal = if arguments.path.is_some() {
        Goal::Carved
    } else {
        Goal::Decompressed
    };
    batch::run(
        vec![Ok(Input::file(&arguments.file))],
        goal,
        |input, document| {
            let findings = document.findings();
            let space = match &arguments.path {
                Some(path) if document.output_named(path).is_some() => Some(path.clone()),
                Some(path) => document.open_stream(path),
                None => document.unpacked_space().map(str::to_owned),
            };
            let stream = space.and_then(|space| document.decoded_stream(&space));
            let listed = stream
                .map(|stream| report::listed(list(&stream, json)))
                .transpose()?;
            report::findings_of(input, &findings);
            if listed.is_none() {
                report::notice(format_args!(
                    "{} ({}) has no stream whose packets can be listed. For a bitmap or a zip's member, add the path of its data.",
                    input.name(),
                    document.description()
                ));
                return Ok(Status::Damaged);
            }
            Ok(Status::of(&findings))
        },
    )
}

fn list(stream: &DecodedStream, json: bool) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if !json {
        writeln!(
            out,
            "   Packet  Kind      Offset    Length   Distance     Bits  Output"
        )?;
    }
    let print = if json { print_json } else { print_text };
    let flow = stream.each_packet(|packet| {
        print(&mut out, &packet).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    flow.break_value().map_or_else(|| out.flush(), Err)
}

/// A packet that cannot be decoded gets no line, so that the lines can be replayed.
fn print_json(out: &mut impl Write, packet: &Packet) -> io::Result<()> {
    if packet.kind == PacketKind::DAMAGED {
        return Ok(());
    }
    let &Packet {
        offset,
        length,
        distance,
        cost,
        ..
    } = packet;
    let bytes = packet.is_literal().then(|| hex::encode(&packet.bytes));
    report::json_line(
        out,
        &Line {
            kind: &packet.kind.name,
            offset,
            length,
            distance,
            cost,
            bytes,
        },
    )
}

fn print_text(out: &mut impl Write, packet: &Packet) -> io::Result<()> {
    let Packet {
        number,
        offset,
        length,
        ..
    } = packet;
    let kind = &packet.kind.name;
    let distance = packet
        .distance
        .map(|distance| distance.to_string())
        .unwrap_or_default();
    // Whole numbers print several times faster than fractions do.
    let hundredths = (100.0 * packet.cost).round() as u64;
    let bits = hundredths / 100;
    let fraction = hundredths % 100;
    let output = preview(&packet.bytes, PREVIEW_BYTES);
    writeln!(
        out,
        "{number:>9}  {kind:<8}  {offset:08X}  {length:>6} {distance:>10} {bits:>5}.{fraction:02}  {output}"
    )
}
