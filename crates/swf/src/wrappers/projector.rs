//! Projectors: the stand-alone Flash Player, with a movie attached.

use std::ops::Range;

use memchr::memmem;
use packlens_cursor::{Cursor, Parse};
use packlens_format::{Evidence, File, Format, Match, Member, Probe};

use crate::Signature;

const MAGIC: u32 = 0xFA12_3456;
/// The magic number and the size of the movie.
const MARKER_SIZE: usize = 8;
const EXECUTABLES: [&[u8]; 2] = [b"MZ", b"\x7FELF"];

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "Flash projector",
    about: "Opens the movie of a Windows, Linux or classic Mac projector.",
    ids: || vec!["projector"],
    open: |file| {
        Some(Match::new(
            Projector::find(file)?,
            [Evidence::Signature, Evidence::Lengths],
        ))
    },
    file_name: "projector.bin",
    ..Probe::DEFAULT
};

struct Projector {
    layout: Layout,
    movie: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// The movie, the magic number and the size.
    Windows,
    /// The size, the magic number and the movie.
    Linux,
    /// The movie, the size and the magic number, both big-endian.
    Mac,
}

impl Projector {
    /// The marker ends the file, unless the projector is signed or for Linux. The player's own code
    /// has the magic number too, so the last one that leads to a movie counts.
    fn find(file: &[u8]) -> Option<Self> {
        let last = file.len().checked_sub(MARKER_SIZE)?;
        Self::at(file, last, Layout::Windows)
            .or_else(|| Self::at(file, last, Layout::Mac))
            .or_else(|| {
                EXECUTABLES.iter().find(|magic| file.starts_with(magic))?;
                let markers: Vec<_> = memmem::find_iter(file, &MAGIC.to_le_bytes()).collect();
                markers.into_iter().rev().find_map(|magic| {
                    Self::at(file, magic, Layout::Windows)
                        .or_else(|| Self::at(file, magic.checked_sub(4)?, Layout::Linux))
                })
            })
    }

    /// The projector whose marker starts at `offset`.
    fn at(file: &[u8], offset: usize, layout: Layout) -> Option<Self> {
        let &[first, second] = file[offset..].as_chunks().0.first_chunk()?;
        let (magic, size) = match layout {
            Layout::Windows => (u32::from_le_bytes(first), u32::from_le_bytes(second)),
            Layout::Linux => (u32::from_le_bytes(second), u32::from_le_bytes(first)),
            Layout::Mac => (u32::from_be_bytes(second), u32::from_be_bytes(first)),
        };
        let after = offset + MARKER_SIZE;
        let movie = match layout {
            Layout::Linux => after..after.saturating_add(size as usize).min(file.len()),
            Layout::Windows | Layout::Mac => offset.checked_sub(size as usize)?..offset,
        };
        (magic == MAGIC && Signature::of(&file[movie.clone()]).is_some())
            .then_some(Self { layout, movie })
    }

    fn player_size(&self) -> usize {
        self.movie.start
            - if self.layout == Layout::Linux {
                MARKER_SIZE
            } else {
                0
            }
    }
}

impl Format for Projector {
    fn id(&self) -> &'static str {
        "projector"
    }

    fn title(&self) -> String {
        "Flash projector".to_owned()
    }

    fn members(&self) -> Vec<Member> {
        vec![Member::plain(
            self.movie.clone(),
            "movie.swf",
            "the projector's movie".to_owned(),
        )]
    }

    fn unstructured(&self, file: File) -> Vec<Range<usize>> {
        vec![0..self.player_size(), self.movie.end..file.size]
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        let is_big_endian = self.layout == Layout::Mac;
        let number = |c: &mut Cursor, name, about| {
            if is_big_endian {
                c.field(name, about).u32_be()
            } else {
                c.field(name, about).u32()
            }
            .map(drop)
        };
        let magic = |c: &mut Cursor| {
            number(
                c,
                "Magic",
                "0xFA123456, which tells the player that it carries a movie.",
            )
        };
        let size = |c: &mut Cursor| number(c, "MovieSize", "The size of the movie.");
        let movie = |c: &mut Cursor| {
            c.field("Movie", "The SWF file that it plays.")
                .bytes(self.movie.len() as u64)
                .map(drop)
        };

        c.label(|| file.sizes());
        c.field("Player", "The stand-alone Flash Player.")
            .bytes(self.player_size() as u64)?;
        let fields: [&dyn Fn(&mut Cursor) -> Parse; 3] = match self.layout {
            Layout::Windows => [&movie, &magic, &size],
            Layout::Linux => [&size, &magic, &movie],
            Layout::Mac => [&movie, &size, &magic],
        };
        fields.iter().try_for_each(|field| field(c))?;
        if c.has(1)? {
            c.field(
                "Appended",
                "Bytes that were added later, such as a signing certificate.",
            )
            .rest()?;
        }
        Ok(())
    }
}
