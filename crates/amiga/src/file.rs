//! A whole file of one of the kinds that this crate knows.

use std::ops::Range;

use packlens_codec::Decoder;
use packlens_cursor::{Count, Cursor, Parse};

use crate::Search;
use crate::findings::OTHER_PACKER;
use crate::foreign::Foreign;
use crate::hunk::HunkFile;
use crate::packed::{Packed, Unpacking};

/// A recognised file, and as much of it as has been unpacked.
pub struct AmigaFile {
    kind: Kind,
    unpacking: Option<Unpacking>,
}

enum Kind {
    Packed(Packed),
    Hunk(HunkFile, Search),
    Foreign(Foreign),
}

impl AmigaFile {
    /// Recognises a file by what it holds.
    pub fn open(file: &[u8]) -> Option<Self> {
        let kind = HunkFile::open(file).map(|hunks| Kind::Hunk(hunks, Search::default()));
        let kind = kind.or_else(|| Foreign::starting(file, true).map(Kind::Foreign));
        let mut opened =
            Self { kind: kind.or_else(|| Packed::filling(file, 0..file.len()).map(Kind::Packed))?, unpacking: None };
        opened.unpacking = opened.packed().and_then(|packed| Unpacking::new(packed.clone(), file));
        Some(opened)
    }

    /// The format's name for scripts.
    pub fn format(&self) -> &'static str {
        match &self.kind {
            Kind::Packed(packed) => packed.layout.format,
            Kind::Hunk(..) => "hunk",
            Kind::Foreign(foreign) => foreign.format,
        }
    }

    /// The format and the sizes of a file of `size` bytes, in a line.
    pub fn description(&self, size: usize) -> String {
        match &self.kind {
            Kind::Packed(packed) => packed.gist(),
            Kind::Foreign(foreign) => foreign.gist(),
            Kind::Hunk(hunks, _) => match hunks.packed() {
                None => format!("{} · {}", hunks.gist(), Count(size, "byte")),
                Some((number, packed)) => {
                    let memory = hunks.allocations.get(number).zip(hunks.slack(number));
                    let memory =
                        memory.map(|(allocation, slack)| format!(" · {} memory, slack {slack}", allocation.memory));
                    format!("{} · {}{}", hunks.gist(), packed.gist(), memory.unwrap_or_default())
                }
            },
        }
    }

    /// Whether the checksum of its Bytekiller stream holds, if it has one.
    pub fn checksum_holds(&self, file: &[u8]) -> Option<bool> {
        self.packed()?.checksum_holds(file)
    }

    /// The size that another packer declares for what Packlens does not unpack.
    pub fn foreign_size(&self) -> Option<u32> {
        if let Kind::Foreign(foreign) = &self.kind { foreign.unpacked_size } else { None }
    }

    /// How many bytes of a packed hunk's allocation the unpacked data leaves free.
    pub fn slack(&self) -> Option<i64> {
        if let Kind::Hunk(hunks, _) = &self.kind { hunks.slack(hunks.packed()?.0) } else { None }
    }

    /// Where the body of each hunk lies.
    pub fn hunk_bodies(&self) -> Vec<Range<usize>> {
        if let Kind::Hunk(hunks, _) = &self.kind {
            hunks.hunks.iter().map(|hunk| hunk.body.clone()).collect()
        } else {
            Vec::new()
        }
    }

    /// Where each Bytekiller stream lies that it has beside the one that is unpacked, and what it is.
    pub fn other_streams(&self) -> Vec<(Range<usize>, String)> {
        let Kind::Hunk(_, search) = &self.kind else { return Vec::new() };
        let own = self.packed().map_or(0..0, Packed::extent);
        search.streams().filter(|(bytes, _)| !own.contains(&bytes.start)).collect()
    }

    /// Unpacks or searches one more slice, and says whether there was anything left to do.
    pub fn step(&mut self, file: &[u8]) -> bool {
        let has_unpacked = self.unpacking.as_mut().is_some_and(|unpacking| unpacking.advance(file));
        has_unpacked || if let Kind::Hunk(_, search) = &mut self.kind { search.step(file) } else { false }
    }

    /// How many bytes of the file the work has been through, while it is still going on.
    pub fn working_at(&self) -> Option<usize> {
        let unpacking = self.unpacking.as_ref().filter(|unpacking| unpacking.outcome.is_none());
        let searching = if let Kind::Hunk(_, search) = &self.kind { search.searching_at() } else { None };
        unpacking.map(|unpacking| unpacking.decoder.consumed()).or(searching)
    }

    /// The unpacked data, once all that can be recovered is there.
    pub fn unpacked(&self) -> Option<&[u8]> {
        self.unpacking.as_ref()?.output()
    }

    /// The stream that has been unpacked, for its packets.
    pub fn traceable<'a>(&'a self, file: &'a [u8]) -> Option<packlens_trace::Stream<'a>> {
        self.unpacking.as_ref()?.traceable(file)
    }

    /// Describes the file, and reports all that is wrong with it.
    pub fn describe(&self, c: &mut Cursor) -> Parse {
        let size = c.data().len();
        c.label(|| Count(size, "byte").to_string());
        match &self.kind {
            Kind::Hunk(hunks, search) => {
                hunks.describe(c, self.unpacking.as_ref())?;
                let is_shown = |offset| {
                    hunks.hunks.iter().flat_map(|hunk| &hunk.packed).any(|packed| packed.extent().contains(&offset))
                };
                return search.describe(c, is_shown);
            }
            Kind::Packed(packed) => {
                if let before @ 1.. = packed.extent().start as u64 {
                    c.field(
                        "BeforeStream",
                        "Bytes that decoding did not reach. The container does not say where it starts.",
                    )
                    .bytes(before)?;
                }
                packed.describe(c, self.unpacking.as_ref())?;
            }
            Kind::Foreign(foreign) => {
                c.report(OTHER_PACKER, || {
                    format!("This is {}. Packlens shows its header, but does not unpack it.", foreign.title)
                });
                foreign.describe(c)?;
            }
        }
        if c.has(1)? {
            c.field("AfterPacked", "What follows the packed data.").rest()?;
        }
        Ok(())
    }

    fn packed(&self) -> Option<&Packed> {
        match &self.kind {
            Kind::Packed(packed) => Some(packed),
            Kind::Hunk(hunks, _) => hunks.packed().map(|(_, packed)| packed),
            Kind::Foreign(_) => None,
        }
    }
}
