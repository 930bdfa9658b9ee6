//! Hunk files: AmigaDOS executables and objects. A file is a row of blocks, and several blocks make one hunk.

mod blocks;
mod contents;
mod linking;

use std::cell::RefCell;
use std::ops::Range;

use packlens_cursor::{Count, Cursor, Mark, Parse};

use crate::long_at;
use crate::packed::layouts::CLASSIC;
use crate::packed::{Packed, Unpacking};

const HEADER: u32 = 0x3F3;
const UNIT: u32 = 0x3E7;
/// Where each version of Bytekiller's self-extracting code has its classic container, in its first hunk.
const SELF_EXTRACTOR_OFFSETS: [usize; 4] = [232, 198, 188, 236];

/// What a first reading has found, which the labels and checks of a second rely on.
#[derive(Default)]
pub(crate) struct HunkFile {
    pub is_executable: bool,
    /// From an executable's header, by hunk.
    pub allocations: Vec<Allocation>,
    pub hunks: Vec<Hunk>,
}

#[derive(Clone, Copy)]
pub(crate) struct Allocation {
    pub size: u64,
    pub memory: &'static str,
}

pub(crate) struct Hunk {
    /// What the file holds of it. Empty for BSS.
    pub body: Range<usize>,
    pub packed: Option<Packed>,
}

#[derive(Clone, Copy)]
struct Context<'h> {
    file: &'h HunkFile,
    unpacking: Option<&'h Unpacking>,
    /// Set during the first reading.
    recording: Option<&'h RefCell<HunkFile>>,
}

impl HunkFile {
    pub fn open(file: &[u8]) -> Option<Self> {
        let is_executable = match long_at(file, 0)? {
            HEADER => true,
            UNIT => false,
            _ => return None,
        };
        let (blank, recording) = (Self { is_executable, ..Self::default() }, RefCell::default());
        Mark::from(file)
            .read(|c| blocks::blocks(c, Context { file: &blank, unpacking: None, recording: Some(&recording) }));
        let mut hunk_file = Self { is_executable, ..recording.into_inner() };
        for (number, hunk) in hunk_file.hunks.iter_mut().enumerate() {
            hunk.packed = Packed::filling(file, hunk.body.clone())
                .or_else(|| self_extractor(file, &hunk.body).filter(|_| number == 0));
        }
        (!hunk_file.allocations.is_empty() || !hunk_file.hunks.is_empty()).then_some(hunk_file)
    }

    /// The first hunk that holds a packed stream, and its number.
    pub fn packed(&self) -> Option<(usize, &Packed)> {
        self.hunks.iter().enumerate().find_map(|(number, hunk)| Some((number, hunk.packed.as_ref()?)))
    }

    /// How many bytes of a hunk's allocation its unpacked data leaves free. Code that unpacks itself goes elsewhere.
    pub fn slack(&self, number: usize) -> Option<i64> {
        let Hunk { body, packed } = self.hunks.get(number)?;
        let packed = packed.as_ref().filter(|packed| packed.extent().start == body.start)?;
        Some(self.allocations.get(number)?.size as i64 - i64::from(packed.size))
    }

    pub fn gist(&self) -> String {
        format!(
            "hunk {} · {}",
            if self.is_executable { "executable" } else { "object" },
            Count(self.hunks.len(), "hunk")
        )
    }

    pub fn describe(&self, c: &mut Cursor, unpacking: Option<&Unpacking>) -> Parse {
        blocks::blocks(c, Context { file: self, unpacking, recording: None })
    }
}

fn self_extractor(file: &[u8], body: &Range<usize>) -> Option<Packed> {
    SELF_EXTRACTOR_OFFSETS.into_iter().find_map(|offset| {
        let start = body.start + offset;
        let end = (start + 12).checked_add(long_at(file, start)? as usize).filter(|&end| end <= body.end)?;
        Packed::shaped(&CLASSIC, file, start..end).and_then(|_| Packed::filling(file, start..end))
    })
}
