//! Sounds that events start, and sound that streams with a timeline.

use std::fmt;

use packlens_cursor::{Count, Cursor, Parse};

use crate::context::Context;
use crate::events::{Event, SoundFormat, just_read};
use crate::records::{is_present, reserved};
use crate::shown::{name_in, one_of};

const MP3: u8 = 2;
const CODECS: &[(u8, &str)] = &[
    (0, "PCM, native order"),
    (1, "ADPCM"),
    (MP3, "MP3"),
    (3, "PCM"),
    (4, "Nellymoser 16 kHz"),
    (5, "Nellymoser 8 kHz"),
    (6, "Nellymoser"),
    (7, "G.711 A-law"),
    (8, "G.711 µ-law"),
    (10, "AAC"),
    (11, "Speex"),
];
const RATES: &[(u8, &str)] = &[(0, "5.5 kHz"), (1, "11 kHz"), (2, "22 kHz"), (3, "44 kHz")];
const SIZES: &[(u8, &str)] = &[(0, "8-bit"), (1, "16-bit")];
const CHANNELS: &[(u8, &str)] = &[(0, "mono"), (1, "stereo")];

#[derive(Clone, Copy)]
struct FormatFields {
    codec: u32,
    rate: u32,
    is_wide: bool,
    channels: u32,
}

impl FormatFields {
    /// The sample rate in kHz, if the codec has its own and ignores the rate field.
    fn fixed_rate(self) -> Option<u32> {
        match self.codec {
            4 | 11 => Some(16),
            5 | 7 | 8 => Some(8),
            _ => None,
        }
    }

    fn with(self, samples: u32) -> SoundFormat {
        let Self { codec, is_wide, .. } = self;
        let rate = match self.fixed_rate() {
            Some(kilohertz) => f64::from(kilohertz * 1000),
            None => 5512.5 * f64::from(1 << self.rate),
        };
        SoundFormat {
            codec,
            codec_name: name_in(CODECS, codec),
            rate,
            is_wide,
            channels: self.channels as u16 + 1,
            samples,
        }
    }
}

impl fmt::Display for FormatFields {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rate = match self.fixed_rate() {
            Some(kilohertz) => format!("{kilohertz} kHz"),
            None => name_in(RATES, self.rate).to_owned(),
        };
        write!(
            f,
            "{} · {rate} {}",
            name_in(CODECS, self.codec),
            name_in(CHANNELS, self.channels)
        )
    }
}

fn codec(c: &mut Cursor, name: &'static str) -> Parse<u32> {
    c.field(name, "How the sound is compressed.")
        .shown(one_of(CODECS))
        .ub(4)
}

fn format(
    c: &mut Cursor,
    codec: u32,
    [rate, size, channels]: [&'static str; 3],
) -> Parse<FormatFields> {
    let rate = c
        .field(
            rate,
            "Samples a second. G.711, Nellymoser and Speex may have rates of their own.",
        )
        .shown(one_of(RATES))
        .ub(2)?;
    let size = c
        .field(
            size,
            "The size of a sample. Compressed sound always decodes to 16 bits.",
        )
        .shown(one_of(SIZES))
        .ub(1)?;
    let channels = c
        .field(channels, "One channel, or two.")
        .shown(one_of(CHANNELS))
        .ub(1)?;
    Ok(FormatFields {
        codec,
        rate,
        is_wide: size == 1,
        channels,
    })
}

pub(super) fn define(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "SoundId")?;
    let codec = codec(c, "SoundFormat")?;
    let format = format(c, codec, ["SoundRate", "SoundSize", "SoundType"])?;
    let samples = c
        .field("SoundSampleCount", "How many samples each channel has.")
        .u32()?;
    movie.label(c, id, || {
        format!(
            "{:.2} s · {format}",
            f64::from(samples) / format.with(samples).rate
        )
    });
    if codec == MP3.into() {
        c.field(
            "SeekSamples",
            "How many samples at the start are the encoder's delay.",
        )
        .i16()?;
    }
    let data = c
        .field("SoundData", "The samples, as the codec stores them.")
        .rest()?;
    movie.emit(c, || Event::Sound(format.with(samples), just_read(c, data)));
    Ok(())
}

pub(super) fn start(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.refer(c, "SoundId", "The sound.")?;
    sound_info(c, "SoundInfo").map(|effect| movie.label(c, id, || effect))
}

pub(super) fn start_by_class(c: &mut Cursor, movie: Context) -> Parse {
    let class = movie.string(c, "SoundClassName", "The class of the sound.")?;
    sound_info(c, "SoundInfo").map(|effect| c.label(|| format!("{class} · {effect}")))
}

/// Returns whether it plays or stops the sound, as a word.
pub(super) fn sound_info(c: &mut Cursor, name: &'static str) -> Parse<&'static str> {
    c.group(name, "How the sound is played.", |c| {
        reserved(c, 2)?;
        let effect = if c
            .field("SyncStop", "The sound is stopped, not started.")
            .flag()?
        {
            "stop"
        } else {
            "play"
        };
        c.label(|| effect);
        c.field(
            "SyncNoMultiple",
            "It is not started if it is playing already.",
        )
        .flag()?;
        let has_envelope = c.field("HasEnvelope", "Volumes over time follow.").flag()?;
        let has_loops = c.field("HasLoops", "A count of loops follows.").flag()?;
        let has_out_point = c.field("HasOutPoint", "A last sample follows.").flag()?;
        if c.field("HasInPoint", "A first sample follows.").flag()? {
            c.field("InPoint", "The sample to start at, counted at 44 kHz.")
                .u32()?;
        }
        if has_out_point {
            c.field("OutPoint", "The sample to stop at, counted at 44 kHz.")
                .u32()?;
        }
        if has_loops {
            let loops = c.field("LoopCount", "How many times it plays.").u16()?;
            c.label(|| format!("{effect} {}", Count(loops, "time")));
        }
        if has_envelope {
            let count = c.field("EnvPoints", "How many points follow.").u8()?;
            c.repeat("EnvelopeRecords", "The volume over time.", count, |c, _| {
                envelope_point(c)
            })?;
        }
        Ok(effect)
    })
}

fn envelope_point(c: &mut Cursor) -> Parse {
    let percent = |level: i64| format!("{:.0}%", level as f64 / 327.68);
    c.group("SoundEnvelope", "The volume at one moment.", |c| {
        let sample = c.field("Pos44", "The sample, counted at 44 kHz.").u32()?;
        let left = c
            .field("LeftLevel", "The volume on the left, up to 32,768.")
            .shown(percent)
            .u16()?;
        let right = c
            .field("RightLevel", "The volume on the right, up to 32,768.")
            .shown(percent)
            .u16()?;
        c.label(|| {
            format!(
                "{} and {} at sample {}",
                percent(left.into()),
                percent(right.into()),
                Count(sample, "")
            )
        });
        Ok(())
    })
}

pub(super) fn stream_head(c: &mut Cursor, movie: Context) -> Parse {
    reserved(c, 4)?;
    format(
        c,
        0,
        [
            "PlaybackSoundRate",
            "PlaybackSoundSize",
            "PlaybackSoundType",
        ],
    )?;
    let codec = codec(c, "StreamSoundCompression")?;
    let format = format(
        c,
        codec,
        ["StreamSoundRate", "StreamSoundSize", "StreamSoundType"],
    )?;
    let samples = c
        .field(
            "StreamSoundSampleCount",
            "How many samples a frame has, on average.",
        )
        .u16()?;
    c.label(|| {
        if samples == 0 {
            "no sound".to_owned()
        } else {
            format.to_string()
        }
    });
    movie.emit(c, || Event::StreamHead(format.with(samples.into())));
    if codec == MP3.into() && is_present(c, "LatencySeek")? {
        c.field(
            "LatencySeek",
            "How many samples at the start are the encoder's delay.",
        )
        .i16()?;
    }
    Ok(())
}

pub(super) fn stream_block(c: &mut Cursor, movie: Context) -> Parse {
    let about = "This frame's samples, in the codec of SoundStreamHead. MP3 starts with a count and a seek of 2 bytes each.";
    let data = c.field("StreamSoundData", about).rest()?;
    c.label(|| Count(data.len(), "byte").to_string());
    movie.emit(c, || Event::StreamBlock(just_read(c, data)));
    Ok(())
}
