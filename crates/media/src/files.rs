//! Writing PNG and WAV files.

use std::io::Cursor;

pub use hound::Error as WavError;
use hound::{SampleFormat, WavSpec, WavWriter};
pub use png::EncodingError as PngError;

/// A PNG file of these pixels, whose colours are not multiplied by their alpha.
pub fn png(rgba: &[[u8; 4]], width: u32, height: u32) -> Result<Vec<u8>, PngError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder
        .write_header()?
        .write_image_data(rgba.as_flattened())?;
    Ok(file)
}

/// A WAV file of signed `samples`, in which the channels take turns.
pub fn wav(
    channels: u16,
    sample_rate: u32,
    bits_per_sample: u16,
    samples: impl IntoIterator<Item = i16>,
) -> Result<Vec<u8>, WavError> {
    let spec = WavSpec {
        channels,
        sample_rate,
        bits_per_sample,
        sample_format: SampleFormat::Int,
    };
    let mut file = Vec::new();
    let mut writer = WavWriter::new(Cursor::new(&mut file), spec)?;
    for sample in samples {
        writer.write_sample(sample)?;
    }
    writer.finalize()?;
    Ok(file)
}
