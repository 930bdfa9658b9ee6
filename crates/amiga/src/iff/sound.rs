//! 8SVX: samples of 8 bits.

use std::fmt;
use std::ops::Range;

use packlens_cursor::Count;
use packlens_format::table::Values;

use super::Form;
use super::chunks::VHDR;
use crate::assets::{self, Exported};
use crate::long_at;

const STEREO: u32 = 6;
/// What each half of a compressed byte adds to the sample before.
const FIBONACCI: [i8; 16] = [-34, -21, -13, -8, -5, -3, -2, -1, 0, 1, 2, 3, 5, 8, 13, 21];

#[derive(Clone)]
pub(super) struct Sound {
    body: Range<usize>,
    rate: u32,
    channels: u16,
    octaves: u32,
    compression: u32,
}

impl Sound {
    pub fn of(form: Form) -> Option<Self> {
        let header = Values::of(form.data(b"VHDR")?, VHDR)?;
        let is_stereo = form.data(b"CHAN").and_then(|data| long_at(data, 0)) == Some(STEREO);
        Some(Self {
            body: form.chunk(b"BODY")?.data.clone(),
            rate: header.number("samplesPerSec"),
            channels: 1 + u16::from(is_stereo),
            octaves: header.number("ctOctave"),
            compression: header.number("sCompression"),
        })
    }

    pub fn export(&self, file: &[u8]) -> Exported {
        let body = &file[self.body.clone()];
        let size = body.len() / usize::from(self.channels);
        if size == 0 || self.rate == 0 {
            return Err("it has no samples, or no rate".into());
        }
        // One channel is stored after the other.
        let stored = body.chunks_exact(size).take(self.channels.into());
        let channels: Vec<_> = match self.compression {
            0 => stored.map(<[u8]>::to_vec).collect(),
            1 => stored.map(from_deltas).collect(),
            _ => return Err("Packlens lacks its compression".into()),
        };
        let samples = (0..channels[0].len())
            .flat_map(|index| channels.iter().map(move |channel| channel[index]));
        let octaves =
            (self.octaves > 1).then(|| format!("Its {} octaves follow each other.", self.octaves));
        assets::sound(self.channels, self.rate, samples, Vec::from_iter(octaves))
    }
}

/// A byte of padding and a first level come before the differences.
fn from_deltas(stored: &[u8]) -> Vec<u8> {
    let [_, first, deltas @ ..] = stored else {
        return Vec::new();
    };
    let mut level = *first;
    let halves = deltas.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    halves
        .map(|half| {
            level = level.wrapping_add_signed(FIBONACCI[usize::from(half)]);
            level
        })
        .collect()
}

impl fmt::Display for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} Hz, {}",
            Count(self.rate, ""),
            ["mono", "stereo"][usize::from(self.channels) - 1]
        )
    }
}
