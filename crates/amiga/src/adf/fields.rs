//! The fields of a disk: its boot block, and then each block by its number.

use packlens_cursor::{Cursor, Item, Parse};
use packlens_format::table::{self, Column, Values};

use super::blocks::{self, BITMAP, BLOCK_SIZE, BOOT, CACHE, OFS_DATA};
use super::volume::{Block, Role, Volume};

pub(super) fn disk(c: &mut Cursor, volume: &Volume) -> Parse {
    let header = blocks::header(volume.has_long_names());
    c.mixed_list(
        "Blocks",
        "The disk's blocks of 512 bytes, by their numbers.",
        (),
        |c, number, ()| {
            let Some(&Block { role, owner }) = volume.blocks.get(number as usize) else {
                return Ok(Item::None);
            };
            let (name, about) = describe(role);
            c.group(name, about, |c| {
                let bytes = &c.data()[number as usize * BLOCK_SIZE..];
                c.label(|| match (role, owner) {
                    (_, Some(owner)) => volume.paths[owner].clone(),
                    (Role::Root, _) => volume.name.clone().unwrap_or_default(),
                    (Role::Boot, _)
                        if number == 0 && blocks::is_bootable(&bytes[..2 * BLOCK_SIZE]) =>
                    {
                        "bootable".to_owned()
                    }
                    (Role::Unused, _) if bytes[..BLOCK_SIZE].iter().all(|&byte| byte == 0) => {
                        "zeros".to_owned()
                    }
                    _ => String::new(),
                });
                c.within(BLOCK_SIZE as u64, |c| {
                    match role {
                        Role::Boot if number == 0 => _ = table::read(c, BOOT)?,
                        Role::Root => checked(c, &blocks::root())?,
                        Role::Bitmap => checked(c, BITMAP)?,
                        Role::DirectoryCache => checked(c, CACHE)?,
                        Role::Directory | Role::File | Role::Link | Role::Extension => {
                            checked(c, &header)?;
                        }
                        Role::Data if !volume.is_fast() => checked(c, OFS_DATA)?,
                        Role::Boot | Role::Data | Role::Unused => {}
                    }
                    match role {
                        Role::Boot => c
                            .field("Code", "The 68000 code that boots the disk.")
                            .rest()
                            .map(drop),
                        Role::Data | Role::Unused => c.field("Data", about).rest().map(drop),
                        _ => Ok(()),
                    }
                })
            })?;
            Ok(Item::More)
        },
    )?;
    if c.has(1)? {
        c.field("AfterBlocks", "Bytes that make no whole block.")
            .rest()?;
    }
    Ok(())
}

fn describe(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Boot => ("Boot", "One of the two blocks that the system starts from."),
        Role::Root => ("Root", "The disk's name, and its top directory."),
        Role::Bitmap => ("Bitmap", "Says which blocks are free."),
        Role::Directory => ("Directory", "A directory's name, and its entries."),
        Role::DirectoryCache => (
            "DirectoryCache",
            "A copy of a directory's entries, for quick listing.",
        ),
        Role::File => (
            "FileHeader",
            "A file's name and size, and its first 72 data blocks.",
        ),
        Role::Link => ("Link", "Another name for a file or a directory."),
        Role::Extension => ("Extension", "Up to 72 more data blocks of a file."),
        Role::Data => ("FileData", "Bytes of a file."),
        Role::Unused => (
            "Unused",
            "No file owns this block. Games with a loader of their own keep their data here.",
        ),
    }
}

/// Reads the fields of a block that has a checksum.
fn checked(c: &mut Cursor, layout: &[Column]) -> Parse {
    let block = c.mark().rest();
    let computed = |name: &str| {
        Some(blocks::checksum(
            block,
            Values::of(block, layout)?.number(name),
        ))
    };
    table::read_checked(c, layout, &computed).map(drop)
}
