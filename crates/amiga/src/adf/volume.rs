//! Walking a disk's file system, to find its files and what each block is for.
//!
//! A block is claimed only once, so no loop can keep the walk going.

use packlens_codec::Extents;
use packlens_cursor::Count;
use packlens_cursor::limits::{MAX_EMBEDDED, MAX_PATH_BYTES};
use packlens_format::Member;
use packlens_format::table::{Column, Values};

use super::blocks::{self, *};

const FAST: u8 = 1;
const LONG_NAMES: u8 = 6;
/// Where the root lies on a disk of double and of high density.
const USUAL_ROOTS: [usize; 2] = [880, 1760];

#[derive(Default)]
pub(super) struct Volume {
    flags: u8,
    /// `None` without a file system.
    pub name: Option<String>,
    pub has_sound_root: bool,
    pub blocks: Vec<Block>,
    /// The paths of the files and directories.
    pub paths: Vec<String>,
    pub files: Vec<Member>,
    /// The offset of each pointer that cannot be followed, and the reason.
    pub faults: Vec<(usize, String)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    pub role: Role,
    /// The index of the path that it belongs to.
    pub owner: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Unused,
    Boot,
    Root,
    Bitmap,
    Directory,
    DirectoryCache,
    File,
    Link,
    Extension,
    Data,
}

/// A block's number, and the offset at which that is stored.
#[derive(Clone, Copy)]
struct Pointer {
    block: usize,
    offset: usize,
}

/// A block with its fields.
struct Header<'a> {
    number: usize,
    values: Values<'a>,
}

impl Header<'_> {
    fn offset(&self, name: &str) -> usize {
        self.number * BLOCK_SIZE + self.values.offset(name)
    }

    /// The pointers in a field, last first, with those that are 0.
    fn all_pointers(&self, name: &str) -> impl Iterator<Item = Pointer> {
        let start = self.offset(name);
        longs(self.values.bytes(name))
            .enumerate()
            .rev()
            .map(move |(index, block)| Pointer {
                block: block as usize,
                offset: start + 4 * index,
            })
    }

    fn pointers(&self, name: &str) -> impl Iterator<Item = Pointer> {
        self.all_pointers(name).filter(|pointer| pointer.block != 0)
    }
}

struct Walk<'a> {
    image: &'a [u8],
    layout: Vec<Column>,
    volume: Volume,
}

impl Volume {
    pub fn read(image: &[u8], has_signature: bool) -> Self {
        let mut volume = Self {
            flags: if has_signature { image[3] } else { 0 },
            blocks: vec![Block::default(); image.len() / BLOCK_SIZE],
            ..Self::default()
        };
        volume
            .blocks
            .iter_mut()
            .take(2)
            .for_each(|block| block.role = Role::Boot);
        let mut walk = Walk {
            image,
            layout: blocks::header(volume.has_long_names()),
            volume,
        };
        if let Some(root) = walk.find_root() {
            walk.tree(&root);
        }
        walk.volume.files.sort_by(|a, b| a.name.cmp(&b.name));
        walk.volume
    }

    /// Whether it is FFS, whose data blocks have no header.
    pub fn is_fast(&self) -> bool {
        self.flags & FAST != 0
    }

    pub fn has_long_names(&self) -> bool {
        self.flags >= LONG_NAMES
    }
}

impl<'a> Walk<'a> {
    fn bytes(&self, number: usize) -> Option<&'a [u8]> {
        self.image
            .as_chunks::<BLOCK_SIZE>()
            .0
            .get(number)
            .map(|block| &block[..])
    }

    fn header(&self, number: usize, layout: &[Column]) -> Option<Header<'a>> {
        let values = Values::of(self.bytes(number)?, layout)?;
        Some(Header { number, values })
    }

    fn find_root(&mut self) -> Option<Header<'a>> {
        let is_root = |root: &Header| {
            root.values.number("Type") == HEADER_TYPE && root.values.number("SecondaryType") == ROOT
        };
        let numbers = [self.volume.blocks.len() / 2]
            .into_iter()
            .chain(USUAL_ROOTS)
            .filter(|&number| number >= 2);
        let root = numbers
            .filter_map(|number| self.header(number, &blocks::root()))
            .find(is_root)?;
        self.volume.blocks[root.number].role = Role::Root;
        // The root lies in the middle.
        if self.volume.blocks.len() + 1 < 2 * root.number {
            let size = Count(2 * root.number * BLOCK_SIZE, "byte");
            let message = format!(
                "The image is cut short. By the place of its root block, the disk has {size}."
            );
            self.volume.faults.push((self.image.len() - 1, message));
        }
        self.volume.name = Some(blocks::name(&root.values));
        self.volume.has_sound_root = blocks::checksum(self.bytes(root.number)?, 0) == 0;
        Some(root)
    }

    fn add_fault(&mut self, pointer: Pointer, path: &str, fault: &str) {
        if self.volume.faults.len() < MAX_EMBEDDED {
            let message = format!(
                "“/{path}” leads to block {}, {fault}.",
                Count(pointer.block, "")
            );
            self.volume.faults.push((pointer.offset, message));
        }
    }

    /// Whether the block is there, has the type `expected`, and has no role yet. If not, that is a fault.
    fn check(&mut self, pointer: Pointer, path: &str, expected: Option<u32>) -> bool {
        let fault = match self
            .volume
            .blocks
            .get(pointer.block)
            .map(|block| block.role)
        {
            None => "which lies past the end of the image",
            Some(Role::Boot) => "which is a boot block",
            Some(Role::Unused)
                if expected.is_none()
                    || expected == crate::long_at(self.image, pointer.block * BLOCK_SIZE) =>
            {
                return true;
            }
            Some(Role::Unused) => "which has the wrong type",
            Some(_) => "which is in use already, as in a loop",
        };
        self.add_fault(pointer, path, fault);
        false
    }

    fn claim(&mut self, number: usize, role: Role, owner: Option<usize>) {
        self.volume.blocks[number] = Block { role, owner };
    }

    fn tree(&mut self, root: &Header<'a>) {
        // An invalid bitmap is rebuilt by the system, and may point anywhere.
        for pointer in root
            .pointers("Bitmaps")
            .filter(|_| root.values.number("BitmapFlag") != 0)
        {
            if self.check(pointer, "", None) {
                self.claim(pointer.block, Role::Bitmap, None);
            }
        }
        self.caches(root, "", None);
        let mut pending: Vec<_> = root
            .pointers("Table")
            .map(|pointer| (pointer, String::new()))
            .collect();
        while let Some((pointer, folder)) = pending.pop() {
            if !self.check(pointer, &folder, Some(HEADER_TYPE)) {
                continue;
            }
            let Some(entry) = self.header(pointer.block, &self.layout) else {
                continue;
            };
            let path = format!("{folder}{}", blocks::name(&entry.values).replace('/', "_"));
            let owner = Some(self.volume.paths.len());
            self.volume.paths.push(path.clone());
            self.claim(entry.number, Role::Link, owner);
            pending.extend(
                entry
                    .pointers("HashChain")
                    .map(|next| (next, folder.clone())),
            );
            match entry.values.number("SecondaryType") {
                _ if path.len() > MAX_PATH_BYTES => {
                    self.add_fault(pointer, &folder, "whose path is too long to follow");
                }
                DIRECTORY => {
                    self.claim(entry.number, Role::Directory, owner);
                    self.caches(&entry, &path, owner);
                    pending.extend(
                        entry
                            .pointers("Table")
                            .map(|pointer| (pointer, format!("{path}/"))),
                    );
                }
                FILE => self.file(entry, &path, owner),
                _ => {}
            }
        }
    }

    fn caches(&mut self, directory: &Header, path: &str, owner: Option<usize>) {
        let has_caches = matches!(self.volume.flags, 4 | 5);
        let mut next = directory
            .pointers("Extension")
            .next()
            .filter(|_| has_caches);
        while let Some(pointer) =
            next.filter(|&pointer| self.check(pointer, path, Some(CACHE_TYPE)))
        {
            self.claim(pointer.block, Role::DirectoryCache, owner);
            next = self
                .header(pointer.block, CACHE)
                .and_then(|cache| cache.pointers("NextCache").next());
        }
    }

    fn file(&mut self, header: Header<'a>, path: &str, owner: Option<usize>) {
        self.claim(header.number, Role::File, owner);
        let size = header.values.size("Size");
        let name = header.offset("Name");
        let size_offset = header.offset("Size");
        let skipped = if self.volume.is_fast() {
            0
        } else {
            OFS_HEADER_SIZE
        };
        let blocks = self.data_blocks(header, size.div_ceil(BLOCK_SIZE - skipped), path, owner);
        let runs = blocks
            .into_iter()
            .map(|block| block * BLOCK_SIZE + skipped..(block + 1) * BLOCK_SIZE);
        let extents = runs.collect::<Extents>().truncated(size);
        if extents.size() < size {
            let message = format!(
                "Only {} of the {} of “/{path}” are there.",
                Count(extents.size(), ""),
                Count(size, "byte")
            );
            self.volume.faults.push((size_offset, message));
        }
        self.volume.files.push(Member {
            extents: Some(extents),
            ..Member::plain(name..name + 1, path, Count(size, "byte").to_string())
        });
    }

    /// The first `count` data blocks of a file, up to one that the image lacks.
    fn data_blocks(
        &mut self,
        mut header: Header<'a>,
        count: usize,
        path: &str,
        owner: Option<usize>,
    ) -> Vec<usize> {
        let mut blocks = Vec::new();
        loop {
            for pointer in header.all_pointers("Table").take(count - blocks.len()) {
                // A block that two files claim is read for both, since either may be right.
                if pointer.block != 0 && self.check(pointer, path, None) {
                    self.claim(pointer.block, Role::Data, owner);
                } else if !(2..self.volume.blocks.len()).contains(&pointer.block) {
                    return blocks;
                }
                blocks.push(pointer.block);
            }
            let next = header
                .pointers("Extension")
                .next()
                .filter(|_| blocks.len() < count);
            let next = next.filter(|&next| self.check(next, path, Some(EXTENSION_TYPE)));
            let Some(extension) = next.and_then(|next| self.header(next.block, &self.layout))
            else {
                return blocks;
            };
            self.claim(extension.number, Role::Extension, owner);
            header = extension;
        }
    }
}
