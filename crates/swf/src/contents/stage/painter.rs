//! A scene as SVG.
//!
//! Only shapes and glyphs have transforms. Groups stay in the stage's pixels, as a player's filters
//! do. Colour transforms are applied to each paint, as a player does, and not by filters.

use std::collections::BTreeSet;
use std::fmt::Write;

use kurbo::Rect;
use packlens_cursor::limits::{MAX_EFFECTS, MAX_PAINTED_PIXELS, MAX_SPRITE_DEPTH};

use super::filters;
use super::layer::Layer;
use super::leaves::Leaves;
use super::remarks::Remark;
use super::scene::{Content, Node};
use crate::contents::Contents;
use crate::contents::svg::{self, Definitions};
use crate::events::{BlendMode, ColorTransform};

/// The work for each pixel of a group that is drawn apart, where painting it counts as 1.
const GROUP_COST: f64 = 8.0;

const fn flat_color(level: f32, alpha_factor: f32, alpha_addend: f32) -> ColorTransform {
    ColorTransform {
        factors: [0.0, 0.0, 0.0, alpha_factor],
        addends: [level, level, level, alpha_addend],
    }
}
const TO_WHITE: ColorTransform = flat_color(255.0, 1.0, 0.0);
const TO_BLACK: ColorTransform = flat_color(0.0, 1.0, 0.0);
const TO_OPAQUE_BLACK: ColorTransform = flat_color(0.0, 0.0, 255.0);

pub(super) struct Painter<'c> {
    pub definitions: Definitions<'c>,
    pub remarks: BTreeSet<Remark>,
    leaves: Leaves,
    /// What the picture shows.
    view: Rect,
    effect_count: u32,
    /// How many pixels have been worked on.
    work: f64,
}

/// What an object takes over from those around it.
#[derive(Clone)]
struct Inherited {
    color: ColorTransform,
    /// The numbers of the clip paths that apply.
    clips: Vec<u32>,
    /// The area outside of which nothing matters.
    area: Rect,
}

impl<'c> Painter<'c> {
    pub fn new(contents: &'c Contents<'c>, view: Rect, is_clickable: bool) -> Self {
        Self {
            definitions: Definitions::new(contents),
            remarks: BTreeSet::new(),
            leaves: Leaves::new(is_clickable),
            view,
            effect_count: 0,
            work: 0.0,
        }
    }

    /// The markup of `nodes`.
    pub fn paint(&mut self, nodes: &[Node]) -> String {
        let mut layer = Layer::default();
        let inherited = Inherited {
            color: ColorTransform::IDENTITY,
            clips: Vec::new(),
            area: self.view,
        };
        self.children(&mut layer, nodes, inherited);
        layer.finish()
    }

    fn children(&mut self, layer: &mut Layer, nodes: &[Node], mut inherited: Inherited) {
        let mut clip_depths = Vec::new();
        for node in nodes {
            while clip_depths
                .pop_if(|depth| *depth < node.object.depth)
                .is_some()
            {
                inherited.clips.pop();
            }
            if !node.is_mask() {
                self.node(layer, node, &inherited);
            } else if let Some(number) = self.clip_path(node, &inherited) {
                clip_depths.push(node.object.clip_depth);
                inherited.clips.push(number);
            }
        }
    }

    fn node(&mut self, layer: &mut Layer, node: &Node, parent: &Inherited) {
        let color = parent.color.after(node.object.color);
        let is_clear = color.factors[3] <= 0.0 && color.addends[3] <= 0.0;
        // A thin stroke is still a pixel wide.
        let bounds = node.bounds.map(|bounds| bounds.inflate(1.0, 1.0));
        let Some(bounds) = bounds
            .filter(|bounds| node.object.is_visible && !is_clear && bounds.overlaps(parent.area))
        else {
            return;
        };
        let area = bounds.intersect(parent.area).expand();
        let inherited = Inherited {
            color,
            clips: parent.clips.clone(),
            area,
        };
        if node.object.blend_mode == BlendMode::Normal {
            self.filtered(layer, node, inherited);
        } else if let Some(number) = self.begin_effect(GROUP_COST * area.area(), 0) {
            self.blended(layer, node, &inherited, number);
        }
    }

    fn blended(&mut self, layer: &mut Layer, node: &Node, inherited: &Inherited, number: u32) {
        let blend = |mode: &str| format!(r#"style="mix-blend-mode:{mode}""#);
        let mut drawn = |color: ColorTransform, clips: &[u32]| {
            let mut own = Layer::nested();
            let inherited = Inherited {
                color: color.after(inherited.color),
                clips: clips.to_vec(),
                area: inherited.area,
            };
            self.filtered(&mut own, node, inherited);
            own.finish()
        };
        let clips = &inherited.clips[..];
        let attributes = match node.object.blend_mode {
            BlendMode::Normal | BlendMode::Layer => r#"style="isolation:isolate""#.to_owned(),
            BlendMode::Multiply => blend("multiply"),
            BlendMode::Screen => blend("screen"),
            BlendMode::Lighten => blend("lighten"),
            BlendMode::Darken => blend("darken"),
            BlendMode::Difference => blend("difference"),
            BlendMode::Add => blend("plus-lighter"),
            BlendMode::Overlay => blend("overlay"),
            BlendMode::HardLight => blend("hard-light"),
            BlendMode::Invert => {
                return layer.add_group(&blend("difference"), clips, &drawn(TO_WHITE, &[]));
            }
            BlendMode::Subtract => {
                // max(back, own) - own is the difference, and never below 0. Black changes nothing.
                let black = format!("<rect {}/>", svg::rectangle(inherited.area));
                let own = drawn(ColorTransform::IDENTITY, &[]);
                _ = write!(
                    self.definitions.markup,
                    r#"<g id="operand{number}" pointer-events="none">{black}{own}</g>"#
                );
                let operand = format!(r##"<use href="#operand{number}"/>"##);
                layer.add_group(&blend("lighten"), clips, &operand);
                return layer.add_group(&blend("difference"), clips, &operand);
            }
            // A player ignores both outside a layer.
            BlendMode::Alpha | BlendMode::Erase if !layer.is_nested => return,
            BlendMode::Alpha => {
                let holes = drawn(TO_OPAQUE_BLACK, clips) + &drawn(TO_WHITE, clips);
                return self.mask(layer, number, &holes);
            }
            BlendMode::Erase => {
                let holes = drawn(TO_BLACK, clips);
                return self.mask(layer, number, &holes);
            }
        };
        layer.add_group(&attributes, clips, &drawn(ColorTransform::IDENTITY, &[]));
    }

    /// Takes from what is in `layer` wherever `holes` are darker than white.
    fn mask(&mut self, layer: &mut Layer, number: u32, holes: &str) {
        if self
            .begin_effect(GROUP_COST * self.view.area(), layer.mask_count())
            .is_none()
        {
            return;
        }
        let all = svg::rectangle(self.view);
        _ = write!(
            self.definitions.markup,
            r#"<mask id="mask{number}" maskUnits="userSpaceOnUse" {all}><rect {all} fill="white"/>{holes}</mask>"#
        );
        layer.mask(number);
    }

    fn filtered(&mut self, layer: &mut Layer, node: &Node, inherited: Inherited) {
        let (Some(filters), Some(bounds)) = (&node.object.filters, node.bounds) else {
            return self.content(layer, node, inherited);
        };
        // What lies outside the view may still cast its shadow into it.
        let area = filters::region(filters, inherited.area)
            .intersect(bounds.inflate(1.0, 1.0))
            .expand();
        let Some(number) = self.begin_effect(filters::cost(filters) * area.area(), 0) else {
            return self.content(layer, node, inherited);
        };
        self.remarks.insert(Remark::Filter);
        let mut own = Layer::nested();
        self.content(
            &mut own,
            node,
            Inherited {
                color: ColorTransform::IDENTITY,
                clips: Vec::new(),
                area,
            },
        );

        // A player transforms the colours of what the filters have made.
        let mut primitives = filters::primitives(filters);
        let mut opacity = 1.0;
        if inherited.color.only_fades() {
            opacity = inherited.color.factors[3];
        } else {
            let mut color = inherited.color;
            // Adding to alpha would fill the clear pixels around the object too.
            color.factors[3] += color.addends[3].max(0.0) / 255.0;
            color.addends[3] = color.addends[3].min(0.0);
            primitives += &svg::color_matrix(color);
        }
        _ = write!(
            self.definitions.markup,
            r#"<filter id="filter{number}" filterUnits="userSpaceOnUse" {} color-interpolation-filters="sRGB">{primitives}</filter>"#,
            svg::rectangle(area)
        );
        let markup = layer.clipped(&inherited.clips);
        _ = write!(
            markup,
            r#"<g filter="url(#filter{number})" opacity="{opacity}">{}</g>"#,
            own.finish()
        );
    }

    fn content(&mut self, layer: &mut Layer, node: &Node, inherited: Inherited) {
        if let Some((background, bounds)) = node.object.background.zip(node.bounds) {
            let fill = svg::fill(inherited.color.apply(background));
            _ = write!(
                layer.clipped(&inherited.clips),
                "<rect {} {fill}/>",
                svg::rectangle(bounds)
            );
        }
        self.work += match &node.content {
            Content::Group(children) => return self.children(layer, children, inherited),
            Content::Shape(shape) => shape.painted_area(node.matrix, inherited.area),
            Content::Text(text) => text.painted_area(node.matrix, inherited.area),
            Content::Video(_) => inherited.area.area(),
        };
        if self.work > MAX_PAINTED_PIXELS as f64 {
            self.remarks.insert(Remark::TooMuchPaint);
            return;
        }
        let markup = layer.clipped(&inherited.clips);
        let remark = self
            .leaves
            .write(markup, node, inherited.color, &mut self.definitions);
        self.remarks.extend(remark);
    }

    /// Defines the clip path of a `mask`, and returns its number.
    fn clip_path(&mut self, mask: &Node, inherited: &Inherited) -> Option<u32> {
        let area = mask
            .bounds
            .map_or(0.0, |bounds| bounds.intersect(inherited.area).area());
        let number = self.begin_effect(GROUP_COST * area, inherited.clips.len())?;
        let mut outlines = String::new();
        self.outlines(&mut outlines, mask);
        _ = write!(
            self.definitions.markup,
            r#"<clipPath id="clip{number}">{outlines}</clipPath>"#
        );
        Some(number)
    }

    fn outlines(&mut self, markup: &mut String, node: &Node) {
        let Content::Group(children) = &node.content else {
            return Leaves::write_clip(markup, node);
        };
        for child in children {
            if child.is_mask() {
                self.remarks.insert(Remark::MaskInMask);
            } else {
                self.outlines(markup, child);
            }
        }
    }

    /// The number for a filter, a mask or a blend that takes so much `work`, and lies inside so many
    /// others of its kind. `None` past a limit.
    fn begin_effect(&mut self, work: f64, nesting: usize) -> Option<u32> {
        if self.effect_count as usize >= MAX_EFFECTS
            || self.work + work > MAX_PAINTED_PIXELS as f64
            || nesting >= MAX_SPRITE_DEPTH
        {
            self.remarks.insert(Remark::TooManyEffects);
            return None;
        }
        self.work += work;
        self.effect_count += 1;
        Some(self.effect_count)
    }
}
