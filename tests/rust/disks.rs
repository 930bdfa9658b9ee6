//! Disks and archives. xdftool, xorriso, jlha and the amiga-lzx crate have made the samples from the
//! same four files.

use std::collections::BTreeMap;

use packlens_explorer::{Document, Goal};
use packlens_protocol::{Located, Target};

use crate::packers::TEXT;
use crate::support::{
    analyzed, assert_tiles, codes, found, gzip, read, rows, sample, unpacked_tree,
};

fn files() -> BTreeMap<String, Vec<u8>> {
    let files = [
        ("/Read me", 1),
        ("/empty", 0),
        ("/long.txt", 230),
        ("/s/text.pp", 1),
    ];
    files
        .map(|(name, times)| (name.to_owned(), TEXT.repeat(times)))
        .into()
}

/// An image as a CD drive reads it, in mode 1 or 2.
fn raw(image: &[u8], mode: u8) -> Vec<u8> {
    let header = [
        &[0][..],
        &[0xFF; 10],
        &[0, 0, 2, 0, mode],
        &vec![0; 8 * usize::from(mode - 1)],
    ]
    .concat();
    let sector = |data| [&header[..], data, &vec![0xEC; 304 - header.len()]].concat();
    image.chunks(2048).flat_map(sector).collect()
}

fn images() -> Vec<Vec<u8>> {
    let disc = sample("archive/src/iso", "disc.iso");
    let mut images = vec![
        raw(&disc, 1),
        raw(&disc, 2),
        disc,
        sample("amiga/src/lzx", "files.lzx"),
    ];
    images.extend(["ofs.hdf", "ffs.hdf"].map(|name| sample("amiga/src/adf", name)));
    images.extend([0, 1, 2].map(|level| sample("archive/src/lha", &format!("level-{level}.lha"))));
    images
}

#[test]
fn each_gives_back_its_files_with_their_names() {
    for image in images() {
        let mut document = read(image.clone());
        let format = document.format();
        assert_eq!(codes(&mut document), [""; 0], "{format}");
        assert_tiles(&mut document, format);
        assert!(unpacked_tree(&image) == files(), "{format}");
    }
}

#[test]
fn a_table_goes_down_through_wrappers_and_each_row_opens_its_file() {
    let file = gzip(6, &sample("amiga/src/adf", "ofs.hdf"));
    let rows = rows(&file);
    let listed: Vec<_> = rows
        .iter()
        .map(|row| format!("{} {}", row.file, row.format))
        .collect();
    let expected = [
        "f gzip",
        "f-files/Read me unknown",
        "f-files/empty unknown",
        "f-files/long.txt unknown",
        "f-files/s/text.pp powerpacker",
    ];
    assert_eq!(listed, expected);
    assert!(rows.iter().all(|row| row.worst.is_none()));
    let located = analyzed(&file).locate(&Target::File(rows[4].inside.clone().unwrap()), false);
    assert!(matches!(located, Located::Inside { rest, .. } if rest.ends_with("FileHeader/Name")));
}

/// An earlier release took a disc for unknown data, and listed the streams that it found there.
#[test]
fn a_link_to_a_stream_that_was_found_in_a_disc_still_opens() {
    let mut disc = read(sample("archive/src/iso", "disc.iso"));
    let (member, _, rest) = disc
        .open_embedded("file/Found/0/Reading/Signature")
        .unwrap();
    assert_eq!((member.format(), &*rest), ("powerpacker", "file/Signature"));
    assert!(disc.open_embedded("file/Found/1/Reading").is_none());
}

#[test]
fn a_byte_leads_to_the_file_that_owns_it() {
    for image in images().into_iter().filter(|image| image.len() > 40_000) {
        let offset = image.windows(4).position(|magic| magic == b"PP20").unwrap() as u64 + 50;
        let mut session = analyzed(&image);
        let field = found(
            &mut session,
            &Target::Byte {
                space: "file".to_owned(),
                offset,
            },
        );
        let owners = session.document().related(&field.node.path).embedded;
        assert_eq!(
            owners.iter().map(|file| &file.title).collect::<Vec<_>>(),
            ["s/text.pp"]
        );
    }
}

/// A disk on which a file is the next in its own hash chain.
pub fn disk_with_a_loop() -> Vec<u8> {
    let mut disk = sample("amiga/src/adf", "ffs.hdf");
    let block = disk
        .windows(6)
        .position(|name| name == b"\x05empty")
        .unwrap()
        / 512;
    disk[512 * block + 496..][..4].copy_from_slice(&(block as u32).to_be_bytes());
    disk
}

#[test]
fn a_loop_is_a_finding_and_the_rest_is_still_read() {
    let disk = disk_with_a_loop();
    assert_eq!(
        codes(&mut read(disk.clone())),
        ["checksum-wrong", "adf-block"]
    );
    assert!(unpacked_tree(&disk) == files());

    let mut disc = sample("archive/src/iso", "disc.iso");
    let root = u32::from_le_bytes(*disc[16 * 2048 + 158..].first_chunk().unwrap());
    let records = &mut disc[2048 * root as usize..];
    let name = records
        .windows(2)
        .position(|name| name == b"\x01S")
        .unwrap();
    records[name - 30..][..4].copy_from_slice(&root.to_le_bytes());
    assert_eq!(codes(&mut read(disc.clone())), ["iso-directory"]);
    assert_eq!(unpacked_tree(&disc).len(), 3);
}

#[test]
fn a_disk_without_a_file_system_is_searched() {
    let packed = sample("amiga/src/packers", "text.rnc");
    let mut disk = vec![0; 901_120];
    disk[0x1600..][..packed.len()].copy_from_slice(&packed);
    assert_eq!(read(disk.clone()).format(), "adf");
    assert_eq!(
        unpacked_tree(&disk),
        [("-files/1600-data.bin".to_owned(), TEXT.to_vec())].into()
    );
}

#[test]
fn a_member_that_fails_its_checksum_is_kept_and_reported() {
    let mut archive = sample("archive/src/lha", "level-2.lha");
    archive[21] ^= 1;
    assert_eq!(codes(&mut read(archive.clone())), ["member-damaged"]);
    assert!(unpacked_tree(&archive) == files());
}

#[test]
fn an_image_that_has_lost_only_unused_space_is_still_cut_short() {
    let mut disc = sample("archive/src/iso", "disc.iso");
    // SectorCount, in the primary volume descriptor.
    disc[0x8050] += 1;
    let findings = read(disc).findings();
    assert!(
        findings[0].places[0]
            .message
            .starts_with("The image is cut short")
    );
}

#[test]
fn half_of_a_large_disk_is_no_disk_of_its_own() {
    let mut disk = vec![0; 2 * 901_120];
    disk[..4].copy_from_slice(b"DOS\x01");
    disk[901_120 + 3] = 2;
    disk[901_120 + 511] = 1;
    assert!(unpacked_tree(&disk).is_empty());
}

#[test]
fn a_disc_lists_its_files_before_their_data_has_arrived() {
    let disc = sample("archive/src/iso", "disc.iso");
    let data = disc
        .windows(20)
        .position(|bytes| bytes == &TEXT[..20])
        .unwrap();
    let mut document = Document::with_size(disc.len() as u64);
    document.feed(data, |start| start.copy_from_slice(&disc[..data]));
    let early = document.reach(Goal::Analyzed).files(0..9).items;
    assert_eq!(early.len(), files().len());

    document.feed(disc.len() - data, |rest| {
        rest.copy_from_slice(&disc[data..]);
    });
    assert_eq!(document.reach(Goal::Analyzed).files(0..9).items, early);
    assert_eq!(codes(&mut document), [""; 0]);
}
