//! The frames of a movie, and the thumbnail of any file. Frames need [`Goal::Carved`].

use packlens_base::limits::MAX_NESTING;
use packlens_format::{ExportError, ExportedFile, File, Format, Stage};
use packlens_protocol::picture::PictureSettings;
use packlens_protocol::stage::{Frame, FrameId, FrameSettings, Picked};

use crate::document::{Document, Goal};

impl Document {
    /// Whether it is a movie, whose frames can be drawn once it has been indexed.
    pub fn is_movie(&self) -> bool {
        self.file.format().is_some_and(Format::is_movie)
    }

    /// Whether its frames can be drawn now.
    pub fn has_stage(&self) -> bool {
        self.stage().is_ok()
    }

    fn stage(&self) -> Result<(&dyn Stage, File<'_>), ExportError> {
        let stage = self
            .inventory
            .contents()
            .and_then(|contents| contents.stage());
        Ok((stage.ok_or("it is no movie")?, self.file.view()))
    }

    /// A frame for the page, or why there is none.
    pub fn frame(&self, settings: &FrameSettings) -> Result<Frame, String> {
        let frame = self
            .stage()
            .and_then(|(stage, file)| stage.frame(file, settings));
        frame.map_err(|error| error.reason)
    }

    /// The frame that shows best what the movie, or one of its characters, looks like.
    pub fn poster(&self, character: Option<u16>) -> Option<FrameId> {
        let (stage, file) = self.stage().ok()?;
        stage.poster(file, character)
    }

    /// The object with this `number` in a frame.
    pub fn pick(&self, frame: FrameId, number: u32) -> Option<Picked> {
        let (stage, file) = self.stage().ok()?;
        stage.pick(file, frame, number)
    }

    /// A frame that shows what the tag at `offset` defines or places: `near` itself, if it does.
    pub fn find_frame(&self, offset: u64, near: FrameId) -> Option<FrameId> {
        let (stage, file) = self.stage().ok()?;
        stage.find(file, offset as usize, near)
    }

    pub(crate) fn export_frame(
        &self,
        id: FrameId,
        is_transparent: bool,
    ) -> Result<ExportedFile<'static>, ExportError> {
        let (stage, file) = self.stage()?;
        stage.export(file, id, is_transparent)
    }

    /// What it looks like, or else the embedded file at `inside`, which lies `depth` files deep.
    pub(crate) fn export_thumbnail(
        &mut self,
        inside: &str,
        depth: usize,
    ) -> Result<ExportedFile<'static>, ExportError> {
        if !inside.is_empty() && depth < MAX_NESTING {
            let (file, rest) = self
                .reach(Goal::Carved)
                .enter(inside)
                .ok_or_else(ExportError::missing)?;
            let (mut member, _) = self
                .open_member(file.number as usize)
                .map_err(|reason| ExportError::from(&*reason))?;
            return member
                .reach(Goal::Decompressed)
                .export_thumbnail(&rest, depth + 1);
        }
        if !self.is_movie() {
            return self.export_picture(&PictureSettings::default());
        }
        let poster = self
            .reach(Goal::Carved)
            .poster(None)
            .ok_or("it has no frames")?;
        self.export_frame(poster, false)
    }
}
