//! ADF: the image of a floppy disk, with AmigaDOS's file system (OFS or FFS) or with none.

mod blocks;
mod fields;
mod volume;

use std::ops::Range;

use packlens_cursor::{Cursor, Parse};
use packlens_format::{Evidence, File, Format, Match, Member, Probe};

use self::blocks::BLOCK_SIZE;
use self::volume::{Role, Volume};

packlens_cursor::finding_kinds! {
    /// The findings that are particular to disks.
    ADF_FINDINGS {
        BAD_BLOCK = Error "adf-block" "A disk's file system leads to a block that is missing, of the wrong type, or in a loop.";
    }
}

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "ADF",
    about: "Every block of an OFS or FFS disk as fields. Opens each file, and searches the rest for packed data.",
    ids: || vec!["adf"],
    open,
    hint,
    findings: ADF_FINDINGS,
    file_name: "disk.adf",
    ..Probe::DEFAULT
};

/// How many blocks a cylinder has at double density. High density has twice as many.
const CYLINDER: usize = 22;
/// These are never searched, or the disk would be found inside itself.
const BOOT_HEADER_SIZE: usize = 12;

fn open(image: &[u8]) -> Option<Match> {
    let fits = |cylinders: usize| {
        [1, 2]
            .map(|density| cylinders * density * CYLINDER * BLOCK_SIZE)
            .contains(&image.len())
    };
    let has_signature = has_signature(image);
    // Copiers may read up to four more cylinders.
    let has_size = fits(80) || has_signature && (81..=84).any(fits);
    if !has_signature && !has_size {
        return None;
    }
    let volume = Volume::read(image, has_signature);
    let evidence = [
        has_signature.then_some(Evidence::Signature),
        has_size.then_some(Evidence::Lengths),
        volume.has_sound_root.then_some(Evidence::Checksum),
    ];
    (has_size || volume.has_sound_root).then(|| Match::new(volume, evidence.into_iter().flatten()))
}

fn has_signature(image: &[u8]) -> bool {
    image.starts_with(b"DOS") && image.get(3).is_some_and(|&flags| flags < 8)
}

fn hint(image: &[u8]) -> Option<String> {
    let is_more_than_a_boot_block = has_signature(image) && image.len() > 2 * BLOCK_SIZE;
    let hint = "It starts like an Amiga disk, but has neither a disk's size nor its root block. It may be cut short";
    is_more_than_a_boot_block.then(|| hint.to_owned())
}

impl Format for Volume {
    fn id(&self) -> &'static str {
        "adf"
    }

    fn code(&self, file: File) -> Vec<packlens_protocol::Section> {
        // After the signature, the checksum and the root block's number.
        const START: usize = 12;
        let code = file
            .input
            .bytes
            .get(START..2 * BLOCK_SIZE)
            .unwrap_or_default();
        let last = code.iter().rposition(|&byte| byte != 0);
        Vec::from_iter(last.map(|last| packlens_protocol::Section {
            name: "the boot block".to_owned(),
            space: packlens_format::SpaceInfo::FILE.name.to_owned(),
            // The last instruction may end in a long of zeros.
            bytes: START as u64..(START + code.len().min((last | 1) + 5)) as u64,
        }))
    }

    fn title(&self) -> String {
        match &self.name {
            Some(name) => format!(
                "Amiga disk “{name}”, {}",
                if self.is_fast() { "FFS" } else { "OFS" }
            ),
            None => "Amiga disk without a file system".to_owned(),
        }
    }

    fn boot_area(&self) -> Option<Range<usize>> {
        Some(0..1024)
    }

    fn is_archive(&self) -> bool {
        self.name.is_some()
    }

    fn members(&self) -> Vec<Member> {
        self.files.clone()
    }

    fn unstructured(&self, file: File) -> Vec<Range<usize>> {
        self.may_hide_packed_data(file.size)
    }

    /// Games load their data from blocks that no file owns.
    fn may_hide_packed_data(&self, _: usize) -> Vec<Range<usize>> {
        let is_searched = |role| matches!(role, Role::Boot | Role::Unused);
        let mut ranges = Vec::new();
        let mut start = 0;
        for run in self
            .blocks
            .chunk_by(|a, b| is_searched(a.role) == is_searched(b.role))
        {
            let end = start + run.len() * BLOCK_SIZE;
            ranges.extend(is_searched(run[0].role).then_some(start.max(BOOT_HEADER_SIZE)..end));
            start = end;
        }
        ranges
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| file.sizes());
        fields::disk(c, self)?;
        for (offset, message) in &self.faults {
            c.report_at(*offset as u64, BAD_BLOCK, || message.clone());
        }
        Ok(())
    }
}
