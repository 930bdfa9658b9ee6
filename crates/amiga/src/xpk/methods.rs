//! From a method's id to the codec of each chunk. Several methods wrap a file of another packer.

use std::rc::Rc;

use packlens_codec::chunks::{Chunks, Coding};
use packlens_codec::deflate::Deflate;
use packlens_codec::xpk::METHODS;
use packlens_codec::zlib::{self, Zlib};
use packlens_codec::{Direction, Extents, Fault};
use packlens_cursor::limits::MAX_BYTES;

use super::fields::Chunk;
use crate::packers::{Packed, crunch_mania, imploder, powerpacker};
use crate::{long_at, lzx};

/// How one chunk is decoded.
struct Plan {
    coding: Coding,
    /// Where its stream lies in the chunk.
    stream: Extents,
    has_delta: bool,
}

/// The codec of the `chunks` of `file`, and where its input lies. `None` for an unknown `method`.
pub(super) fn chunks(method: &[u8], file: &[u8], chunks: &[Chunk]) -> Option<(Chunks, Extents)> {
    let mut efficiency = None;
    plan(method, &[], &mut None)?;
    let mut codec = Chunks::default();
    let mut runs = Vec::new();
    for chunk in chunks {
        let data = &file[chunk.data.start..chunk.data.end.min(file.len())];
        let mut plan = match chunk.is_stored {
            true => whole(Coding::Stored, data, false),
            false => plan(method, data, &mut efficiency)?,
        };
        if data.len() < chunk.data.len() {
            plan = cut(plan, chunk.data.len());
        }
        codec.push(plan.coding, plan.stream.size(), chunk.size, plan.has_delta);
        runs.extend(
            plan.stream
                .runs()
                .map(|run| chunk.data.start + run.start..chunk.data.start + run.end),
        );
    }
    Some((codec, runs.into_iter().collect()))
}

fn whole(coding: Coding, data: &[u8], has_delta: bool) -> Plan {
    Plan {
        coding,
        stream: (0..data.len()).into(),
        has_delta,
    }
}

/// The `plan` of a chunk that should have `size` bytes. One that is read from its end is lost.
fn cut(plan: Plan, size: usize) -> Plan {
    let is_lost = matches!(&plan.coding, Coding::Stream(codec) if codec.info().direction == Direction::Backwards);
    let start = if is_lost { 0 } else { plan.stream.offset_of(0) };
    Plan {
        coding: if is_lost {
            Coding::Damaged(Fault::Cut)
        } else {
            plan.coding
        },
        stream: (start..size.min(MAX_BYTES)).into(),
        ..plan
    }
}

/// PowerPacker's `efficiency` follows only its first chunk. `None` for an unknown `method`.
fn plan(method: &[u8], data: &[u8], efficiency: &mut Option<u32>) -> Option<Plan> {
    let damaged = || {
        whole(
            Coding::Damaged(Fault::Invalid("a chunk's own header is invalid")),
            data,
            false,
        )
    };
    let wrapped = |packed: Option<Packed>, has_delta| match packed {
        Some(Packed {
            codec: Ok(codec),
            stream,
            ..
        }) if stream.runs().all(|run| run.end <= data.len()) => Plan {
            coding: Coding::Stream(codec),
            stream,
            has_delta,
        },
        _ => damaged(),
    };
    Some(match method {
        b"NONE" => whole(Coding::Stored, data, false),
        b"DLTA" => whole(Coding::Stored, data, true),
        b"GZIP" if zlib::has_header(data) => {
            whole(Coding::Stream(Rc::new(Zlib::default())), data, false)
        }
        b"GZIP" => whole(Coding::Stream(Rc::new(Deflate::default())), data, false),
        b"CRM2" | b"CRMS" => {
            let is_lzh = data.get(3) == Some(&b'2');
            wrapped(
                crunch_mania::stream(data, is_lzh, false),
                crunch_mania::has_delta(data),
            )
        }
        b"IMPL" => wrapped(imploder::stream(data), false),
        b"PWPK" => {
            let end = data
                .len()
                .saturating_sub(if efficiency.is_none() { 4 } else { 0 });
            let efficiency = *efficiency.get_or_insert_with(|| long_at(data, end).unwrap_or(0));
            wrapped(powerpacker::in_chunk(&data[..end], efficiency), false)
        }
        b"ELZX" | b"SLZX" => lzx::only_stream(data).map_or_else(damaged, |(coding, stream)| Plan {
            coding,
            stream: stream.into(),
            has_delta: method == b"SLZX",
        }),
        _ => {
            let method = METHODS.iter().find(|known| known.id == method)?;
            whole(Coding::Method(method), data, method.has_delta)
        }
    })
}
