//! Packers that Packlens names, but does not unpack.

mod packers;

use std::ops::Range;
use std::rc::Rc;

use packlens_cursor::{Cursor, Parse};
use packlens_format::stream::findings::PACKED_INSIDE;
use packlens_format::{Carved, Carver, Evidence, File, Format, Match, Packing, Probe, Verdict};

use self::packers::UnsupportedPacker;
use crate::{after_packed, bytes, long_at};

packlens_cursor::finding_kinds! {
    /// The findings about packers that are only named.
    UNSUPPORTED_FINDINGS {
        OTHER_PACKER = Note "other-packer" "The file is made by a packer that Packlens names, but does not unpack.";
    }
}

/// The first three bytes of each packer's data.
const MAGICS: [&[u8; 3]; 9] = [
    b"RNC", b"IMP", b"ATN", b"PP2", b"PP1", b"CrM", b"Crm", b"XPK", b"LZX",
];

/// The registry's row for all these packers.
pub static PROBE: Probe = Probe {
    name: "RNC, Imploder, PowerPacker, Crunch-Mania, XPK, LZX",
    about: "Shows the header, also inside other files, and does not unpack.",
    ids: || {
        vec![
            "rnc",
            "imploder",
            "powerpacker",
            "crunch-mania",
            "xpk",
            "lzx",
        ]
    },
    open: |file| {
        Some(Match::new(
            UnsupportedPacker::starting(file, true)?,
            [Evidence::Signature, Evidence::Lengths],
        ))
    },
    findings: UNSUPPORTED_FINDINGS,
    stream_carver: Some(|| Box::new(PackerCarver)),
    ..Probe::DEFAULT
};

impl Format for UnsupportedPacker {
    fn id(&self) -> &'static str {
        self.id
    }

    fn title(&self) -> String {
        self.title.clone()
    }

    fn description(&self, _: File) -> String {
        self.summary()
    }

    fn packing(&self, _: File) -> Packing {
        Packing {
            declared_size: self.unpacked_size.map(u64::from),
            ..Packing::default()
        }
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| bytes(file.size as i64));
        c.report(OTHER_PACKER, || {
            format!(
                "This is {}. Packlens shows its header, but does not unpack it.",
                self.title
            )
        });
        self.fields(c)?;
        after_packed(c)
    }
}

struct PackerCarver;

impl Carver for PackerCarver {
    fn next_candidate(&self, bytes: &[u8], mut offsets: Range<usize>) -> Option<usize> {
        offsets.find(|&offset| {
            bytes[offset..]
                .first_chunk()
                .is_some_and(|start| MAGICS.contains(&start))
        })
    }

    fn verify(&mut self, bytes: &[u8], offset: usize, effort: &mut usize) -> Verdict {
        let Some(packer) = UnsupportedPacker::starting(&bytes[offset..], false) else {
            // RNC and Imploder check a sum over all the bytes that they claim.
            let claimed = long_at(bytes, offset + 8).unwrap_or(0) as usize;
            *effort += if claimed < bytes.len() { claimed } else { 0 };
            return Verdict::Rejected;
        };
        Verdict::Found(Carved {
            bytes: offset..offset + packer.length,
            storage: None,
            about: packer.summary(),
            file_name: "data.bin",
            note: (PACKED_INSIDE, "packed data"),
            fields: Some(("OtherPacker", Rc::new(move |c| packer.fields(c)))),
        })
    }
}
