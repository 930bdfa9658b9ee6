//! Writing a `.Pak`.

use packlens_codec::bytekiller::{self, BytekillerDecoder, BytekillerEncoder, Token, Tracer};
use packlens_codec::{Encoder, Input, SLICE, Status};
use packlens_cursor::Count;
use packlens_cursor::limits::MAX_PACKED_INPUT;
use packlens_format::{Encoded, Encoding, File, Format, Plan, Refusal, Repacking, SpaceId, Writer};
use packlens_protocol::conversion::ConversionOptions;

use super::Container;
use super::layouts::{Layout, Long, PAK};
use crate::long_at;

pub(super) const WRITER: Writer = Writer {
    id: "pak",
    title: ".Pak",
    about: "The file, packed with Bytekiller",
    plan: |format, file| Some(plan(format, file)),
};

fn plan(format: &dyn Format, file: File) -> Result<Plan, Refusal> {
    let refusal = match file.size {
        0 => Some("Bytekiller cannot hold an empty file"),
        1..=MAX_PACKED_INPUT => None,
        _ => Some("the limit for packing is 16 MiB, which is all that a 68000 can address"),
    };
    if let Some(reason) = refusal {
        return Err(Refusal::Impossible(reason.to_owned()));
    }
    let size = file.size;
    Ok(Plan {
        input: file.region(SpaceId::File),
        expected: file.region(SpaceId::File),
        extension: "Pak".to_owned(),
        is_useful: file.is_plain_data(format),
        settings: &[],
        start: Box::new(move |_| {
            Ok(Encoding {
                encoder: Box::new(BytekillerEncoder::default()),
                finish: Box::new(move |stream| Ok(wrapped(&stream, size))),
            })
        }),
    })
}

/// `data` as the smallest `.Pak` that there is. It must have 1 byte to 16 MiB.
pub fn pack(data: &[u8]) -> Encoded {
    let mut encoder = Box::new(BytekillerEncoder::default());
    let stream = encoder.write(data).and_then(|()| encoder.finish());
    wrapped(
        &stream.expect("the data has a size that can be packed"),
        data.len(),
    )
}

/// A `.Pak` of a `stream` that unpacks to `size` bytes.
fn wrapped(stream: &[u8], size: usize) -> Encoded {
    let margin = margin(stream, size);
    Encoded {
        bytes: contained(&PAK, stream, size as u32, 0),
        remarks: vec![remark(margin)],
        margin: Some(margin as u64),
    }
}

/// Packs as a `.Pak`, and moves the stream to the layout of `container`, which `file` has.
pub(super) fn repacking(container: &Container, file: &[u8]) -> Result<Repacking, String> {
    let layout = container.layout;
    if container.extent() != (0..file.len()) {
        return Err(
            "the file has other bytes beside the stream, which may depend on its size".to_owned(),
        );
    }
    let in_head = |wanted| {
        long_at(
            file,
            4 * layout.head.iter().position(|&long| long == wanted)?,
        )
    };
    let masked = in_head(Long::MaskedSize);
    let ignored = in_head(Long::Ignored).unwrap_or(0);
    let old_size = container.size;
    let finish = move |pak: Vec<u8>| {
        let pak_container = Container::shaped(&PAK, &pak, 0..pak.len());
        let Container { stream, size, .. } =
            pak_container.ok_or("the stream is not well-formed")?;
        // The mask is only known for sizes that fit in a half.
        let kept = match masked {
            None => ignored,
            Some(masked) if size == old_size => masked,
            Some(masked) if size.max(old_size) <= 0xFFFF => masked ^ ((size ^ old_size) * 0x1_0001),
            Some(_) => return Err("MaskedSize has no room for the new size".to_owned()),
        };
        Ok(contained(layout, &pak[stream], size, kept))
    };
    Ok(Repacking {
        conversion: ConversionOptions::new(WRITER.id),
        finish: Box::new(finish),
    })
}

/// `stream` between the longs of `layout`. `other` is for a long that does not follow from it.
fn contained(layout: &Layout, stream: &[u8], size: u32, other: u32) -> Vec<u8> {
    let length = stream.len() as u32;
    let stored = |&long: &Long| {
        let value = match long {
            Long::Magic(magic) => u32::from_be_bytes(*magic),
            Long::Length(extra) => length + extra,
            Long::TrailerOffset => length + 8,
            Long::Size => size,
            Long::SizePlus(extra) => size + extra,
            Long::Checksum => bytekiller::checksum(stream),
            Long::MaskedSize | Long::Ignored => other,
        };
        value.to_be_bytes()
    };
    let mut bytes: Vec<u8> = layout.head.iter().flat_map(stored).collect();
    bytes.extend(stream);
    bytes.extend(layout.tail.iter().flat_map(stored));
    if layout.is_little_endian {
        bytekiller::swap_longs(&bytes)
    } else {
        bytes
    }
}

/// How far above `stream` its output of `size` bytes must start, so that unpacking overwrites none
/// of it unread.
/// *Legends* and *Another World* unpack with no margin.
fn margin(stream: &[u8], size: usize) -> usize {
    let mut decoder = BytekillerDecoder::new(size);
    let mut output = Vec::new();
    let mut overlap = Overlap {
        size,
        stream_bits: 8 * stream.len() as u64,
        margin: 0,
    };
    while decoder.decode_traced(Input::whole(stream), &mut output, SLICE, &mut overlap)
        == Status::Paused
    {}
    overlap.margin
}

fn remark(margin: usize) -> String {
    match margin {
        0 => "It can be unpacked in place, as Legends does.".to_owned(),
        _ => format!(
            "It cannot be unpacked in place as Legends does: the output would have to start {} higher.",
            Count(margin, "byte")
        ),
    }
}

/// Follows how far the unread longs reach above the byte being written.
struct Overlap {
    size: usize,
    stream_bits: u64,
    margin: usize,
}

impl Tracer for Overlap {
    fn token(
        &mut self,
        Token {
            produced,
            offset,
            bits,
        }: Token,
    ) {
        // Each literal is written before the next one is read.
        let bits_per_byte = if offset.is_some() { 0 } else { 8 };
        for (later_bytes, written_at) in
            (0..).zip(self.size - produced.end..self.size - produced.start)
        {
            let unread = (self.stream_bits - bits.end + later_bytes * bits_per_byte) / 32 * 4;
            self.margin = self
                .margin
                .max((unread as usize).saturating_sub(written_at));
        }
    }
}
