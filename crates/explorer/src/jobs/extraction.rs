//! Making a file of each thing that a document contains, and of each thing that those contain.

use std::borrow::Cow;

use packlens_base::Names;
use packlens_base::limits::{MAX_EXTRACTED, MAX_EXTRACTED_FILES};
use packlens_format::{Contents, ExportError, ExportedFile, SpaceInfo};
use packlens_protocol::contents::{AssetKind, Export};
use packlens_protocol::picture::PictureSettings;

use crate::document::{Document, EmbeddedWalker, Goal, Visited, note_message};

packlens_cursor::finding_kinds! {
    /// The findings that only extracting can bring up.
    EXTRACTION_FINDINGS {
        EXTRACTION_LIMIT = Error "extraction-limit" "A limit keeps an asset, a part of one, or the rest of the file from being extracted.";
    }
}

/// What an extraction writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtractionScope {
    /// Assets, listings, embedded files and plain data.
    Everything,
    /// The decompressed data of the file and of each file inside it, under their own names. Each
    /// name follows that of the outermost file.
    UnpackedData,
}

/// An extraction under way. Each call must be given the same document.
pub struct Extraction {
    scope: ExtractionScope,
    walker: EmbeddedWalker,
    /// The number of the current file's next item.
    next: usize,
    /// The current file's assets to export, once they have been listed.
    assets: Option<Vec<AssetExport>>,
    names: Names,
    files: usize,
    size: u64,
}

/// One item, as a file or as the reason why there is none.
pub struct Extracted<'a> {
    /// The path of the field that it is made from.
    pub path: String,
    /// Its name, which has its folders too and is like no other, and its bytes.
    pub file: Option<(String, Cow<'a, [u8]>)>,
    /// How the file differs from its source, or why there is none.
    pub remarks: Vec<String>,
}

/// Something to extract.
struct Item {
    /// What to export, or why there is nothing.
    export: Result<Export, String>,
    /// The folder that it goes to, with a slash.
    folder: String,
    path: String,
}

impl Extraction {
    /// An extraction that has not begun.
    pub fn new(scope: ExtractionScope) -> Self {
        Self {
            scope,
            walker: match scope {
                ExtractionScope::Everything => EmbeddedWalker::new(Goal::Carved),
                ExtractionScope::UnpackedData => EmbeddedWalker::of_wrappers(),
            },
            next: 0,
            assets: None,
            names: Names::default(),
            files: 0,
            size: 0,
        }
    }

    /// The walk over the files. Its findings say what could not be extracted.
    pub fn walker(&self) -> &EmbeddedWalker {
        &self.walker
    }

    /// Works for a moment, or makes one file and hands it to `take`.
    pub fn step<T>(&mut self, root: &mut Document, take: impl FnOnce(Extracted) -> T) -> Option<T> {
        let Visited {
            document,
            prefix,
            folder,
            name: own_name,
            is_own_file,
        } = self.walker.current(root)?;
        let item = match self.scope {
            ExtractionScope::Everything => {
                let assets = self.assets.get_or_insert_with(|| asset_exports(document));
                any_item(document, assets, self.next, prefix.is_empty())
            }
            ExtractionScope::UnpackedData => {
                unpacked_item(document, self.next, is_own_file, prefix.is_empty())
            }
        };
        let Some(item) = item else {
            self.walker.advance(root);
            self.next = 0;
            self.assets = None;
            return None;
        };
        let path = format!("{prefix}{}", item.path);
        if self.size > MAX_EXTRACTED || self.files >= MAX_EXTRACTED_FILES {
            let message = "This and the rest are not extracted, as the limit of 4 GiB or of 200,000 files is reached.";
            self.walker.report(EXTRACTION_LIMIT, &path, message);
            self.walker.stop();
            return None;
        }
        self.next += 1;

        let is_guess = matches!(item.export, Ok(Export::Picture(_)));
        let (file, mut remarks, is_past_limit) =
            match item.export.map(|export| document.export(&export)) {
                Ok(Ok(ExportedFile {
                    bytes,
                    name,
                    remarks,
                    is_past_limit,
                    ..
                })) => {
                    let name = self.names.unique(&match self.scope {
                        ExtractionScope::Everything => format!("{folder}{}{name}", item.folder),
                        ExtractionScope::UnpackedData => own_name.to_owned(),
                    });
                    (Some((name, bytes)), remarks, is_past_limit)
                }
                Ok(Err(error @ ExportError { is_past_limit, .. })) => {
                    (None, vec![error.to_string()], is_past_limit)
                }
                Err(reason) => (None, vec![reason], false),
            };
        if is_guess {
            remarks.push(
                "The layout of its bitplanes is a guess. Rendering it offers others.".to_owned(),
            );
        }
        self.files += 1;
        self.size += file.as_ref().map_or(0, |(_, bytes)| bytes.len() as u64);
        let limit_message = is_past_limit.then(|| remarks.join(" "));
        let taken = take(Extracted {
            path: path.clone(),
            file,
            remarks,
        });
        if let Some(message) = limit_message {
            self.walker.report(EXTRACTION_LIMIT, &path, &message);
        }
        Some(taken)
    }
}

/// The number of an asset, one file to make of it, and that file's folder.
type AssetExport = (usize, Export, &'static str);

fn asset_exports(document: &Document) -> Vec<AssetExport> {
    let Some(contents) = document.inventory.of_format() else {
        return Vec::new();
    };
    let mut exports = Vec::new();
    for (number, kind) in (0..).map_while(|number| Some((number, contents.asset_kind(number)?))) {
        let Some(folder) = kind.folder() else {
            continue;
        };
        exports.push((
            number,
            Export::Asset {
                number: number as u64,
                focus: None,
            },
            folder,
        ));
        let has_glyphs = || {
            contents
                .asset(document.file.view(), number)
                .is_some_and(|font| font.has_glyphs)
        };
        if kind == AssetKind::Font && has_glyphs() {
            exports.push((number, Export::TrueType(number as u64), folder));
        }
    }
    exports
}

/// The item with this `number`, counting through assets, scripts, embedded files, and last the
/// plain data and its picture.
fn any_item(
    document: &mut Document,
    assets: &[AssetExport],
    number: usize,
    is_root: bool,
) -> Option<Item> {
    let item = |export, folder: &str, path: Option<String>| {
        Some(Item {
            export: Ok(export),
            folder: format!("{folder}/"),
            path: path.unwrap_or_default(),
        })
    };
    if let Some((asset, export, folder)) = assets.get(number) {
        return item(
            export.clone(),
            folder,
            document.asset(*asset).map(|asset| asset.path),
        );
    }
    let contents = document.inventory.of_format();
    let number = number - assets.len();
    let Some(number) = number.checked_sub(contents.map_or(0, Contents::script_count)) else {
        return item(
            Export::Listing(number as u64),
            "scripts",
            document.script(number).map(|script| script.path),
        );
    };
    match number.checked_sub(document.member_count()) {
        None => item(
            Export::Embedded(number as u64),
            "embedded",
            document.embedded(number).map(|file| file.path),
        ),
        Some(number) => {
            let has_data = contents.is_none()
                && document.unpacked().is_some()
                && (is_root || !document.is_media());
            let data = has_data.then_some((Export::Unpacked, "data"));
            let screen = document
                .is_screen()
                .then(|| (Export::Picture(PictureSettings::default()), "images"));
            let (export, folder) = data.into_iter().chain(screen).nth(number)?;
            let space = document.unpacked_space().unwrap_or(SpaceInfo::FILE.name);
            item(export, folder, Some(space.to_owned()))
        }
    }
}

/// The decompressed data, and then each packed stream that Packlens only names.
fn unpacked_item(
    document: &mut Document,
    number: usize,
    is_own_file: bool,
    is_root: bool,
) -> Option<Item> {
    let root = document.roots().into_iter().next().unwrap_or_default();
    let own = match document.unpacked_size().filter(|_| !document.is_media()) {
        _ if !is_own_file || document.is_archive() && document.member_count() > 0 => None,
        Some(_) if document.unpacked().is_some() => Some(Ok(Export::Unpacked)),
        Some(_) => Some(Err(format!(
            "Packlens does not unpack this: {}.",
            document.description()
        ))),
        // A member that is not packed itself has been taken out of its archive, which is all the
        // unpacking it needs.
        None => (!is_root).then(|| {
            Ok(Export::Bytes {
                space: root.clone(),
                bytes: 0..document.size(),
            })
        }),
    };
    let only_named = document
        .file
        .packed_data
        .found
        .iter()
        .filter(|(_, carved)| carved.storage.is_none());
    let only_named = only_named.map(|(_, carved)| {
        Err(format!(
            "{} Packlens does not unpack it.",
            note_message(carved)
        ))
    });
    let export = own.into_iter().chain(only_named).nth(number)?;
    Some(Item {
        export,
        folder: String::new(),
        path: root,
    })
}
