//! What a tag's parser knows about its movie: the version, the text encoding and the characters.

use std::cell::RefCell;
use std::fmt::Display;

use encoding_rs::{Encoding, UTF_8};
use packlens_cursor::limits::MAX_PLACES;
use packlens_cursor::{Cursor, Link, Meaning, Mode, Parse, Text};

use crate::Catalog;
use crate::events::{self, Event, EventSink, Referent};
use crate::findings::{DUPLICATE_ID, LOCAL_TEXT, MOCHICRYPT, UNDEFINED_ID};
use crate::nesting::Placed;
use crate::tags::Tag;
use crate::wrappers::mochicrypt::PAYLOAD_CLASS;

#[derive(Clone, Copy)]
pub(crate) struct Context<'m> {
    pub version: u8,
    pub encoding: &'static Encoding,
    pub catalog: &'m Catalog,
    pub sink: Option<&'m EventSink<'m>>,
    /// The code of the tag that is being read.
    pub code: u16,
    /// The sprite or the button that is being read.
    pub parent: Option<u16>,
    /// Whether an earlier ExporterInfo tag says that fonts have no outlines.
    pub has_stripped_glyphs: bool,
}

impl Context<'_> {
    pub fn tag(self) -> &'static Tag {
        Tag::with_code(self.code)
    }

    #[inline(always)]
    pub fn emit(self, c: &Cursor<impl Mode>, event: impl FnOnce() -> Event) {
        events::emit(self.sink, c, event);
    }

    /// Like [`Self::emit`], for an event that only drawing needs.
    #[inline(always)]
    pub fn emit_detail(self, c: &Cursor<impl Mode>, event: impl FnOnce() -> Event) {
        events::emit_detail(self.sink, c, event);
    }

    /// Reads a list. Its items are returned only if the sink wants details, so that other passes
    /// allocate nothing.
    pub fn collect<T>(
        self,
        c: &mut Cursor,
        (name, about): (&'static str, &'static str),
        count: u32,
        item: impl Fn(&mut Cursor) -> Parse<T>,
    ) -> Parse<Vec<T>> {
        let items = RefCell::new(Vec::new());
        c.repeat(name, about, count, |c, _| {
            let item = item(c)?;
            if events::wants_details(self.sink) {
                items.borrow_mut().push(item);
            }
            Ok(())
        })?;
        Ok(items.into_inner())
    }

    /// Reads a string that is a URL.
    pub fn url<'a>(
        self,
        c: &mut Cursor<'a>,
        name: &'static str,
        about: &'static str,
    ) -> Parse<Text<'a>> {
        let url = self.string(c, name, about)?;
        self.emit(c, || Event::Url);
        Ok(url)
    }

    /// Reads a string that ends with a zero byte.
    pub fn string<'a>(
        self,
        c: &mut Cursor<'a, impl Mode>,
        name: &'static str,
        about: &'static str,
    ) -> Parse<Text<'a>> {
        let start = c.offset();
        let text = c.field(name, about).string(self.encoding)?;
        self.emit(c, || Event::text(start, text));
        if c.is_validating() && !text.bytes.is_ascii() {
            self.check_encoding(c.full()?, start, text);
        }
        Ok(text)
    }

    /// Reports only the first text of a movie whose encoding is in doubt.
    fn check_encoding(self, c: &mut Cursor, offset: u64, text: Text) {
        let message = match self.version {
            ..6 => {
                "This text is not ASCII, and a movie before version 6 does not record its encoding. If it looks garbled, choose another."
            }
            _ if str::from_utf8(text.bytes).is_err() => {
                "This text is not valid UTF-8, which a player reads it as from version 6 on. Its bytes are in the hex view."
            }
            _ => return,
        };
        if !self.catalog.has_doubtful_text.replace(true) {
            c.report_at(offset, LOCAL_TEXT, || message.to_owned());
        }
    }

    /// For the strings of newer tags, which are UTF-8 in any version.
    pub fn utf8(self) -> Self {
        Self {
            version: self.version.max(6),
            encoding: UTF_8,
            ..self
        }
    }

    /// Reads the id of the character that this tag defines.
    pub fn define(self, c: &mut Cursor, name: &'static str) -> Parse<u16> {
        let offset = c.offset();
        let id = c
            .field(name, "The id by which other tags refer to this character.")
            .u16()?;
        if c.is_validating() {
            let (tag, first) = self.catalog.update_character(id, |entry| {
                *entry.definition.get_or_insert((self.tag(), offset as u32))
            });
            if first != offset as u32 {
                c.report_at(offset, DUPLICATE_ID, || {
                    format!(
                        "Id {id} is defined again. The {} at 0x{first:X} has it, and Ruffle keeps the first.",
                        tag.name
                    )
                });
            }
        }
        self.emit(c, || {
            Event::Definition(Referent::Character(id), offset as usize)
        });
        self.label(c, id, String::new);
        Ok(id)
    }

    /// Reads the id of a character that another tag defines.
    pub fn refer(self, c: &mut Cursor, name: &'static str, about: &'static str) -> Parse<u16> {
        self.refer_unless(c, name, about, None)
    }

    /// Like [`Self::refer`], where one value stands for something else, such as no character.
    pub fn refer_unless(
        self,
        c: &mut Cursor,
        name: &'static str,
        about: &'static str,
        special: Option<(u16, &'static str)>,
    ) -> Parse<u16> {
        let offset = c.offset();
        let data = c.data();
        let stands_for = |id: u16| {
            special
                .filter(|(value, _)| *value == id)
                .map(|(_, meaning)| meaning)
        };
        let shown = |id: i64| {
            stands_for(id as u16).map_or_else(|| self.character(data, id as u16), Meaning::from)
        };
        let id = c.field(name, about).shown(shown).u16()?;
        if stands_for(id).is_none() {
            self.emit(c, || Event::Use(Referent::Character(id), offset as usize));
        }
        if c.is_validating()
            && stands_for(id).is_none()
            && self.catalog.character(id).definition.is_none()
        {
            let mut early_uses = self.catalog.early_uses.borrow_mut();
            let (offsets, count) = early_uses.entry(id).or_default();
            if offsets.len() < MAX_PLACES {
                offsets.push(offset as u32);
            }
            *count += 1;
        }
        Ok(id)
    }

    /// Takes note that the character `id` has just been placed at `depth`.
    pub fn place(self, c: &Cursor, id: u16, depth: u16) {
        if c.is_validating() {
            let offset = c.offset() as u32 - 1;
            self.catalog.nesting.add(Placed {
                parent: self.parent,
                depth,
                id,
                offset,
            });
        }
    }

    /// Reads the name under which the character `id` is exported.
    pub fn name<'a>(
        self,
        c: &mut Cursor<'a>,
        id: u16,
        name: &'static str,
        about: &'static str,
    ) -> Parse<Text<'a>> {
        let start = c.offset() as u32;
        let text = self.string(c, name, about)?;
        self.emit(c, || Event::SymbolName);
        if text.bytes == PAYLOAD_CLASS.as_bytes() {
            c.report_at(start.into(), MOCHICRYPT, || {
                format!("This movie is a MochiCrypt wrapper. The real one is encrypted in character {id}, and opens as an embedded file.")
            });
        }
        if c.is_validating() {
            self.catalog.update_character(id, |entry| {
                _ = entry
                    .name
                    .get_or_insert(start..start + text.bytes.len() as u32);
            });
        }
        Ok(text)
    }

    /// Labels a tag about the character `id`, as in `id 12 · 320 × 200 · Logo`.
    pub fn label<G: Display>(self, c: &mut Cursor, id: u16, summary: impl Fn() -> G) {
        let data = c.data();
        c.label(|| {
            joined([
                format!("id {id}"),
                summary().to_string(),
                self.exported_name(data, id),
            ])
        });
    }

    /// The label and the link for a reference to `id`.
    pub fn character(self, data: &[u8], id: u16) -> Meaning {
        let definition = self.catalog.character(id).definition;
        let kind = definition.map_or("not defined", |(tag, _)| tag.name);
        Meaning::linked(
            joined([
                format!("id {id}"),
                kind.to_owned(),
                self.exported_name(data, id),
            ]),
            definition.map(|(_, at)| Link::Item(at.into())),
        )
    }

    /// Reports what is wrong with how characters use each other, now that the whole movie has been
    /// read.
    pub fn check_uses(self, c: &mut Cursor) {
        if !c.is_validating() {
            return;
        }
        self.catalog.nesting.report(c);
        let undefined = self
            .catalog
            .early_uses
            .take()
            .into_iter()
            .filter(|&(id, _)| self.catalog.character(id).definition.is_none());
        for (id, (offsets, count)) in undefined {
            // Those past the first are only counted, so their offsets do not matter.
            for offset in offsets
                .into_iter()
                .chain(std::iter::repeat(0))
                .take(count as usize)
            {
                c.report_at(offset.into(), UNDEFINED_ID, || {
                    format!("Id {id} is used here, but no tag defines or imports it.")
                });
            }
        }
    }

    pub fn exported_name(self, data: &[u8], id: u16) -> String {
        let name = self
            .catalog
            .character(id)
            .name
            .and_then(|name| data.get(name.start as usize..name.end as usize));
        name.map(|bytes| {
            Text {
                bytes,
                encoding: self.encoding,
            }
            .to_string()
        })
        .unwrap_or_default()
    }
}

/// The parts that are not empty, with a dot between them.
pub(crate) fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" · ")
}
