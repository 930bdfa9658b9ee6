//! Bytekiller streams, in their many containers.

mod carver;
mod container;
mod fields;
mod layouts;
mod writer;

use std::ops::Range;

use packlens_codec::bytekiller;
use packlens_cursor::{Cursor, Parse};
use packlens_format::{File, Format, Match, Output, Packing, Probe, Repacking};

use self::carver::BytekillerCarver;
pub(crate) use self::container::Container;
use self::layouts::{LAYOUTS, Long};
pub use self::writer::pack;
use crate::{after_packed, long_at};

packlens_cursor::finding_kinds! {
    /// The findings that are particular to Bytekiller.
    BYTEKILLER_FINDINGS {
        XOR_WRONG = Error "xor-checksum-wrong" "The stored checksum of a Bytekiller stream differs from the XOR of its longs.";
        BAD_TOKEN = Error "bytekiller-damaged" "A Bytekiller stream cannot be decoded to its end.";
        IMPOSSIBLE_SIZE = Error "unpacked-size" "The unpacked size is more than the stream could produce, than the limit, or than the memory at hand.";
        UNREAD_BITS = Warning "unread-bits" "A stream has bits left when its output is complete.";
    }
}

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "Bytekiller",
    about: "Fields, decompression and packets, also inside other files. Packlens writes `.Pak`.",
    ids: || LAYOUTS.iter().map(|layout| layout.id).collect(),
    open: |file| {
        Container::filling(file, 0..file.len())
            .map(|(container, evidence)| Match::new(container, evidence))
    },
    findings: BYTEKILLER_FINDINGS,
    packet_findings: &[BAD_TOKEN],
    hint: cut_hint,
    stream_carver: Some(|| Box::new(BytekillerCarver::default())),
    writers: &[writer::WRITER],
    ..Probe::DEFAULT
};

impl Format for Container {
    fn id(&self) -> &'static str {
        self.layout.id
    }

    fn title(&self) -> String {
        format!("Bytekiller, {}", self.layout.title)
    }

    fn description(&self, _: File) -> String {
        self.summary()
    }

    fn outputs(&self, _: usize) -> Vec<Output> {
        self.stream().map(Output::unpacked).into_iter().collect()
    }

    /// A bank of several streams passes for its last one, with the others before it.
    fn may_hide_packed_data(&self, _: usize) -> Vec<Range<usize>> {
        let before = 0..self.extent().start;
        Vec::from_iter((!before.is_empty()).then_some(before))
    }

    fn packing(&self, file: File) -> Packing {
        Packing {
            packed_size: Some(self.extent().len() as u64),
            checksum_holds: self.checksum_holds(file.input.bytes),
            ..Packing::default()
        }
    }

    fn repacking(&self, file: File) -> Result<Repacking, String> {
        writer::repacking(self, file.input.bytes)
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| crate::bytes(file.size as i64));
        if let before @ 1.. = self.extent().start as u64 {
            c.field(
                "BeforeStream",
                "Bytes that decoding did not reach. The container does not say where it starts.",
            )
            .bytes(before)?;
        }
        self.fields(c, file.stream())?;
        after_packed(c)
    }
}

/// A container with its length in front may have lost its end, from which decoding would start.
fn cut_hint(file: &[u8]) -> Option<String> {
    let plausible = file.len().saturating_sub(12)..file.len().saturating_mul(16).min(1 << 24);
    let layouts = LAYOUTS
        .iter()
        .filter(|layout| !layout.has_magic() && !layout.is_little_endian);
    let mut candidates = layouts.filter_map(|layout| {
        let long = |is_wanted: fn(&Long) -> bool| {
            Some(long_at(file, 4 * layout.head.iter().position(is_wanted)?)? as usize)
        };
        let length = long(|long| matches!(long, Long::Length(_) | Long::TrailerOffset))?;
        let sizes = length / 2..length.saturating_mul(bytekiller::INFO.max_expansion);
        let is_plausible = length.is_multiple_of(4)
            && plausible.contains(&length)
            && long(|long| *long == Long::Size).is_none_or(|size| sizes.contains(&size));
        (is_plausible && bytekiller::is_start_of_stream(file.get(4 * layout.head.len()..)?))
            .then_some((layout.title, length))
    });
    let (title, length) = candidates.next()?;
    Some(format!(
        "If it is Bytekiller's ({title}), it is cut short: its header points to 0x{length:X}, past the end of the file"
    ))
}
