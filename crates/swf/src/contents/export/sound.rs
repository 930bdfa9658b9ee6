//! Sounds: MP3 as it is, PCM, ADPCM and G.711 as WAV, and other codecs raw.

use std::borrow::Cow;

use crate::events::SoundFormat;
use packlens_base::Count;

use super::{AssetError, ExportResult, Exported, adpcm, g711};

/// PCM "in native order" is little-endian in every file that is left.
const NATIVE_PCM: u32 = 0;
const ADPCM: u32 = 1;
const MP3: u32 = 2;
const PCM: u32 = 3;
const A_LAW: u32 = 7;
const MU_LAW: u32 = 8;
/// A count of samples and a seek.
const MP3_BLOCK_HEADER: usize = 4;

pub(super) fn event<'a>(format: &SoundFormat, data: &'a [u8]) -> ExportResult<'a> {
    let channels = usize::from(format.channels);
    let declared = format.samples as usize;
    let (mut file, present) = match format.codec {
        ADPCM => {
            let mut samples = adpcm::decode(data, channels);
            // The bits that fill up the last byte would decode to a sample or two more.
            if samples.len().saturating_sub(4) <= declared.saturating_mul(channels) {
                samples.truncate(declared.saturating_mul(channels));
            }
            let present = samples.len() / channels;
            (wav(format, 16, samples)?, present)
        }
        NATIVE_PCM | PCM if format.is_wide => {
            (whole(format, data.into())?, data.len() / 2 / channels)
        }
        NATIVE_PCM | PCM | A_LAW | MU_LAW => (whole(format, data.into())?, data.len() / channels),
        _ => return whole(format, data.into()),
    };
    if present < declared {
        file.add_remark(format_args!(
            "Its data holds only {} of the {} that it declares.",
            Count(present, ""),
            Count(declared, "sample")
        ));
    }
    Ok(file)
}

pub(super) fn stream<'a>(
    format: &SoundFormat,
    blocks: impl Iterator<Item = &'a [u8]>,
) -> ExportResult<'static> {
    if format.codec == ADPCM {
        return wav(
            format,
            16,
            blocks.flat_map(|block| adpcm::decode(block, format.channels.into())),
        );
    }
    let header = if format.codec == MP3 {
        MP3_BLOCK_HEADER
    } else {
        0
    };
    whole(
        format,
        blocks
            .filter_map(|block| block.get(header..))
            .collect::<Vec<_>>()
            .concat()
            .into(),
    )
}

fn whole<'a>(format: &SoundFormat, data: Cow<'a, [u8]>) -> ExportResult<'a> {
    let frames =
        |size: usize| &data[..data.len() - data.len() % (size * usize::from(format.channels))];
    match format.codec {
        _ if data.is_empty() => Err(AssetError::Empty),
        MP3 => Ok(Exported::new(data, "mp3")),
        NATIVE_PCM | PCM if format.is_wide => wav(
            format,
            16,
            frames(2)
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| i16::from_le_bytes(bytes)),
        ),
        NATIVE_PCM | PCM => wav(
            format,
            8,
            frames(1).iter().map(|&byte| i16::from(byte) - 128),
        ),
        A_LAW => wav(format, 16, frames(1).iter().map(|&byte| g711::a_law(byte))),
        MU_LAW => wav(format, 16, frames(1).iter().map(|&byte| g711::mu_law(byte))),
        _ => {
            let channels = if format.channels == 1 {
                "mono"
            } else {
                "stereo"
            };
            let remark = format!(
                "It is not decoded: this is raw {} data, {channels} at {} Hz.",
                format.codec_name, format.rate
            );
            Ok(Exported::new(data, "raw").with_remark(remark))
        }
    }
}

fn wav(
    format: &SoundFormat,
    bits_per_sample: u16,
    samples: impl IntoIterator<Item = i16>,
) -> ExportResult<'static> {
    let file = packlens_media::wav(
        format.channels,
        format.rate as u32,
        bits_per_sample,
        samples,
    )?;
    Ok(Exported::new(file, "wav"))
}
