//! What a field has to do with the rest of its file.

use packlens_protocol::contents::{AssetKind, Hit, Location, Page, Related};
use packlens_protocol::path;

use crate::Document;
use crate::content::MOVIE;
use crate::lookup::Found;

const USES_SHOWN: u64 = 50;
const FILES_SHOWN: usize = 20;

impl Document {
    /// Nothing for a path that does not exist, or before stock has been taken.
    pub fn related(&mut self, path: &str) -> Related {
        let mut related = Related { path: path.to_owned(), ..Related::default() };
        let Some(Found { entry, space, .. }) = self.holdings().and_then(|_| self.find(path).ok()) else {
            return related;
        };
        let inside: Vec<_> =
            self.embedded_in(&space, &(entry.span.start / 8..entry.span.end / 8)).take(FILES_SHOWN).collect();
        related.embedded = inside.into_iter().filter_map(|number| self.embedded(number)).collect();

        // What a nested space holds belongs to the tag that opens it.
        let in_movie = if space == MOVIE { &entry.path } else { &space };
        let item = path::innermost_item(in_movie).filter(|_| path::is_within(in_movie, MOVIE));
        let Some(item) = item.and_then(|item| self.find(item).ok()) else { return related };
        let (start, inventory) = ((item.entry.span.start / 8) as usize, &self.holdings.inventory);
        let (asset, text) = (inventory.asset_at(start), inventory.static_text_at(start));
        let script =
            inventory.script_at(start).or_else(|| inventory.script_in(start..(item.entry.span.end / 8) as usize));
        related.text = text
            .map(|number| self.passage(number).lines().map(packlens_base::printable).collect::<Vec<_>>().join("\n"));
        let is_drawn =
            |&number: &usize| matches!(inventory.assets()[number].kind(), AssetKind::Shape | AssetKind::Font);
        let is_part = |&number: &usize| inventory.assets()[number].tag.start != start;
        related.focus = asset.filter(is_drawn).filter(is_part).map(|_| entry.span.start);
        // A block of bytecode is an asset too, but that says nothing of one of its instructions.
        let asset = asset.filter(|number| !is_part(number) || inventory.assets()[*number].kind() != AssetKind::Data);
        related.asset = asset.and_then(|number| self.asset(number));
        related.script = script.and_then(|number| self.script(number));

        let mut cache = std::mem::take(&mut self.holdings.references);
        let uses = self.contents().and_then(|contents| contents.uses_of(start, &mut cache));
        self.holdings.references = cache;
        related.uses = uses.map(|uses| Page::of(uses.len(), 0..USES_SHOWN, |place| self.mention(uses[place])));
        related
    }

    /// The field at this offset of the movie, and what it is a part of.
    pub(crate) fn mention(&mut self, offset: usize) -> Option<Hit> {
        let path = self.reader(MOVIE)?.owner(offset as u64)?;
        let item = self.find(path::innermost_item(&path)?).ok()?.entry;
        let script = self.holdings.inventory.script_at(offset).and_then(|number| self.script(number));
        let place = script.map_or(item.remark, |script| script.title);
        let text = format!("{} {}{}{place}", item.name, item.label.text, if place.is_empty() { "" } else { " · " });
        let path = if item.span.start / 8 == offset as u64 { item.path } else { path };
        Some(Hit::new(Location { path, bytes: offset as u64..offset as u64 }, &text, &[]))
    }
}
