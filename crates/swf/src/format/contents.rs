//! A movie's inventory, as the explorer asks for it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use packlens_base::limits::MAX_LISTED;
use packlens_base::{Count, safe_stem};
use packlens_cursor::{FindingKind, Index, Observer, Space};
use packlens_format::{
    AssetSummary, CodeIndex, CodePosition, Contents, ExportError, ExportedFile, File, Format,
    INVENTORY_FULL, Listing, Member, Pass, Relations, ScriptPath, SpaceId, Stage, StringSpan, Tree,
};
use packlens_protocol::contents::AssetKind;
use packlens_protocol::stage::{Frame, FrameId, FrameSettings, Picked};

use super::{MOVIE, Swf, listing};
use crate::contents::{self, Asset, AssetError, Exported, Inventory, ReferenceCache};
use crate::events::EventSink;
use crate::wrappers::mochicrypt;

/// The bytes that one step reads.
const STRIDE: u64 = 64 * 1024;

pub(super) struct MovieContents {
    swf: Swf,
    inventory: Inventory,
    pass: Pass,
    references: ReferenceCache,
}

impl MovieContents {
    pub fn new(swf: Swf) -> Self {
        Self {
            swf,
            inventory: Inventory::default(),
            pass: Pass::default(),
            references: ReferenceCache::default(),
        }
    }

    fn view<'a>(&'a self, file: File<'a>) -> Option<contents::Contents<'a>> {
        let bytes = file.bytes(self.space());
        Some(contents::Contents {
            movie: self.swf.movie(file)?,
            bytes,
            inventory: &self.inventory,
        })
    }
}

impl Contents for MovieContents {
    fn space(&self) -> SpaceId {
        SpaceId::UNPACKED
    }

    fn step(&mut self, file: File, index: &mut Index) -> bool {
        let Some(movie) = self.swf.movie(file) else {
            return false;
        };
        let bytes = file.bytes(self.space());
        let inventory = RefCell::new(&mut self.inventory);
        let sink = EventSink {
            on_event: &|record| inventory.borrow_mut().add_event(record, bytes),
            wants_details: false,
        };
        let movie = movie.with_sink(&sink);
        let space = Space::whole(MOVIE.name, bytes);
        let has_advanced = self
            .pass
            .step(space, STRIDE, index, Observer::None, &|c| movie.describe(c));
        if !has_advanced {
            self.inventory.finish();
        }
        has_advanced
    }

    fn findings(&self) -> Vec<(&'static FindingKind, String)> {
        let message = || {
            format!(
                "Only the first {} strings, scripts, assets and uses are listed.",
                Count(MAX_LISTED, "")
            )
        };
        let mut findings = self.inventory.findings();
        findings.extend(
            self.inventory
                .is_full()
                .then(|| (INVENTORY_FULL, message())),
        );
        findings
    }

    fn string_count(&self) -> usize {
        self.inventory.text_index.all().len()
    }

    fn string_span(&self, number: usize) -> StringSpan {
        let string = &self.inventory.text_index.all()[number];
        StringSpan {
            bytes: string.bytes(),
            is_composed: string.is_static_text(),
        }
    }

    fn string<'a>(&'a self, file: File<'a>, number: usize) -> Cow<'a, str> {
        let strings = &self.inventory.text_index;
        let encoding = self.swf.text_encoding().unwrap_or(file.locale);
        strings.text(&strings.all()[number], file.bytes(self.space()), encoding)
    }

    fn urls(&self, file: File, number: usize, text: &str) -> Vec<Range<usize>> {
        let strings = &self.inventory.text_index;
        strings.urls(&strings.all()[number], text, file.bytes(self.space()))
    }

    fn unstructured(&self) -> &[Range<usize>] {
        &self.inventory.unstructured
    }

    fn members(&self, file: File) -> Vec<Member> {
        let payload = self
            .view(file)
            .and_then(|view| view.binary_data_named(mochicrypt::PAYLOAD_CLASS));
        Vec::from_iter(payload.map(mochicrypt::member))
    }

    fn stage(&self) -> Option<&dyn Stage> {
        Some(self)
    }

    fn script_count(&self) -> usize {
        self.inventory.scripts().len()
    }

    fn script(&self, number: usize) -> Option<(&str, usize)> {
        self.inventory
            .scripts()
            .get(number)
            .map(|script| (&*script.title, script.offset()))
    }

    fn script_path(&self, file: File, number: usize) -> ScriptPath {
        let script = self.inventory.scripts().get(number);
        self.view(file)
            .zip(script)
            .map(|(view, script)| view.script_path(script))
            .unwrap_or_default()
    }

    fn index_code(
        &self,
        movie: &mut dyn Tree,
        position: CodePosition,
        index: &mut CodeIndex,
    ) -> Option<CodePosition> {
        listing::index(&self.inventory, &self.swf.catalog, movie, position, index)
    }

    fn names(
        &self,
        movie: &mut dyn Tree,
        has_parts: bool,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Vec<(String, usize)> {
        listing::names(&self.inventory, movie, has_parts, is_wanted)
    }

    fn character_at(&self, file: File, offset: usize) -> Option<String> {
        let (id, _) = self.inventory.character_at(offset)?;
        Some(self.view(file)?.character_title(id))
    }

    fn script_at(&self, offset: usize) -> Option<usize> {
        self.inventory.script_at(offset)
    }

    fn listing(&self, number: usize, movie: &mut dyn Tree) -> Listing {
        self.inventory
            .scripts()
            .get(number)
            .map(|script| listing::of(&script.code, &self.swf.catalog, movie))
            .unwrap_or_default()
    }

    fn asset_counts(&self) -> Vec<(AssetKind, u64)> {
        self.inventory.asset_counts().collect()
    }

    fn asset_kind(&self, number: usize) -> Option<AssetKind> {
        self.inventory.assets().get(number).map(Asset::kind)
    }

    fn asset(&self, file: File, number: usize) -> Option<AssetSummary> {
        let asset = self.inventory.assets().get(number)?;
        Some(AssetSummary {
            title: self.view(file)?.title(asset),
            offset: asset.tag.start,
            is_heavy: asset.is_heavy(),
            has_glyphs: asset.has_glyphs(),
        })
    }

    fn export<'a>(
        &'a self,
        file: File<'a>,
        number: usize,
        focus: Option<u64>,
    ) -> Result<ExportedFile<'a>, ExportError> {
        let asset = self
            .inventory
            .assets()
            .get(number)
            .ok_or_else(ExportError::missing)?;
        let view = self.view(file).ok_or_else(ExportError::missing)?;
        as_file(view.export(asset, focus), &view.title(asset))
    }

    fn true_type(&self, file: File, number: usize) -> Result<ExportedFile<'static>, ExportError> {
        let asset = self.inventory.assets().get(number);
        let (asset, view) = asset
            .zip(self.view(file))
            .ok_or_else(ExportError::missing)?;
        as_file(view.true_type(asset), &view.title(asset))
    }

    fn relations(&mut self, file: File, item: Range<usize>) -> Relations {
        let mut cache = std::mem::take(&mut self.references);
        let references = self
            .view(file)
            .and_then(|view| view.uses_of(item.start, &mut cache));
        self.references = cache;

        let inventory = &self.inventory;
        let asset = inventory.asset_at(item.start);
        let is_part =
            asset.is_some_and(|number| inventory.assets()[number].tag.start != item.start);
        let kind = asset.and_then(|number| self.asset_kind(number));
        Relations {
            // A block of bytecode is an asset too, but that says nothing of one of its
            // instructions. Nor does a sprite of one of its tags.
            asset: asset
                .filter(|_| !is_part || !matches!(kind, Some(AssetKind::Data | AssetKind::Sprite))),
            can_be_focus: is_part && matches!(kind, Some(AssetKind::Shape | AssetKind::Font)),
            is_on_stage: self
                .view(file)
                .is_some_and(|view| view.is_on_stage(item.start)),
            string: inventory.static_text_at(item.start),
            script: inventory
                .script_in(item.clone())
                .or_else(|| inventory.script_at(item.start)),
            references,
        }
    }

    fn occurrences_of(&self, file: File, id: u16) -> Vec<usize> {
        self.view(file)
            .map(|view| view.occurrences_of(id))
            .unwrap_or_default()
    }
}

impl Stage for MovieContents {
    fn frame(&self, file: File, settings: &FrameSettings) -> Result<Frame, ExportError> {
        Ok(self
            .view(file)
            .ok_or_else(ExportError::missing)?
            .frame(settings)?)
    }

    fn export(
        &self,
        file: File,
        id: FrameId,
        is_transparent: bool,
    ) -> Result<ExportedFile<'static>, ExportError> {
        let view = self.view(file).ok_or_else(ExportError::missing)?;
        let character = id.character.map(|id| format!("{id}-")).unwrap_or_default();
        as_file(
            view.export_frame(id, is_transparent),
            &format!("{character}frame-{}", id.number),
        )
    }

    fn poster(&self, file: File, character: Option<u16>) -> Option<FrameId> {
        self.view(file)?.poster(character)
    }

    fn pick(&self, file: File, frame: FrameId, number: u32) -> Option<Picked> {
        self.view(file)?.pick(frame, number)
    }

    fn find(&self, file: File, offset: usize, near: FrameId) -> Option<FrameId> {
        self.view(file)?.find_frame(offset, near)
    }
}

/// A `title` starts with an id or with a word of ours, so it is never a device's name.
fn as_file<'a>(
    exported: Result<Exported<'a>, AssetError>,
    title: &str,
) -> Result<ExportedFile<'a>, ExportError> {
    let exported = exported?;
    Ok(ExportedFile {
        name: format!("{}.{}", safe_stem(title), exported.extension),
        media_type: exported.media_type(),
        bytes: exported.bytes,
        remarks: exported.remark.into_iter().collect(),
        is_past_limit: exported.is_past_limit,
    })
}

impl From<AssetError> for ExportError {
    fn from(reason: AssetError) -> Self {
        Self {
            reason: reason.to_string(),
            is_past_limit: reason.is_past_limit(),
        }
    }
}
