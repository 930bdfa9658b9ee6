//! Hunk files: AmigaDOS executables and objects. A file is a row of blocks, and several blocks make
//! one hunk.

mod blocks;
mod code;
mod contents;
mod linking;

use std::cell::RefCell;
use std::ops::Range;

use packlens_codec::Stream;
use packlens_cursor::{Count, Cursor, Mark, Parse};
use packlens_format::{
    Evidence, File, Format, Match, Member, Output, Packing, Probe, SpaceInfo, Tree,
};
use packlens_protocol::Section;
use packlens_protocol::file_summary::Cell;

use crate::bytekiller::Container;
use crate::long_at;

packlens_cursor::finding_kinds! {
    /// The findings that are particular to hunk files.
    HUNK_FINDINGS {
        SMALL_ALLOCATION = Warning "hunk-allocation" "A hunk holds or unpacks to more than the header allocates for it.";
        RELOCATION = Warning "hunk-relocation" "A relocation lies outside its hunk, or refers to a hunk that does not exist.";
    }
}

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "Amiga executables and objects",
    about: "Every block as fields. Packed hunks are unpacked.",
    ids: || vec!["hunk"],
    open: |file| {
        Some(Match::new(
            HunkFile::open(file)?,
            [Evidence::Signature, Evidence::Lengths],
        ))
    },
    findings: HUNK_FINDINGS,
    columns: &[SLACK],
    ..Probe::DEFAULT
};

const HEADER: u32 = 0x3F3;
const UNIT: u32 = 0x3E7;
const LIB: u32 = 0x3FA;
/// The heading for how many bytes of its allocation a packed hunk leaves free.
const SLACK: &str = "Slack";
/// Where each version of Bytekiller's self-extracting code has its classic container, in its first
/// hunk.
const SELF_EXTRACTOR_OFFSETS: [usize; 4] = [232, 198, 188, 236];

/// What a first reading has found, which the labels and checks of a second rely on.
#[derive(Default)]
struct HunkFile {
    is_executable: bool,
    /// From an executable's header, by hunk.
    allocations: Vec<Allocation>,
    /// The number that each of those hunks has. Overlays reuse numbers.
    numbers: Vec<u32>,
    hunks: Vec<Hunk>,
}

#[derive(Clone, Copy)]
struct Allocation {
    size: u64,
    memory: &'static str,
}

struct Hunk {
    /// What the file holds of it. Empty for BSS.
    body: Range<usize>,
    packed: Option<Container>,
    is_code: bool,
    links: code::Links,
}

#[derive(Clone, Copy)]
struct Context<'h> {
    file: &'h HunkFile,
    /// The stream of the first packed hunk.
    stream: Option<&'h Stream>,
    /// Set during the first reading.
    recording: Option<&'h RefCell<HunkFile>>,
    /// The memory bits of the current block's type.
    memory: u32,
    /// The current block's name.
    block: &'static str,
}

impl Context<'_> {
    /// During the first reading, changes what is known of the last hunk.
    fn link(self, change: impl FnOnce(&mut code::Links)) {
        if let Some(file) = self.recording
            && let Some(hunk) = file.borrow_mut().hunks.last_mut()
        {
            change(&mut hunk.links);
        }
    }
}

impl HunkFile {
    fn open(file: &[u8]) -> Option<Self> {
        let is_executable = match long_at(file, 0)? {
            HEADER => true,
            UNIT | LIB => false,
            _ => return None,
        };
        let blank = Self {
            is_executable,
            ..Self::default()
        };
        let recording = RefCell::default();
        Mark::from(file).read(|c| {
            blocks::blocks(
                c,
                Context {
                    file: &blank,
                    stream: None,
                    recording: Some(&recording),
                    memory: 0,
                    block: "",
                },
            )
        });
        let mut hunk_file = Self {
            is_executable,
            ..recording.into_inner()
        };
        for (number, hunk) in hunk_file.hunks.iter_mut().enumerate() {
            hunk.packed = Container::filling(file, hunk.body.clone())
                .map(|(container, _)| container)
                .or_else(|| (number == 0).then(|| self_extractor(file, &hunk.body))?);
        }
        let has_contents = !hunk_file.allocations.is_empty() || !hunk_file.hunks.is_empty();
        (has_contents || is_library(file)).then_some(hunk_file)
    }

    /// Each hunk that holds a packed stream, with its number. The first is the file's output, and
    /// the others are members.
    fn packed_hunks(&self) -> impl Iterator<Item = (usize, &Container)> {
        self.hunks
            .iter()
            .enumerate()
            .filter_map(|(number, hunk)| Some((number, hunk.packed.as_ref()?)))
    }

    /// The number by which relocations know the hunk with this `index`.
    fn number(&self, index: usize) -> usize {
        self.numbers
            .get(index)
            .map_or(index, |&number| number as usize)
    }

    /// How many bytes of a hunk's allocation its unpacked data leaves free. Code that unpacks
    /// itself goes elsewhere.
    fn slack(&self, number: usize) -> Option<i64> {
        let Hunk { body, packed, .. } = self.hunks.get(number)?;
        let packed = packed
            .as_ref()
            .filter(|packed| packed.extent().start == body.start && !packed.has_own_allocation())?;
        Some(self.allocations.get(number)?.size as i64 - i64::from(packed.size))
    }
}

impl Format for HunkFile {
    fn id(&self) -> &'static str {
        "hunk"
    }

    fn has_editable_fields(&self) -> bool {
        true
    }

    fn title(&self) -> String {
        format!(
            "hunk {}",
            if self.is_executable {
                "executable"
            } else {
                "object"
            }
        )
    }

    fn description(&self, file: File) -> String {
        let title = format!("{} · {}", self.title(), Count(self.hunks.len(), "hunk"));
        let Some((number, packed)) = self.packed_hunks().next() else {
            return format!("{title} · {}", file.sizes());
        };
        let memory = self.allocations.get(number).zip(self.slack(number));
        let memory = memory
            .map(|(allocation, slack)| format!(" · {} memory, slack {slack}", allocation.memory));
        format!(
            "{title} · {}{}",
            packed.summary(),
            memory.unwrap_or_default()
        )
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| Count(file.size, "byte").to_string());
        blocks::blocks(
            c,
            Context {
                file: self,
                stream: file.stream(),
                recording: None,
                memory: 0,
                block: "",
            },
        )
    }

    fn outputs(&self, _: usize) -> Vec<Output> {
        self.packed_hunks()
            .take(1)
            .filter_map(|(_, packed)| packed.stream())
            .map(Output::unpacked)
            .collect()
    }

    fn members(&self) -> Vec<Member> {
        self.packed_hunks()
            .skip(1)
            .map(|(_, packed)| Member::plain(packed.extent(), "data.bin", packed.summary()))
            .collect()
    }

    fn may_hide_packed_data(&self, size: usize) -> Vec<Range<usize>> {
        let known = || self.packed_hunks().map(|(_, packed)| packed.extent());
        let starts = [0].into_iter().chain(known().map(|extent| extent.end));
        let ends = known().map(|extent| extent.start).chain([size]);
        starts.zip(ends).map(|(start, end)| start..end).collect()
    }

    fn packing(&self, file: File) -> Packing {
        let first = self.packed_hunks().next();
        Packing {
            checksum_holds: first.and_then(|(_, packed)| packed.checksum_holds(file.input.bytes)),
            packed_size: first.map(|(_, packed)| packed.extent().len() as u64),
            ..Packing::default()
        }
    }

    fn columns(&self, _: File, _: Option<&mut dyn Tree>) -> Vec<(&'static str, Cell)> {
        let slack = self
            .packed_hunks()
            .next()
            .and_then(|(number, _)| self.slack(number));
        Vec::from_iter(slack.map(|slack| (SLACK, Cell::Integer(slack))))
    }

    fn sections(&self) -> Vec<Section> {
        let section = |(index, Hunk { body, .. }): (usize, &Hunk)| Section {
            name: format!("the body of hunk {}", self.number(index)),
            space: SpaceInfo::FILE.name.to_owned(),
            bytes: body.start as u64..body.end as u64,
        };
        self.hunks.iter().enumerate().map(section).collect()
    }

    fn code(&self, file: File) -> Vec<Section> {
        self.code_sections(file)
    }

    fn code_names(&self, file: File, number: usize) -> packlens_m68k::Names {
        self.names(file, number).unwrap_or_default()
    }

    fn expanded(&self) -> &'static [&'static str] {
        &["file/Blocks"]
    }
}

/// A link library has its hunks inside one block, which its index follows.
fn is_library(file: &[u8]) -> bool {
    let index = |longs: u32| long_at(file, (longs as usize).checked_mul(4)?.checked_add(8)?);
    long_at(file, 0) == Some(LIB) && long_at(file, 4).and_then(index) == Some(LIB + 1)
}

fn self_extractor(file: &[u8], body: &Range<usize>) -> Option<Container> {
    SELF_EXTRACTOR_OFFSETS
        .into_iter()
        .find_map(|offset| Container::classic_at(file, body.start + offset, body.end))
}
