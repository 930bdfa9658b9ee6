//! Writes the benchmark's inputs: `inputs CORPUS FOLDER`.
//!
//! All but the text are real tags, each used once, from the movies in CORPUS. Without it they are generated.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use packlens_explorer::Document;
use packlens_forge::{Lzma, binary_data, generate, movie, specimens, tag};
use swf::Tag;

#[derive(Default)]
struct Tags {
    code: Vec<u8>,
    shapes: Vec<u8>,
    media: Vec<u8>,
}

fn main() -> io::Result<()> {
    let [_, corpus, folder] = &env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        return Err(io::Error::other("usage: inputs CORPUS FOLDER"));
    };
    let Tags { code, shapes, media } = if corpus.is_dir() { real_tags(corpus)? } else { generated_tags() };
    let text = binary_data(1, generate::text(9, 20_000_000));

    fs::create_dir_all(folder)?;
    for (name, tags) in [("code", code), ("shapes", shapes), ("media", media), ("text", text)] {
        let (movie, plain) = (movie(13, 0, tags), folder.join(format!("{name}.fws")));
        if fs::read(&plain).ok().as_ref() != Some(&movie) {
            fs::write(folder.join(format!("{name}.swf")), Lzma::default().zws(&movie))?;
            fs::write(plain, movie)?;
        }
    }
    let noise = || {
        movie(13, 0, (0..1000).flat_map(|id| binary_data(id, generate::noise(id.into(), 100_000))).collect::<Vec<_>>())
    };
    let large: [(_, &dyn Fn() -> Vec<u8>); 2] =
        [("large-text", &|| generate::long_movie(1, 100_000_000, 4000)), ("large-noise", &noise)];
    for (name, movie) in large {
        let path = folder.join(name).with_extension("swf");
        if !path.exists() {
            fs::write(path, Lzma { effort: 0, ..Lzma::default() }.zws(&movie()))?;
        }
    }
    Ok(())
}

/// Those that the `swf` crate can read too.
fn real_tags(corpus: &Path) -> io::Result<Tags> {
    let mut paths = fs::read_dir(corpus)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let (mut seen, mut tags) = (HashSet::new(), Tags::default());
    for path in paths {
        let mut document = Document::from_bytes(fs::read(path)?);
        while document.step_unpacking() {}
        let Some(Ok(movie)) = document.unpacked().map(|(movie, _)| swf::decompress_swf(movie)) else { continue };
        let mut reader = swf::read::Reader::new(&movie.data, 13);
        while let (before, Ok(tag)) = (reader.get_ref(), reader.read_tag()) {
            let kind = match tag {
                Tag::DoAbc(_) | Tag::DoAbc2(_) | Tag::DoAction(_) | Tag::DoInitAction { .. } => &mut tags.code,
                Tag::DefineShape(_) | Tag::DefineMorphShape(_) | Tag::DefineFont(_) | Tag::DefineFont2(_) => {
                    &mut tags.shapes
                }
                Tag::DefineBits { .. }
                | Tag::DefineBitsJpeg2 { .. }
                | Tag::DefineBitsJpeg3(_)
                | Tag::DefineBitsLossless(_) => &mut tags.media,
                Tag::DefineSound(_) | Tag::SoundStreamBlock(_) | Tag::VideoFrame(_) => &mut tags.media,
                _ => continue,
            };
            let bytes = &before[..before.len() - reader.get_ref().len()];
            if seen.insert(bytes.to_vec()) {
                kind.extend(bytes);
            }
        }
    }
    Ok(tags)
}

fn generated_tags() -> Tags {
    eprintln!("*** There is no corpus, so code, shapes and media are generated ***");
    let noisy = |seed| [generate::noise(seed, 90_000), generate::text(seed, 10_000)].concat();
    let abc = |seed| tag(72, specimens::abc_with_code(&generate::instructions(seed, 20_000)));
    Tags {
        code: (0..100).flat_map(abc).collect(),
        shapes: (0..400).flat_map(|id| generate::shape(id, 2000)).collect(),
        media: (0..60).flat_map(|seed| binary_data(1, noisy(seed))).collect(),
    }
}
