//! The display list of one frame, with all its sprites, in the pixels of the stage.

use std::collections::BTreeSet;
use std::rc::Rc;

use kurbo::{Affine, Rect};
use packlens_cursor::limits::{MAX_DRAWN, MAX_OBJECTS, MAX_SPRITE_DEPTH};

use super::remarks::Remark;
use super::timeline::Object;
use super::{Text, Timeline, filters};
use crate::contents::Contents;
use crate::contents::library::Character;
use crate::contents::svg::{Shape, TWIPS};

/// Looking at an empty depth is this much less work than drawing an object.
const DEPTHS_PER_OBJECT: usize = 64;

#[derive(Default)]
pub(super) struct Scene {
    /// Back to front.
    pub nodes: Vec<Node>,
    pub remarks: BTreeSet<Remark>,
    /// How many objects and glyphs it has.
    pub size: usize,
}

/// An object where the frame has it.
pub(super) struct Node {
    pub object: Object,
    /// Its number in the scene. The glyphs of a text have those that follow.
    pub number: u32,
    /// From its own twips to pixels.
    pub matrix: Affine,
    /// The box around all that it paints, filters included. `None` if it paints nothing.
    pub bounds: Option<Rect>,
    pub content: Content,
}

pub(super) enum Content {
    Shape(Rc<Shape>),
    Text(Rc<Text>),
    /// The box of a video.
    Video(Rect),
    Group(Vec<Node>),
}

impl Scene {
    /// A `frame` of `timeline`, which is that of the sprite `id` if it has one.
    pub fn of_timeline(
        contents: &Contents,
        id: Option<u16>,
        timeline: &Timeline,
        frame: u32,
        matrix: Affine,
    ) -> Self {
        let mut builder = Builder::new(contents);
        builder.ancestors.extend(id);
        builder.scene.nodes = builder.children(timeline, frame, matrix);
        builder.scene
    }

    /// One `object` by itself.
    pub fn of_object(contents: &Contents, object: &Object, matrix: Affine) -> Self {
        let mut builder = Builder::new(contents);
        builder.scene.nodes = Vec::from_iter(builder.node(object, 0, matrix));
        builder.scene
    }

    pub fn is_past_limit(&self) -> bool {
        self.remarks.iter().any(|remark| remark.is_limit())
    }

    pub fn bounds(&self) -> Option<Rect> {
        bounds_of(&self.nodes)
    }

    /// Calls `visit` with each node, after the nodes that it lies in.
    pub fn walk<'s>(&'s self, visit: &mut impl FnMut(&[&'s Node])) {
        fn descend<'s>(
            nodes: &'s [Node],
            chain: &mut Vec<&'s Node>,
            visit: &mut impl FnMut(&[&'s Node]),
        ) {
            for node in nodes {
                chain.push(node);
                visit(chain);
                if let Content::Group(children) = &node.content {
                    descend(children, chain, visit);
                }
                chain.pop();
            }
        }
        descend(&self.nodes, &mut Vec::new(), visit);
    }
}

impl Node {
    pub fn is_mask(&self) -> bool {
        self.object.clip_depth > 0
    }

    /// Whether it is drawn, if what it lies in is.
    pub fn is_shown(&self) -> bool {
        self.object.is_visible && !self.is_mask()
    }
}

/// Those of `nodes` that show, each with its box as far as its mask lets it.
pub(super) fn shown(nodes: &[Node]) -> impl Iterator<Item = (&Node, Rect)> {
    let mut mask: Option<&Node> = None;
    nodes.iter().filter_map(move |node| {
        mask.take_if(|mask| mask.object.clip_depth < node.object.depth);
        if node.is_mask() {
            mask = Some(node);
        }
        let bounds = node.bounds.filter(|_| node.is_shown())?;
        let window = mask.map_or(Some(bounds), |mask| mask.bounds)?;
        window
            .overlaps(bounds)
            .then(|| (node, window.intersect(bounds)))
    })
}

fn bounds_of(nodes: &[Node]) -> Option<Rect> {
    shown(nodes)
        .map(|(_, bounds)| bounds)
        .reduce(|all, bounds| all.union(bounds))
}

struct Builder<'c> {
    contents: &'c Contents<'c>,
    scene: Scene,
    /// The sprites that are being filled, outermost first.
    ancestors: Vec<u16>,
    depths_visited: usize,
    edges: usize,
    /// How many records the library had parsed at the start.
    records_before: u64,
}

impl<'c> Builder<'c> {
    fn new(contents: &'c Contents<'c>) -> Self {
        Self {
            contents,
            scene: Scene::default(),
            ancestors: Vec::new(),
            depths_visited: 0,
            edges: 0,
            records_before: contents.library().parsed_records.get(),
        }
    }

    fn children(&mut self, timeline: &Timeline, age: u32, matrix: Affine) -> Vec<Node> {
        self.remark_if(timeline.is_truncated, Remark::TooManyPlacements);
        self.remark_if(timeline.places_classes, Remark::MadeByClass);
        self.depths_visited += timeline.depth_count();
        let mut nodes = Vec::new();
        for (object, age) in timeline.objects(age) {
            if self.is_past_limit() {
                break;
            }
            nodes.extend(self.node(object, age, matrix));
        }
        nodes
    }

    fn is_past_limit(&mut self) -> bool {
        let objects = self.scene.size + self.depths_visited / DEPTHS_PER_OBJECT;
        let parsed = self.contents.library().parsed_records.get() - self.records_before;
        self.remark_if(objects >= MAX_OBJECTS, Remark::TooManyObjects)
            || self.remark_if(
                self.edges > MAX_DRAWN || parsed > 2 * MAX_DRAWN as u64,
                Remark::TooManyRecords,
            )
    }

    /// Returns `holds`.
    fn remark_if(&mut self, holds: bool, remark: Remark) -> bool {
        self.scene.remarks.extend(holds.then_some(remark));
        holds
    }

    fn node(&mut self, object: &Object, age: u32, parent: Affine) -> Option<Node> {
        let number = self.scene.size as u32;
        self.scene.size += 1;
        let matrix = parent * object.matrix;
        // Numbers that large or small would not survive as SVG, and show nothing anyway.
        if !matrix.as_coeffs().iter().all(|term| term.abs() < 1e9)
            || matrix.determinant().abs() < 1e-16
        {
            return None;
        }
        let content = self.content(object, age, matrix)?;
        let placed = |area: Rect| matrix.transform_rect_bbox(area);
        let mut bounds = match &content {
            Content::Shape(shape) => (shape.edge_count > 0).then(|| placed(shape.bounds)),
            Content::Text(text) => text.bounds.map(placed),
            Content::Video(area) => Some(placed(*area)),
            Content::Group(children) => bounds_of(children),
        };
        if let Some(filters) = &object.filters {
            bounds = bounds.map(|bounds| filters::region(filters, bounds));
        }
        Some(Node {
            object: object.clone(),
            number,
            matrix,
            bounds,
            content,
        })
    }

    fn content(&mut self, object: &Object, age: u32, matrix: Affine) -> Option<Content> {
        match self.contents.character(object.id, object.ratio) {
            Character::Shape(shape) => {
                self.edges += shape.edge_count;
                self.remark_if(!shape.is_whole, Remark::CutShape);
                Some(Content::Shape(shape))
            }
            Character::Text(text) => {
                self.scene.size += text.glyphs.len();
                self.edges += text.edge_count;
                self.remark_if(text.has_images, Remark::ImageInText);
                self.remark_if(text.is_truncated, Remark::TooManyObjects);
                Some(Content::Text(text))
            }
            Character::Video(width, height) => {
                let size = kurbo::Size::new(width.into(), height.into());
                Some(Content::Video((size * TWIPS).to_rect()))
            }
            Character::Timeline(timeline) => self.group(object, &timeline, age, matrix),
            Character::TooLarge => {
                self.scene.remarks.insert(Remark::TooManyRecords);
                None
            }
            Character::Font(_) | Character::Missing => {
                self.scene.remarks.insert(Remark::MissingCharacter);
                None
            }
        }
    }

    fn group(
        &mut self,
        object: &Object,
        timeline: &Timeline,
        age: u32,
        matrix: Affine,
    ) -> Option<Content> {
        if self.remark_if(self.ancestors.contains(&object.id), Remark::SpriteInItself)
            || self.remark_if(self.ancestors.len() >= MAX_SPRITE_DEPTH, Remark::TooDeep)
        {
            return None;
        }
        let is_scaled = !matches!(object.matrix.as_coeffs(), [1.0, _, _, 1.0, ..]);
        self.remark_if(
            is_scaled && self.contents.inventory.scaling_grids.contains(&object.id),
            Remark::ScalingGrid,
        );
        // A button stays at rest.
        let age = if timeline.is_button { 0 } else { age };
        self.ancestors.push(object.id);
        let children = self.children(timeline, age, matrix);
        self.ancestors.pop();
        Some(Content::Group(children))
    }
}
