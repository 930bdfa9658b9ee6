//! ProTracker modules: 31 samples, and patterns of notes that play them.

mod patterns;

use std::ops::Range;

use packlens_cursor::{Count, Cursor, Item, Parse};
use packlens_format::table::Type::*;
use packlens_format::table::{self, Column, Values, latin1};
use packlens_format::{Contents, Evidence, File, Format, Match, Probe};
use packlens_protocol::contents::AssetKind;

use crate::assets::{self, Asset, Assets};

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "ProTracker module",
    about: "Header, patterns and samples as fields. Plays the samples, and saves them as WAV.",
    ids: || vec!["protracker"],
    open,
    file_name: "module.mod",
    ..Probe::DEFAULT
};

const TITLE_SIZE: usize = 20;
const SAMPLES: usize = 31;
const SAMPLE_SIZE: usize = 30;
const POSITIONS: Range<usize> = 952..1080;
const HEADER_SIZE: usize = POSITIONS.end + 4;
/// The rate at which a PAL Amiga plays the note C-2.
const RATE: u32 = 8287;

#[rustfmt::skip]
const SAMPLE: &[Column] = &[
    Column("Name", Text(22), "The sample's name. Musicians also write messages here."),
    Column("Length", Number(2), "Its length, in words."),
    Column("Finetune", Number(1), "Eighths of a semitone to add, from -8 to 7 in the lower half of the byte."),
    Column("Volume", Number(1), "From 0 to 64."),
    Column("RepeatStart", Number(2), "Where its loop starts, in words."),
    Column("RepeatLength", Number(2), "The length of its loop, in words. 1 is no loop."),
];

struct Module {
    title: String,
    channels: u32,
    patterns: u32,
    samples: Vec<Sample>,
    size: usize,
}

#[derive(Clone)]
struct Sample {
    /// From 1.
    number: usize,
    name: String,
    data: Range<usize>,
}

impl Sample {
    fn title(&self) -> String {
        format!("{} {}", self.number, self.name.trim())
    }
}

fn open(file: &[u8]) -> Option<Match> {
    let channels = match *file.get(POSITIONS.end..)?.first_chunk()? {
        [b'M', b'.', b'K', b'.'] | [b'M', b'!', b'K', b'!'] | [b'F', b'L', b'T', b'4'] => 4,
        [digit @ b'1'..=b'9', b'C', b'H', b'N'] => u32::from(digit - b'0'),
        _ => return None,
    };
    let patterns = u32::from(*file[POSITIONS].iter().max().filter(|&&last| last < 128)?) + 1;
    let mut end = HEADER_SIZE + (patterns * patterns::size(channels)) as usize;
    let mut samples = Vec::new();
    for index in 0..SAMPLES {
        let header = Values::of(&file[TITLE_SIZE + index * SAMPLE_SIZE..], SAMPLE)?;
        let data = end..end + 2 * header.size("Length");
        end = data.end;
        let name = latin1(header.bytes("Name"));
        samples.extend((!data.is_empty()).then_some(Sample {
            number: index + 1,
            name,
            data,
        }));
    }
    let title = latin1(&file[..TITLE_SIZE]);
    let evidence = [Evidence::Signature]
        .into_iter()
        .chain((end == file.len()).then_some(Evidence::Lengths));
    Some(Match::new(
        Module {
            title,
            channels,
            patterns,
            samples,
            size: file.len(),
        },
        evidence,
    ))
}

impl Module {
    fn sample_data(&self, c: &mut Cursor) -> Parse {
        c.list(
            "SampleData",
            "The sound of each sample that has any.",
            0,
            |c, index| {
                let Some(sample) = self.samples.get(*index) else {
                    return Ok(Item::None);
                };
                *index += 1;
                let size = sample.data.len();
                c.frame("Sample", "One sample's sound.", size as u64, |c| {
                    c.label(|| format!("{} · {}", sample.title(), Count(size, "byte")));
                    c.field("Data", "Signed levels of 8 bits.").rest().map(drop)
                })?;
                Ok(if sample.data.end > self.size {
                    Item::Last
                } else {
                    Item::More
                })
            },
        )
        .map(drop)
    }
}

impl Format for Module {
    fn id(&self) -> &'static str {
        "protracker"
    }

    fn has_editable_fields(&self) -> bool {
        true
    }

    fn title(&self) -> String {
        format!("ProTracker module “{}”", self.title.trim())
    }

    fn is_media(&self) -> bool {
        true
    }

    fn contents(&self) -> Option<Box<dyn Contents>> {
        let asset = |sample: &Sample| {
            let data = sample.data.clone();
            let export = move |file: File| {
                let levels = &file.input.bytes[data.start..data.end.min(file.size)];
                let cut = (levels.len() < data.len()).then(|| "It is cut short.".to_owned());
                assets::sound(1, RATE, levels.iter().copied(), Vec::from_iter(cut))
            };
            Asset {
                title: sample.title(),
                items: vec![
                    sample.data.start,
                    TITLE_SIZE + (sample.number - 1) * SAMPLE_SIZE,
                ],
                export: Box::new(export),
            }
        };
        let present = self
            .samples
            .iter()
            .filter(|sample| sample.data.start < self.size);
        Some(Assets::boxed(
            AssetKind::Sound,
            present.map(asset).collect(),
            0..POSITIONS.start,
        ))
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| file.sizes());
        table::read(
            c,
            &[Column(
                "Title",
                Text(TITLE_SIZE as u16),
                "The name of the song.",
            )],
        )?;
        c.repeat(
            "Samples",
            "The samples. Notes number them from 1.",
            SAMPLES as u32,
            |c, _| {
                c.group("Sample", "One sample's name, length and loop.", |c| {
                    let header = table::read(c, SAMPLE)?;
                    c.label(|| packlens_base::printable(&latin1(header.bytes("Name"))));
                    Ok(())
                })
            },
        )?;
        c.field("SongLength", "How many positions are played.")
            .u8()?;
        c.field(
            "Restart",
            "The position to go on from after the last. ProTracker writes 127.",
        )
        .u8()?;
        c.repeat(
            "Positions",
            "The patterns, in the order of playing.",
            POSITIONS.len() as u32,
            |c, _| c.field("Pattern", "The number of a pattern.").u8(),
        )?;
        table::read(
            c,
            &[Column(
                "Signature",
                Text(4),
                "Names the tracker, or the number of channels.",
            )],
        )?;
        patterns::read(c, self.patterns, self.channels)?;
        self.sample_data(c)?;
        if c.has(1)? {
            c.field("AfterEnd", "Bytes after the last sample.").rest()?;
        }
        Ok(())
    }
}
