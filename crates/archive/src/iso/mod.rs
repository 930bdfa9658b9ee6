//! ISO 9660, the file system of CDs, with the long names of Rock Ridge or Joliet.

mod fields;
mod record;
mod sectors;
mod volume;

use packlens_cursor::{Cursor, Parse};
use packlens_format::{Evidence, File, Format, Match, Member, Probe};

use self::sectors::Sectors;
use self::volume::Volume;

packlens_cursor::finding_kinds! {
    /// The findings that are particular to ISO 9660.
    ISO_FINDINGS {
        DIRECTORY_DAMAGED = Error "iso-directory" "A directory of a disc cannot be read, forms a loop, or lists data that the image lacks.";
    }
}

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "ISO 9660",
    about: "Directories as fields. Opens each file, also from sectors of 2,352 bytes, as CD32 discs are kept.",
    ids: || vec!["iso"],
    open: |image| open_start(image, image.len()),
    open_start,
    findings: ISO_FINDINGS,
    file_name: "disc.iso",
    ..Probe::DEFAULT
};

/// Mastering tools put the directories first, so a disc's files can be listed long before it is read.
fn open_start(start: &[u8], size: usize) -> Option<Match> {
    let volume = Volume::read(start, Sectors::of(start, size)?)?;
    Some(Match::new(volume, [Evidence::Signature, Evidence::Lengths]))
}

impl Format for Volume {
    fn id(&self) -> &'static str {
        "iso"
    }

    fn title(&self) -> String {
        let raw = if self.sectors.is_raw() {
            ", with raw sectors"
        } else {
            ""
        };
        format!("ISO 9660 disc “{}”{raw}", self.name)
    }

    fn boot_area(&self) -> Option<std::ops::Range<usize>> {
        Some(0..16 * 2048)
    }

    fn is_archive(&self) -> bool {
        true
    }

    fn members(&self) -> Vec<Member> {
        self.files.clone()
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| file.sizes());
        fields::areas(c, self)?;
        for (offset, message) in &self.faults {
            c.report_at(*offset as u64, DIRECTORY_DAMAGED, || message.clone());
        }
        Ok(())
    }

    fn expanded(&self) -> &'static [&'static str] {
        &["file/Areas"]
    }
}
