//! The trait for a file whose frames can be drawn.

use packlens_protocol::stage::{Frame, FrameId, FrameSettings, Picked};

use crate::{ExportError, ExportedFile, File};

/// Draws the frames of a file that has been indexed. Offsets are in the space of its contents.
pub trait Stage {
    /// A frame for the page.
    fn frame(&self, file: File, settings: &FrameSettings) -> Result<Frame, ExportError>;

    /// A frame as an SVG file.
    fn export(
        &self,
        file: File,
        id: FrameId,
        is_transparent: bool,
    ) -> Result<ExportedFile<'static>, ExportError>;

    /// The frame that shows best what the file, or one of its characters, looks like.
    fn poster(&self, file: File, character: Option<u16>) -> Option<FrameId>;

    /// The object with this `number` in a frame.
    fn pick(&self, file: File, frame: FrameId, number: u32) -> Option<Picked>;

    /// A frame that shows what the item at `offset` defines or places: `near` itself, if it does.
    fn find(&self, file: File, offset: usize, near: FrameId) -> Option<FrameId>;
}
