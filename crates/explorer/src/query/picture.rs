//! A document as a picture: the one that its format describes, or else its bytes as bitplanes.

use std::ops::Range;

use packlens_base::limits::MAX_SIDE;
use packlens_format::{ExportError, ExportedFile, Format, Member, Region, SpaceId, export_picture};
use packlens_media::{Raster, guess, palettes};
use packlens_protocol::picture::{
    Colors, Layout, MAX_PLANES, Order, Palette, Picture, PictureSettings, Pixel, like_named,
};

use crate::document::{Document, Goal, UnpackedKind};
use crate::registry;

/// Layouts and palettes are looked for in no more bytes than the largest raw picture has.
const MAX_RAW_SIZE: usize = MAX_SIDE * MAX_SIDE;

impl Document {
    /// Whether it is a picture in a known format, packed or not.
    pub fn is_picture(&self) -> bool {
        self.file.format().is_some_and(Format::is_picture) || self.packs_a_picture()
    }

    fn packs_a_picture(&self) -> bool {
        self.unpacked_kind() == Some(UnpackedKind::Picture)
    }

    /// What the unpacked data is, once all of it is there.
    fn unpacked_kind(&self) -> Option<UnpackedKind> {
        let is_whole = self.file.decompressing_at().is_none() && self.missing().is_empty();
        let bytes = self
            .unpacked()
            .filter(|_| is_whole && !self.has_contents())?;
        Some(
            *self
                .pictures
                .unpacked_kind
                .get_or_init(|| match registry::probe(bytes) {
                    Some((_, found)) if found.format.is_picture() => UnpackedKind::Picture,
                    Some(_) => UnpackedKind::OtherFormat,
                    None => UnpackedKind::Plain,
                }),
        )
    }

    /// Whether it is a picture, or plain data that could be one.
    pub fn may_be_picture(&self) -> bool {
        self.is_picture() || self.raw_bytes().is_some()
    }

    /// Whether it is plain data, packed or not, of just the size of a screen.
    pub(crate) fn is_screen(&self) -> bool {
        self.raw_bytes().is_some_and(guess::is_screen)
    }

    /// Its bytes or its unpacked ones, if those are in no known format.
    fn raw_bytes(&self) -> Option<&[u8]> {
        if self.file.is_unknown() {
            return Some(self.bytes()).filter(|bytes| !bytes.is_empty());
        }
        self.unpacked()
            .filter(|_| !self.is_media() && self.unpacked_kind() == Some(UnpackedKind::Plain))
    }

    /// The picture that the unpacked data is, unless `settings` name other bytes.
    fn packed_picture(&mut self, settings: &PictureSettings) -> Option<&mut Self> {
        if settings.source.is_some() || !self.packs_a_picture() {
            return None;
        }
        if self.pictures.packed.is_none() {
            self.pictures.packed = Some(Box::new(Self::from_bytes(self.unpacked()?.to_vec())));
        }
        Some(self.pictures.packed.as_mut()?.reach(Goal::Decompressed))
    }

    /// The picture that `settings` give, or why there is none. It needs [`Goal::Decompressed`].
    pub fn picture(&mut self, settings: &PictureSettings) -> Result<Picture, String> {
        if let Some(packed) = self.packed_picture(settings) {
            let picture = packed.picture(settings)?;
            let inside = self.embedded(0).map(|file| file.path);
            return Ok(Picture { inside, ..picture });
        }
        self.drawing(settings).map(|drawing| drawing.picture)
    }

    /// One of its pixels.
    pub fn pixel(&mut self, settings: &PictureSettings, x: u32, y: u32) -> Option<Pixel> {
        if let Some(packed) = self.packed_picture(settings) {
            return packed.pixel(settings, x, y);
        }
        let Drawing { raster, data, .. } = self
            .drawing(settings)
            .ok()
            .filter(|drawing| y < drawing.raster.layout.height)?;
        let number = *raster.numbers(data, y).get(x as usize)? % (1 << raster.layout.planes);
        let [color @ .., _] = raster.row(data, y)[x as usize];
        Some(Pixel {
            number: number as u32,
            color,
            bit: (raster.layout.order != Order::Chunky).then_some(7 - (x % 8) as u8),
            offsets: raster.offsets(x, y).collect(),
        })
    }

    /// The palettes in it, for a picture of so many `planes` in another file.
    pub fn palettes(&mut self, planes: u8) -> Vec<Palette> {
        if let Some(packed) = self.packed_picture(&PictureSettings::default()) {
            return packed.palettes(planes);
        }
        let stored = self.file.format().map(Format::palette).unwrap_or_default();
        if !stored.is_empty() {
            let setting = Colors::Given(stored.clone());
            return vec![Palette {
                title: "Its palette".to_owned(),
                setting,
                colors: stored,
            }];
        }
        let bytes = self.unpacked().unwrap_or(self.bytes());
        palettes::find(&bytes[..bytes.len().min(MAX_RAW_SIZE)], planes)
    }

    /// The likeliest palette of each member whose name is like that of the one at `path`.
    pub fn palettes_beside(&mut self, path: &str, planes: u8) -> Vec<Palette> {
        let Some((picture, _)) = self.enter(path) else {
            return Vec::new();
        };
        let members = self.members_so_far();
        let own_name = &members[picture.number as usize].name;
        let alike = like_named(own_name, members.iter().enumerate(), |(_, member)| {
            (&member.name, member.data().size() as u64)
        });
        let palette = |(number, member): (usize, &Member)| {
            let (mut file, _) = self.open_member(number).ok()?;
            let first = file
                .reach(Goal::Decompressed)
                .palettes(planes)
                .into_iter()
                .next()?;
            Some(first.taken_from(member.name.rsplit('/').next()?, planes))
        };
        alike.into_iter().filter_map(palette).collect()
    }

    /// A PNG file of the picture.
    pub(crate) fn export_picture(
        &mut self,
        settings: &PictureSettings,
    ) -> Result<ExportedFile<'static>, ExportError> {
        if let Some(packed) = self.packed_picture(settings) {
            return packed.export_picture(settings);
        }
        let drawing = self
            .drawing(settings)
            .map_err(|reason| ExportError::from(&*reason))?;
        export_picture(&drawing.raster, drawing.data)
    }

    fn drawing(&mut self, settings: &PictureSettings) -> Result<Drawing<'_>, String> {
        let format = self
            .file
            .format()
            .filter(|format| format.is_picture() && settings.source.is_none());
        let described = format.map(Format::picture).transpose()?;
        let is_described = described.is_some();
        let (space, mut raster, guesses, found) = match described {
            Some((space, raster)) => (space, raster, Vec::new(), Vec::new()),
            None => {
                let (space, bytes) = self.raw_source(settings)?;
                let guesses = self.guesses(space, &bytes);
                let raster = Raster::new(within_limits(settings.layout.unwrap_or(guesses[0]))?);
                let data = self.file.view().bytes(space);
                let found =
                    palettes::find(&data[..data.len().min(MAX_RAW_SIZE)], raster.layout.planes);
                (space, raster, guesses, found)
            }
        };
        let data = self.file.view().bytes(space);
        let colors = match &settings.colors {
            Some(colors) => colors.clone(),
            None if is_described => Colors::Given(raster.colors.clone()),
            None => palette_beside(&raster, &found),
        };
        raster.colors = match &colors {
            Colors::Grey => Vec::new(),
            &Colors::At(form, offset) => {
                palettes::read(form, &data[offset.min(data.len() as u64) as usize..])
            }
            Colors::Given(colors) => colors.clone(),
        };
        let picture = Picture {
            space: self.file.info(space).name.to_owned(),
            layout: raster.layout,
            colors,
            is_described,
            inside: None,
            guesses,
            palettes: found,
        };
        Ok(Drawing {
            picture,
            raster,
            data,
        })
    }

    fn raw_source(&self, settings: &PictureSettings) -> Result<(SpaceId, Range<usize>), String> {
        let (space, bytes) = match &settings.source {
            Some((name, bytes)) => (self.file.space_named(name), bytes.clone()),
            None if self.unpacked().is_some() => (Some(SpaceId::UNPACKED), 0..u64::MAX),
            None => (self.file.spaces().next(), 0..u64::MAX),
        };
        let space =
            space.ok_or("only the bytes of the file or of its unpacked data can be drawn")?;
        let size = self.file.view().bytes(space).len() as u64;
        let start = bytes.start.min(size) as usize;
        let end = (bytes.end.min(size) as usize).min(start + MAX_RAW_SIZE);
        (start < end)
            .then_some((space, start..end))
            .ok_or_else(|| "there are no bytes to draw".to_owned())
    }

    /// There is at least one.
    fn guesses(&mut self, space: SpaceId, bytes: &Range<usize>) -> Vec<Layout> {
        let source = Region {
            space,
            bytes: bytes.clone(),
        };
        self.pictures
            .guesses
            .take_if(|(last, _)| last.space != space || last.bytes != *bytes);
        let (_, guesses) = self.pictures.guesses.get_or_insert_with(|| {
            let mut layouts = guess::layouts(
                &self.file.view().bytes(space)[bytes.clone()],
                MAX_SIDE as u32,
            );
            layouts
                .iter_mut()
                .for_each(|layout| layout.offset += bytes.start as u64);
            (source, layouts)
        });
        guesses.clone()
    }
}

struct Drawing<'a> {
    picture: Picture,
    raster: Raster,
    data: &'a [u8],
}

fn within_limits(layout: Layout) -> Result<Layout, String> {
    let sides = 1..=MAX_SIDE as u32;
    if !sides.contains(&layout.width) || !sides.contains(&layout.height) {
        Err(format!(
            "a raw picture's sides must have 1 to {MAX_SIDE} pixels"
        ))
    } else if !(1..=MAX_PLANES).contains(&layout.planes) {
        Err(format!("a raw picture must have 1 to {MAX_PLANES} planes"))
    } else {
        Ok(layout)
    }
}

/// The first palette that does not lie among the pixels.
fn palette_beside(raster: &Raster, found: &[Palette]) -> Colors {
    let pixels = raster.layout.offset..raster.layout.offset.saturating_add(raster.size());
    let is_beside = |palette: &&Palette| matches!(palette.setting, Colors::At(_, offset) if !pixels.contains(&offset));
    found
        .iter()
        .find(is_beside)
        .map_or(Colors::Grey, |palette| palette.setting.clone())
}
