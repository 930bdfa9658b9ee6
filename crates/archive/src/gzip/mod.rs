//! gzip (RFC 1952): one or more members, each a deflate stream between a header and a checksum.

mod codec;
mod header;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::rc::Rc;

use packlens_base::Count;
use packlens_codec::{Ending, Fault, Stream};
use packlens_cursor::{Cursor, Parse, Stop};
use packlens_format::stream::deflate::{self, BlockCache};
use packlens_format::stream::findings::{CHECKSUM_WRONG, UNPACKED_SIZE};
use packlens_format::stream::{StreamFields, checksum_beside, size_beside};
use packlens_format::{Evidence, File, Format, Match, Output, Probe};

use self::codec::{GzipCodec, GzipDecoder, MemberState};
use self::header::{MAGIC, header};

const TRIAL_SIZE: usize = 4096;
/// The most input that the trial decoding reads. Empty members produce nothing.
const TRIAL_INPUT: usize = 64 * 1024;

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "gzip",
    about: "Fields, decompression and packets, of one member or several.",
    ids: || vec!["gzip"],
    open,
    file_name: "data.gz",
    ..Probe::DEFAULT
};

#[derive(Default)]
struct Gzip {
    /// One for each member.
    blocks: OnceCell<Vec<BlockCache>>,
}

fn open(file: &[u8]) -> Option<Match> {
    if !file.starts_with(&MAGIC) {
        return None;
    }
    let mut trial =
        Stream::new(Rc::new(GzipCodec), 0..file.len().min(TRIAL_INPUT)).with_limit(TRIAL_SIZE);
    trial.finish(file);
    let decodes = !matches!(trial.ending(), Some(Ending::Failed(Fault::Deflate { .. })));
    Some(Match::new(
        Gzip::default(),
        [Evidence::Signature]
            .into_iter()
            .chain(decodes.then_some(Evidence::Decoding)),
    ))
}

impl Format for Gzip {
    fn id(&self) -> &'static str {
        "gzip"
    }

    fn title(&self) -> String {
        "gzip".to_owned()
    }

    fn outputs(&self, size: usize) -> Vec<Output> {
        vec![Output::unpacked(Stream::new(Rc::new(GzipCodec), 0..size))]
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| format!("gzip, {}", Count(file.size, "byte")));
        // Only decoding shows where a member ends.
        let fields =
            StreamFields::of(file, "DeflateData").filter(|fields| fields.stream.ending().is_some());
        let fields = fields.ok_or(Stop::Paused)?;
        let members = &fields
            .stream
            .decoder::<GzipDecoder>()
            .ok_or(Stop::Done)?
            .members;
        let blocks = self
            .blocks
            .get_or_init(|| vec![BlockCache::new(); members.len()]);
        c.repeat(
            "Members",
            "The members, whose outputs are joined.",
            members.len() as u32,
            |c, index| {
                c.group("Member", "One compressed stream.", |c| {
                    member(
                        c,
                        file,
                        &fields,
                        members[index as usize],
                        &blocks[index as usize],
                    )
                })
            },
        )?;
        fields.trailing_bytes(c)
    }

    fn expanded(&self) -> &'static [&'static str] {
        &["file/Members/0"]
    }
}

fn member(
    c: &mut Cursor,
    file: File,
    fields: &StreamFields,
    member: MemberState,
    blocks: &BlockCache,
) -> Parse {
    c.label(|| {
        format!(
            "{} → {}",
            Count(member.compressed_size, ""),
            Count(member.size, "byte")
        )
    });
    header(c)?;
    let start = c.offset();
    fields.data(c, member.compressed_size as usize)?;
    deflate::overlay(c, start, &file.input.bytes[start as usize..], blocks)?;
    if !member.has_trailer {
        return fields.report_ending(c);
    }

    let start = c.position();
    let about = "The checksum of the member's decompressed bytes.";
    let stored = c
        .field("CRC32", about)
        .shown(checksum_beside(Some(member.crc32)))
        .u32()?;
    if let Some(fault) = member.checksum_fault(stored) {
        c.report_on("CRC32", start, CHECKSUM_WRONG, || {
            fields.checksum_message(fault)
        });
    }

    let start = c.position();
    let size = c
        .field("ISIZE", "How many there are.")
        .shown(size_beside(Some(member.size as usize)))
        .u32()?;
    if size != member.size {
        c.report_on("ISIZE", start, UNPACKED_SIZE, || {
            format!(
                "ISIZE declares {}, but the member's output has {}.",
                Count(size, "byte"),
                Count(member.size, "")
            )
        });
    }
    Ok(())
}
