//! A document as a picture: the one that its format describes, or else its bytes as bitplanes.

use std::ops::Range;

use packlens_base::limits::{MAX_NESTING, MAX_SIDE};
use packlens_format::{ExportError, ExportedFile, Format, Region, SpaceId, export_picture};
use packlens_media::{Raster, guess, palettes};
use packlens_protocol::picture::{
    Colors, Layout, MAX_PLANES, Palette, Picture, PictureSettings, Pixel,
};

use crate::document::{Document, Goal};
use crate::registry;

/// Layouts and palettes are looked for in no more bytes than the largest raw picture has.
const MAX_RAW_SIZE: usize = MAX_SIDE * MAX_SIDE;

impl Document {
    /// Whether it is a picture in a known format, packed or not.
    pub fn is_picture(&self) -> bool {
        self.file.format().is_some_and(Format::is_picture) || self.packs_a_picture()
    }

    fn packs_a_picture(&self) -> bool {
        let is_whole = self.file.decompressing_at().is_none() && self.missing().is_empty();
        let unpacked = self.unpacked().filter(|_| is_whole && !self.has_contents());
        let is_picture =
            |bytes| registry::probe(bytes).is_some_and(|(_, found)| found.format.is_picture());
        unpacked.is_some_and(|bytes| *self.pictures.is_packed.get_or_init(|| is_picture(bytes)))
    }

    /// Whether it is a picture, or plain data that could be one.
    pub fn may_be_picture(&self) -> bool {
        let is_plain = self.file.is_unknown() && self.size() > 0
            || self.unpacked().is_some() && !self.is_media();
        self.is_picture() || is_plain && !self.has_contents()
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

    /// A PNG file of the picture, or of that of the embedded file at `inside`.
    pub(crate) fn export_picture(
        &mut self,
        settings: &PictureSettings,
        inside: Option<&str>,
        depth: usize,
    ) -> Result<ExportedFile<'static>, ExportError> {
        if let Some(path) = inside.filter(|path| !path.is_empty() && depth < MAX_NESTING) {
            let (file, rest) = self
                .reach(Goal::Carved)
                .enter(path)
                .ok_or_else(ExportError::missing)?;
            let (mut member, _) = self
                .open_member(file.number as usize)
                .map_err(|reason| ExportError::from(&*reason))?;
            return member.reach(Goal::Decompressed).export_picture(
                settings,
                Some(&rest),
                depth + 1,
            );
        }
        if let Some(packed) = self.packed_picture(settings) {
            return packed.export_picture(settings, None, depth);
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
