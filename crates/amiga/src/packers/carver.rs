//! Finding the packers' data anywhere in a file.

use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use packlens_cursor::Parser;
use packlens_format::stream::findings::PACKED_INSIDE;
use packlens_format::{Carved, Carver, Storage, Verdict};

use super::recognition::recognize;
use super::{Bounds, PACKERS, powerpacker};

/// Whether some magic number starts with a pair of bytes. This lets most offsets cost one lookup.
static STARTS_A_MAGIC: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut table = vec![false; 1 << 16];
    for &[first, second, ..] in magics().chain(powerpacker::TELLING_WIDTHS) {
        table[usize::from(u16::from_le_bytes([first, second]))] = true;
    }
    table
});

fn magics() -> impl Iterator<Item = &'static [u8; 4]> {
    PACKERS.iter().flat_map(|packer| packer.magics).copied()
}

pub(super) struct PackerCarver;

impl Carver for PackerCarver {
    fn next_candidate(&self, bytes: &[u8], offsets: Range<usize>) -> Option<usize> {
        let table: &[bool; 1 << 16] = STARTS_A_MAGIC.first_chunk()?;
        // PowerPacker's widths give away its start, which lies a long before them.
        let longs = bytes[offsets.start..]
            .array_windows::<4>()
            .take(offsets.len() + 4);
        let hits = longs
            .zip(offsets.start..)
            .filter(|(long, _)| table[usize::from(u16::from_le_bytes([long[0], long[1]]))]);
        let mut starts = hits.filter_map(|(long, offset)| {
            if powerpacker::TELLING_WIDTHS.contains(long) {
                offset
                    .checked_sub(4)
                    .filter(|start| start.is_multiple_of(2))
            } else {
                magics().any(|magic| magic == long).then_some(offset)
            }
        });
        starts.find(|start| offsets.contains(start))
    }

    fn verify(&mut self, bytes: &[u8], offset: usize, effort: &mut usize) -> Verdict {
        let Some((packed, _)) = recognize(&bytes[offset..], Bounds::Inside, effort) else {
            return Verdict::Rejected;
        };
        let first_magics = ["RNC", "IMP!", "ATN!", "PP", "CrM", "Crm"];
        let was_first = first_magics
            .iter()
            .any(|magic| bytes[offset..].starts_with(magic.as_bytes()));
        Verdict::Found(Carved {
            storage: packed.codec.is_ok().then_some(Storage::Plain),
            is_listed_last: !was_first || packed.name.contains("old"),
            ..carved(
                offset..offset + packed.length,
                packed.summary(),
                Rc::new(move |c| packed.fields(c, None, &|_| None)),
            )
        })
    }
}

/// Packed data in these `bytes`, which can be opened as a file of its own.
pub(crate) fn carved(bytes: Range<usize>, about: String, fields: Rc<Parser<'static>>) -> Carved {
    Carved {
        bytes,
        storage: Some(Storage::Plain),
        about,
        file_name: "data.bin",
        note: (PACKED_INSIDE, "packed data"),
        fields: Some(("OtherPacker", fields)),
        is_listed_last: false,
    }
}
