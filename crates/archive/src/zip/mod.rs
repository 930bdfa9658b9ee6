//! Zip archives, such as SWC libraries.

mod directory;
mod records;

use std::ops::Range;

use packlens_base::Count;
use packlens_cursor::{Cursor, Parse};
use packlens_format::{Evidence, File, Format, Match, Member, Probe};

use self::directory::MemberList;

packlens_cursor::finding_kinds! {
    /// The findings that are particular to zip.
    ZIP_FINDINGS {
        DIRECTORY_DAMAGED = Error "zip-directory" "An entry of a zip's directory cannot be read, leads to no member, or overlaps another.";
    }
}

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "Zip, SWC",
    about: "Opens each member that is stored or deflated.",
    ids: || vec!["zip"],
    open: |file| {
        Some(Match::new(
            Zip(directory::read(file)?),
            [Evidence::Signature, Evidence::Lengths],
        ))
    },
    findings: ZIP_FINDINGS,
    file_name: "archive.zip",
    hint: |file| {
        let hint =
            "It starts like a zip, but lacks the directory at the end, so it may be cut short";
        file.starts_with(b"PK\x03\x04").then(|| hint.to_owned())
    },
    ..Probe::DEFAULT
};

struct Zip(MemberList);

impl Format for Zip {
    fn id(&self) -> &'static str {
        "zip"
    }

    fn title(&self) -> String {
        "zip".to_owned()
    }

    fn description(&self, file: File) -> String {
        format!(
            "zip · {} · {}",
            Count(self.0.members.len(), "file"),
            file.sizes()
        )
    }

    fn members(&self) -> Vec<Member> {
        self.0.members.clone()
    }

    /// A program that unpacks the zip may come before its first member.
    fn unstructured(&self, _: File) -> Vec<Range<usize>> {
        self.0
            .members
            .first()
            .map(|first| 0..first.region.bytes.start)
            .into_iter()
            .collect()
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        let MemberList { members, faults } = &self.0;
        c.label(|| file.sizes());
        c.repeat(
            "Members",
            "The files in the zip.",
            members.len() as u32,
            |c, index| {
                let Member {
                    region,
                    name,
                    about,
                    ..
                } = &members[index as usize];
                c.group("Member", "One file.", |c| {
                    c.label(|| format!("{name} · {about}"));
                    let header_size = region.bytes.start as u64 - c.offset();
                    c.field(
                        "Header",
                        "Its local header, and whatever lies between that and the file before it.",
                    )
                    .bytes(header_size)?;
                    c.field("Data", "The file, as the zip stores it.")
                        .bytes(region.bytes.len() as u64)
                })
            },
        )?;
        c.field("Directory", "The central directory, which lists the files.")
            .rest()?;
        for (offset, message) in faults {
            c.report_at(*offset as u64, DIRECTORY_DAMAGED, || message.clone());
        }
        Ok(())
    }
}
