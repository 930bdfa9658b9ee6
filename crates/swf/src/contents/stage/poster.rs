//! Choosing the frame that stands for a movie or a sprite. The first is often blank, or a preloader.

use std::collections::HashSet;

use kurbo::Rect;
use packlens_protocol::contents::AssetKind;
use packlens_protocol::stage::FrameId;

use super::scene::{Content, Node, Scene, shown};
use super::view::View;
use crate::contents::Contents;
use crate::events::ColorTransform;

/// How many frames of a timeline are looked at: from its start, at its labels, and spread evenly.
const FIRST_FRAMES: u32 = 4;
const LABELLED_FRAMES: usize = 12;
const SPREAD_FRAMES: u32 = 16;
/// How many sprites are looked at, if the movie's own timeline shows little.
const SPRITES: usize = 200;
/// The search ends once so many records have been parsed and objects placed.
const MAX_WORK: u64 = 300_000;

/// A frame with this much detail is taken at once, as a title screen is.
const FULL: f64 = 400.0;
/// A movie that shows less than this in every frame has its scripts fill the stage.
const SPARSE: f64 = 120.0;
/// An earlier frame wins unless a later one has this many times its detail.
const MARGIN: f64 = 1.5;

struct Search<'c> {
    contents: &'c Contents<'c>,
    best: FrameId,
    detail: f64,
    objects: u64,
    records_before: u64,
}

impl Contents<'_> {
    /// The frame that shows best what the movie, or one of its characters, looks like.
    pub fn poster(&self, character: Option<u16>) -> Option<FrameId> {
        let view = View::of(self, character).ok()?;
        let mut search = Search {
            contents: self,
            best: FrameId::first_of(character),
            detail: 0.0,
            objects: 0,
            records_before: self.library().parsed_records.get(),
        };
        // Anything that a character shows will do, so that a button stays at rest.
        let enough = if character.is_some() {
            f64::MIN_POSITIVE
        } else {
            FULL
        };
        for number in sampled_frames(&view) {
            if let Some(scene) = search.scene(&view, number) {
                search.offer(FrameId { character, number }, detail(&scene, view.stage()));
            }
            if search.detail >= enough {
                break;
            }
        }
        if let Some(stage) = view.stage().filter(|_| search.detail < SPARSE) {
            search.try_sprites(stage);
        }
        Some(search.best)
    }
}

impl Search<'_> {
    /// A frame, unless there has been too much work.
    fn scene(&mut self, view: &View, number: u32) -> Option<Scene> {
        let records = self.contents.library().parsed_records.get() - self.records_before;
        let scene = (records + self.objects < MAX_WORK)
            .then(|| view.scene(number))?
            .ok()?;
        self.objects += scene.size as u64 + 1;
        Some(scene)
    }

    fn offer(&mut self, frame: FrameId, detail: f64) {
        if detail > self.detail * MARGIN {
            self.best = frame;
            self.detail = detail;
        }
    }

    /// Looks for a screen among the exported sprites: one of about the stage's size.
    fn try_sprites(&mut self, stage: Rect) {
        let contents = self.contents;
        let sprites = contents
            .inventory
            .assets()
            .iter()
            .rev()
            .filter(|asset| asset.kind() == AssetKind::Sprite);
        let is_exported = |id: &u16| !contents.movie.exported_name(contents.bytes, *id).is_empty();
        for id in sprites
            .filter_map(|asset| asset.id)
            .filter(is_exported)
            .take(SPRITES)
        {
            let Ok(view) = View::of(contents, Some(id)) else {
                continue;
            };
            let Some(scene) = self.scene(&view, 1) else {
                return;
            };
            let size = scene.bounds().unwrap_or_default().size();
            let fits = |own: f64, stage: f64| (0.6..1.5).contains(&(own / stage));
            if fits(size.width, stage.width()) && fits(size.height, stage.height()) {
                self.offer(FrameId::first_of(Some(id)), detail(&scene, None));
            }
            if self.detail >= FULL {
                return;
            }
        }
    }
}

fn sampled_frames(view: &View) -> Vec<u32> {
    let labels = view.timeline().map_or(&[][..], |timeline| &timeline.labels);
    let labelled = labels
        .iter()
        .take(LABELLED_FRAMES)
        .map(|(frame, _)| frame.saturating_add(1));
    let mut numbers: Vec<_> = (1..=FIRST_FRAMES)
        .chain(labelled)
        .chain(view.spread_frames(SPREAD_FRAMES))
        .collect();
    numbers.retain(|&number| number <= view.frame_count());
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// How much there is to see in `scene`.
fn detail(scene: &Scene, stage: Option<Rect>) -> f64 {
    let area = stage.or(scene.bounds()).unwrap_or_default();
    let mut detail = Detail {
        total: 0.0,
        seen: HashSet::new(),
        area: area.area(),
    };
    detail.add(&scene.nodes, area, ColorTransform::IDENTITY);
    detail.total
}

/// Each character counts once, for its edges or for the area of its bitmaps.
struct Detail {
    total: f64,
    seen: HashSet<u16>,
    /// That of the whole picture.
    area: f64,
}

impl Detail {
    fn add(&mut self, nodes: &[Node], visible: Rect, color: ColorTransform) {
        for (node, bounds) in shown(nodes) {
            let visible = visible.intersect(bounds);
            let color = color.after(node.object.color);
            let side = visible.area().sqrt();
            let own = match &node.content {
                Content::Group(children) => {
                    self.add(children, visible, color);
                    continue;
                }
                Content::Shape(shape) => {
                    for (panel, rgba) in shape.panels() {
                        self.cover(
                            node.matrix.transform_rect_bbox(panel).intersect(visible),
                            color.apply(rgba),
                        );
                    }
                    let edges = (shape.edge_count as f64).sqrt();
                    if shape.bitmaps().next().is_some() {
                        side
                    } else {
                        edges.min(side)
                    }
                }
                Content::Text(text) => (text.glyphs.len() as f64).sqrt().min(side),
                Content::Video(_) => 0.0,
            };
            // What is faded out, or tinted to one colour, shows little.
            let [red, green, blue, alpha] = color
                .factors
                .map(|factor| f64::from(factor).clamp(0.0, 1.0));
            if own > 0.0 && self.seen.insert(node.object.id) {
                self.total += own * alpha * red.max(green).max(blue);
            }
        }
    }

    /// Games hide what they are setting up behind a plain panel, and fade it out.
    fn cover(&mut self, panel: Rect, [.., alpha]: [u8; 4]) {
        let share = panel.area() / self.area;
        if share > 0.5 {
            self.total *= 1.0 - share.min(1.0) * f64::from(alpha) / 255.0;
        }
    }
}
