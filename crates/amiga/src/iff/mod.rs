//! IFF: nested chunks. Of its types, ILBM and PBM are pictures, and 8SVX is a sound.

mod chunks;
mod picture;
mod sound;

use std::cell::RefCell;
use std::ops::Range;

use packlens_cursor::{Cursor, Mark, Parse};
use packlens_format::stream::StreamFields;
use packlens_format::table::latin1;
use packlens_format::{
    Contents, Evidence, File, Format, Match, Output, Probe, SpaceId, export_picture,
};
use packlens_media::{Raster, palettes};
use packlens_protocol::contents::AssetKind;
use packlens_protocol::picture::{Color, PaletteForm};

use self::chunks::Chunk;
use self::picture::Picture;
use self::sound::Sound;
use crate::assets::{Asset, Assets, Exporter};

packlens_cursor::finding_kinds! {
    /// The findings that are particular to IFF.
    IFF_FINDINGS {
        UNDRAWABLE = Error "iff-picture" "A picture has an impossible size, an unknown compression, or fewer pixels than its header says.";
    }
}

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "IFF",
    about: "Every chunk as fields. Draws ILBM and PBM pictures, and plays 8SVX sounds.",
    ids: || vec!["iff"],
    open,
    findings: IFF_FINDINGS,
    file_name: "data.iff",
    ..Probe::DEFAULT
};

struct Iff {
    /// The type of the outermost chunk.
    ty: String,
    /// The chunks directly inside it.
    chunks: Vec<Chunk>,
    /// The offset after it.
    end: usize,
    palette: Vec<Color>,
    /// `None` if it is no picture.
    picture: Option<Result<Picture, String>>,
    sound: Option<Sound>,
}

/// A file's bytes, and the chunks of its outermost FORM.
#[derive(Clone, Copy)]
struct Form<'a> {
    file: &'a [u8],
    chunks: &'a [Chunk],
}

impl<'a> Form<'a> {
    fn chunk(self, id: &[u8; 4]) -> Option<&'a Chunk> {
        self.chunks.iter().find(|chunk| chunk.id == *id)
    }

    fn data(self, id: &[u8; 4]) -> Option<&'a [u8]> {
        self.file.get(self.chunk(id)?.data.clone())
    }
}

fn open(file: &[u8]) -> Option<Match> {
    let (header, ty) = file.first_chunk::<12>()?.split_at(8);
    let is_id = |byte: &u8| byte.is_ascii_uppercase() || byte.is_ascii_digit() || *byte == b' ';
    // Text can start with these words, and would claim a size that no such file has.
    if !matches!(&header[..4], b"FORM" | b"LIST" | b"CAT ")
        || header[4] >= b'\t'
        || !ty.iter().all(is_id)
    {
        return None;
    }
    let chunks = RefCell::default();
    let end =
        Mark::from(file).read(|c| chunks::chunk(c, Some(&chunks)).map(|_| c.offset() as usize));
    let chunks = chunks.into_inner();
    let form = Form {
        file,
        chunks: &chunks,
    };
    let palette = palettes::read(PaletteForm::Bytes, form.data(b"CMAP").unwrap_or_default());
    let iff = Iff {
        ty: latin1(ty).trim_end().to_owned(),
        end: end.unwrap_or(file.len()),
        picture: Picture::of(form, ty, &palette),
        sound: Sound::of(form).filter(|_| ty == b"8SVX"),
        palette,
        chunks,
    };
    Some(Match::new(iff, [Evidence::Signature, Evidence::Lengths]))
}

impl Iff {
    fn drawable(&self) -> Option<&Picture> {
        self.picture.as_ref()?.as_ref().ok()
    }

    fn asset(&self) -> Option<(AssetKind, Asset)> {
        let body = self.chunks.iter().find(|chunk| chunk.id == *b"BODY")?;
        let items = [body]
            .into_iter()
            .chain(&self.chunks)
            .map(Chunk::offset)
            .collect();
        let (kind, export): (_, Exporter) = match self.sound.clone() {
            Some(sound) => (
                AssetKind::Sound,
                Box::new(move |file| sound.export(file.input.bytes)),
            ),
            None => {
                let picture = self.drawable()?.clone();
                (
                    AssetKind::Image,
                    Box::new(move |file| export_picture(&picture.raster, picture.bytes(file))),
                )
            }
        };
        Some((
            kind,
            Asset {
                title: self.title(),
                items,
                export,
            },
        ))
    }
}

impl Format for Iff {
    fn id(&self) -> &'static str {
        "iff"
    }

    fn has_editable_fields(&self) -> bool {
        true
    }

    fn title(&self) -> String {
        match (self.drawable(), &self.sound) {
            (Some(picture), _) => format!("IFF {} picture, {picture}", self.ty),
            (_, Some(sound)) => format!("IFF {} sound, {sound}", self.ty),
            _ => format!("IFF {}", self.ty),
        }
    }

    fn is_media(&self) -> bool {
        true
    }

    fn is_picture(&self) -> bool {
        self.picture.is_some()
    }

    fn picture(&self) -> Result<(SpaceId, Raster), String> {
        let picture = self.picture.clone().ok_or("it is no picture")??;
        Ok((picture.space(), picture.raster))
    }

    fn palette(&self) -> Vec<Color> {
        self.palette.clone()
    }

    fn outputs(&self, _: usize) -> Vec<Output> {
        Vec::from_iter(self.drawable().and_then(Picture::output))
    }

    fn contents(&self) -> Option<Box<dyn Contents>> {
        let (kind, asset) = self.asset()?;
        let before_body = 0..asset.items[0];
        Some(Assets::boxed(kind, vec![asset], before_body))
    }

    fn unstructured(&self, file: File) -> Vec<Range<usize>> {
        self.may_hide_packed_data(file.size)
    }

    /// Games keep packed data in chunks of their own types.
    fn may_hide_packed_data(&self, size: usize) -> Vec<Range<usize>> {
        let is_understood = self.picture.is_some() || self.sound.is_some();
        let start = if is_understood { self.end } else { 4 };
        Vec::from_iter((start < size).then_some(start..size))
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        chunks::chunk(c, None)?;
        if c.has(1)? {
            c.field(
                "AfterEnd",
                "Bytes after the last chunk, which programs ignore.",
            )
            .rest()?;
        }
        if let Some(fields) = StreamFields::of(file, "Chunks") {
            fields.report_ending(c)?;
        }
        let fault = match &self.picture {
            Some(Ok(picture)) => picture.shortfall(),
            Some(Err(reason)) => Some(format!("The picture cannot be drawn: {reason}.")),
            None => None,
        };
        if let Some(message) = fault {
            let header = self.chunks.iter().find(|chunk| chunk.id == *b"BMHD");
            c.report_at(
                header.map_or(0, |header| header.data.start as u64),
                UNDRAWABLE,
                || message,
            );
        }
        Ok(())
    }

    fn describe_output(&self, _: usize, _: File, c: &mut Cursor) -> Parse {
        self.drawable().map_or(Ok(()), |picture| picture.rows(c))
    }

    fn expanded(&self) -> &'static [&'static str] {
        &["file/Chunks"]
    }
}
