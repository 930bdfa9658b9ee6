//! The markup of objects that blend with each other.
//!
//! A clipped group in SVG blends with nothing outside it, whereas a mask in Flash does not stand in
//! the way of a blend mode. So clips are opened and closed around the elements, inside any blending.

use std::fmt::Write;

#[derive(Default)]
pub(super) struct Layer {
    markup: String,
    /// The numbers of the clip paths whose groups are open, outermost first.
    open_clips: Vec<u32>,
    /// The numbers of the masks that apply to all that was there before them.
    masks: Vec<u32>,
    /// Whether it lies in another layer. Only then can it be erased.
    pub is_nested: bool,
}

impl Layer {
    pub fn nested() -> Self {
        Self {
            is_nested: true,
            ..Self::default()
        }
    }

    /// The markup to write elements to that these `clips` apply to.
    pub fn clipped(&mut self, clips: &[u32]) -> &mut String {
        let kept = self
            .open_clips
            .iter()
            .zip(clips)
            .take_while(|(open, wanted)| open == wanted)
            .count();
        for _ in self.open_clips.drain(kept..) {
            self.markup.push_str("</g>");
        }
        for &clip in &clips[kept..] {
            _ = write!(self.markup, r#"<g clip-path="url(#clip{clip})">"#);
            self.open_clips.push(clip);
        }
        &mut self.markup
    }

    /// Adds `element` in a group with these `attributes`.
    pub fn add_group(&mut self, attributes: &str, clips: &[u32], element: &str) {
        _ = write!(self.clipped(&[]), "<g {attributes}>");
        self.clipped(clips).push_str(element);
        self.clipped(&[]).push_str("</g>");
    }

    /// Applies the mask with this `number` to all that is in the layer so far.
    pub fn mask(&mut self, number: u32) {
        self.clipped(&[]).push_str("</g>");
        self.masks.push(number);
    }

    pub fn mask_count(&self) -> usize {
        self.masks.len()
    }

    pub fn finish(mut self) -> String {
        self.clipped(&[]);
        let groups = self
            .masks
            .iter()
            .rev()
            .map(|mask| format!(r#"<g mask="url(#mask{mask})">"#));
        self.markup.insert_str(0, &groups.collect::<String>());
        self.markup
    }
}
