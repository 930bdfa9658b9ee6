//! Zip archives, such as SWC libraries.

mod directory;
mod records;
mod recovery;

use std::ops::Range;

use packlens_base::Count;
use packlens_base::limits::MAX_EMBEDDED;
use packlens_cursor::{Cursor, Item, Parse};
use packlens_format::stream::deflate;
use packlens_format::{Evidence, File, Format, Match, Member, Probe, Storage};

use self::directory::{MemberList, ZipMember};
use self::records::{END_SIGNATURE, ENTRY_SIGNATURE};

packlens_cursor::finding_kinds! {
    /// The findings that are particular to zip.
    ZIP_FINDINGS {
        DIRECTORY_DAMAGED = Error "zip-directory" "A zip's directory is missing, or an entry of it cannot be read, leads to no member, or overlaps another.";
    }
}

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "Zip, SWC",
    about: "Headers as fields. Opens each member that is stored or deflated, even if the directory is lost.",
    ids: || vec!["zip"],
    open,
    findings: ZIP_FINDINGS,
    file_name: "archive.zip",
    ..Probe::DEFAULT
};

struct Zip(MemberList);

fn open(file: &[u8]) -> Option<Match> {
    match directory::read(file) {
        Some(list) => Some(Match::new(
            Zip(list),
            [Evidence::Signature, Evidence::Lengths],
        )),
        None => Some(Match::new(
            Zip(recovery::read(file)?),
            [Evidence::Signature],
        )),
    }
}

impl Format for Zip {
    fn id(&self) -> &'static str {
        "zip"
    }

    fn title(&self) -> String {
        "zip".to_owned()
    }

    fn description(&self, file: File) -> String {
        let count = self.0.members.len();
        let over = if count > MAX_EMBEDDED { "over " } else { "" };
        format!(
            "zip · {over}{} · {}",
            Count(count.min(MAX_EMBEDDED), "file"),
            file.sizes()
        )
    }

    fn is_archive(&self) -> bool {
        true
    }

    fn members(&self) -> Vec<Member> {
        self.0
            .members
            .iter()
            .map(|member| member.file.clone())
            .collect()
    }

    /// A program that unpacks the zip may come before its first member.
    fn unstructured(&self, _: File) -> Vec<Range<usize>> {
        self.0
            .members
            .first()
            .map(|first| 0..first.header_offset as usize)
            .into_iter()
            .collect()
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        let MemberList {
            members,
            start,
            faults,
        } = &self.0;
        c.label(|| file.sizes());
        c.repeat(
            "Members",
            "The files in the zip.",
            members.len() as u32,
            |c, index| {
                c.group("Member", "One file.", |c| {
                    member(c, file, &members[index as usize])
                })
            },
        )?;
        if c.has(1)? {
            c.field("Directory", "The central directory, which lists the files.")
                .rest()?;
        }
        let about = "The directory's bytes again, as fields.";
        c.overlay(
            "CentralDirectory",
            about,
            || start.map(|start| start as u64),
            central_directory,
        )?;
        for (offset, message) in faults {
            c.report_at(*offset as u64, DIRECTORY_DAMAGED, || message.clone());
        }
        Ok(())
    }
}

fn member(c: &mut Cursor, file: File, member: &ZipMember) -> Parse {
    let Member {
        region,
        name,
        about,
        storage,
        ..
    } = &member.file;
    let data_offset = region.bytes.start as u64;
    c.label(|| format!("{name} · {about}"));

    let header_size = data_offset - c.offset();
    c.field(
        "Header",
        "Its local header, and whatever lies between that and the file before it.",
    )
    .bytes(header_size)?;
    let about = "The header's bytes again, as fields.";
    c.overlay(
        "LocalHeader",
        about,
        || Some(member.header_offset),
        |c| records::local_header(c).map(drop),
    )?;

    c.field("Data", "The file, as the zip stores it.")
        .bytes(region.bytes.len() as u64)?;
    if let Storage::Compressed(_) = storage {
        deflate::overlay(c, data_offset, file.slice(region), &member.blocks)?;
    }
    Ok(())
}

fn central_directory(c: &mut Cursor) -> Parse {
    let is_next = |c: &Cursor, signature: &[u8]| c.mark().rest().starts_with(signature);
    c.list("Entries", "One for each file and folder.", (), |c, ()| {
        if !is_next(c, ENTRY_SIGNATURE) {
            return Ok(Item::None);
        }
        c.group(
            "Entry",
            "A file's attributes, and where its local header is.",
            |c| {
                let entry = records::directory_entry(c)?;
                c.label(|| entry.name.as_str());
                Ok(Item::More)
            },
        )
    })?;
    if is_next(c, END_SIGNATURE) {
        c.group("End", "Says where the directory is.", records::end_record)?;
    }
    Ok(())
}
