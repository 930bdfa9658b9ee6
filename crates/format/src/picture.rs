//! Saving a picture.

use packlens_base::Count;
use packlens_base::limits::MAX_PIXELS;
use packlens_media::Raster;

use crate::{ExportError, ExportedFile};

/// The pixels of `raster` in `data`, as a PNG file. Rows that the data lacks are transparent.
pub fn export_picture(raster: &Raster, data: &[u8]) -> Result<ExportedFile<'static>, ExportError> {
    let (width, height) = (raster.layout.width, raster.layout.height);
    if u64::from(width) * u64::from(height) > MAX_PIXELS as u64 {
        return Err(ExportError {
            reason: format!(
                "it has {width} × {height} pixels, which is more than the limit of 8,192 × 8,192"
            ),
            is_past_limit: true,
        });
    }
    let is_whole = |&y: &u32| {
        raster
            .offsets(width.saturating_sub(1), y)
            .all(|offset| offset < data.len() as u64)
    };
    let whole_rows = (0..height).take_while(is_whole).count();
    if width == 0 || whole_rows == 0 {
        return Err("it has not one whole row of pixels".into());
    }
    // The file's size must not depend on a header that its data does not bear out.
    let drawn = height.min(whole_rows as u32 * 16);
    let rgba: Vec<_> = (0..drawn).flat_map(|y| raster.row(data, y)).collect();
    let png = packlens_media::png(&rgba, width, drawn)
        .map_err(|error| ExportError::from(&*error.to_string()))?;
    let cut = (whole_rows < height as usize).then(|| {
        format!(
            "The data ends after {} of {}.",
            Count(whole_rows, ""),
            Count(height, "row")
        )
    });
    Ok(ExportedFile {
        media_type: "image/png",
        remarks: Vec::from_iter(cut),
        ..ExportedFile::new(png, "picture.png".to_owned())
    })
}
