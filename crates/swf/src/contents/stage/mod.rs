//! Drawing frames: what the tags put on the stage, with no script run.
//!
//! A [`Timeline`] says what each depth holds in each frame. A [`Scene`] is one frame of it with all
//! its sprites, which the [`Painter`] writes as SVG.

pub(super) mod morph;

mod device_font;
mod edit_text;
mod filters;
mod html;
mod layer;
mod leaves;
mod listing;
mod painter;
mod poster;
mod remarks;
mod scene;
mod selection;
mod text;
mod timeline;
mod view;

use packlens_protocol::stage::{Frame, FrameId, FrameSettings};

use self::painter::Painter;
use self::scene::Scene;
use self::view::View;
use super::export::ExportResult;
use super::{AssetError, Contents, Exported, svg};
use crate::MovieHeader;

pub(super) use text::Text;
pub(super) use timeline::Timeline;

/// That of a movie that sets none.
const DEFAULT_BACKGROUND: [u8; 4] = [u8::MAX; 4];

impl Contents<'_> {
    /// A frame as an SVG file, with a pixel for each of the stage's.
    pub fn export_frame(&self, id: FrameId, is_transparent: bool) -> ExportResult<'static> {
        let view = View::of(self, id.character)?;
        let scene = view.scene(id.number)?;
        let area = view.area(&scene);
        let mut painter = Painter::new(self, area, false);
        let background = if is_transparent {
            String::new()
        } else {
            self.background(area)
        };
        let body = background + &painter.paint(&scene.nodes);
        let mut file = svg::document(area, 1.0, &painter.definitions.with_bitmaps(), &body);
        add_remarks(&mut file, &scene, &painter);
        Ok(file)
    }

    /// A frame for the page, whose bitmaps come apart from it so that each is sent once.
    pub fn frame(&self, settings: &FrameSettings) -> Result<Frame, AssetError> {
        let view = View::of(self, settings.id.character)?;
        let scene = view.scene(settings.id.number)?;
        let area = view.area(&scene);
        let mut painter = Painter::new(self, area, true);
        let mut body = self.background(area) + &painter.paint(&scene.nodes);
        if let Some(offset) = settings.selected {
            body += &self.outlines(&scene, offset as usize);
        }
        let mut remarks = Exported::new(Vec::new(), "svg");
        add_remarks(&mut remarks, &scene, &painter);

        let bitmaps = painter.definitions.bitmaps.iter();
        let new_bitmaps = bitmaps.filter(|(id, _)| !settings.known_bitmaps.contains(id));
        Ok(Frame {
            id: settings.id,
            title: settings
                .id
                .character
                .map_or("Main timeline".to_owned(), |id| self.character_title(id)),
            svg: svg::element(area, 1.0, &painter.definitions.markup, &body),
            bitmaps: new_bitmaps
                .map(|(&id, bitmap)| (id, bitmap.element.clone()))
                .collect(),
            size: (area.width() as u32, area.height() as u32),
            count: view.frame_count(),
            rate: MovieHeader::of(self.bytes).map_or(0.0, |header| header.frame_rate),
            labels: view
                .timeline()
                .map(|timeline| self.labels(timeline))
                .unwrap_or_default(),
            objects: self.frontmost(&scene),
            object_count: scene.nodes.len() as u32,
            remarks: Vec::from_iter(remarks.remark),
        })
    }

    fn background(&self, area: kurbo::Rect) -> String {
        let color = self
            .main_timeline()
            .background
            .unwrap_or(DEFAULT_BACKGROUND);
        format!("<rect {} {}/>\n", svg::rectangle(area), svg::fill(color))
    }
}

fn add_remarks(file: &mut Exported, scene: &Scene, painter: &Painter) {
    for remark in scene.remarks.union(&painter.remarks) {
        if remark.is_limit() {
            file.add_limit_remark(remark.sentence());
        } else {
            file.add_remark(remark.sentence());
        }
    }
    painter.definitions.add_remarks(file);
}
