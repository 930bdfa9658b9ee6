//! Writes the benchmark's inputs: `inputs CORPUS FOLDER SET`.
//!
//! Code, shapes and media are real tags from every other movie in CORPUS: the even ones for the set
//! `tuning`, and the odd ones for the set `report`. Without CORPUS they are generated, as all else
//! is, from a seed that differs between the sets.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use packlens_explorer::{Document, Goal};
use packlens_fixtures::{Lzma, binary_data, cws, generate, movie, specimens, tag};
use swf::Tag;

const MB: usize = 1_000_000;
/// Less than the distinct code or media of a set, so that the compressor never sees a repeat.
const DICTIONARY: u32 = 1 << 20;

#[derive(Default)]
struct Tags {
    code: Vec<u8>,
    shapes: Vec<u8>,
    media: Vec<u8>,
}

fn main() -> io::Result<()> {
    let [_, corpus, folder, set] = &env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..]
    else {
        return Err(io::Error::other("usage: inputs CORPUS FOLDER SET"));
    };
    let seed = u64::from(set == Path::new("report"));
    let Tags {
        code,
        shapes,
        media,
    } = if corpus.is_dir() {
        real_tags(corpus, seed as usize)?
    } else {
        generated_tags(seed)
    };
    assert!(code.len().min(media.len()) > DICTIONARY as usize);
    let write = |name: &str, make: &dyn Fn() -> Vec<u8>| match folder.join(name) {
        path if path.exists() => Ok(()),
        path => fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(path, make())),
    };
    let usual = Lzma {
        dictionary: DICTIONARY,
        ..Lzma::default()
    };
    let quick = Lzma {
        dictionary: DICTIONARY,
        effort: 0,
        ..Lzma::default()
    };
    let filled = |tags: &[u8], size: usize| tags.repeat((size + tags.len() / 2) / tags.len());

    let text = binary_data(1, generate::text(seed, 20 * MB));
    for (name, tags) in [
        ("code", filled(&code, 20 * MB)),
        ("media", filled(&media, 12 * MB)),
        ("text", text),
    ] {
        let movie = movie(13, 0, tags);
        write(&format!("{name}.zws"), &|| usual.zws(&movie))?;
        write(&format!("{name}.cws"), &|| cws(&movie))?;
        write(&format!("{name}.fws"), &|| movie.clone())?;
        write(&format!("{name}.raw"), &|| movie[..4 * MB].to_vec())?;
        write(&format!("{name}.pak"), &|| {
            packlens_amiga::bytekiller::pack(&movie[..4 * MB]).bytes
        })?;
    }
    write("shapes.fws", &|| movie(13, 0, filled(&shapes, 10 * MB)))?;
    write("tiny.fws", &|| {
        movie(13, 0, [tag(28, [1, 0]), tag(1, [])].concat().repeat(MB / 2))
    })?;

    let mixed = [code, shapes, media].concat();
    write("small.zws", &|| {
        usual.zws(&generate::long_movie(seed, 5000, 500))
    })?;
    write("usual.fws", &|| movie(13, 0, &mixed))?;
    write("usual.zws", &|| quick.zws(&movie(13, 0, &mixed)))?;
    write("tenfold.zws", &|| {
        quick.zws(&movie(13, 0, mixed.repeat(10)))
    })?;
    write("large.zws", &|| {
        quick.zws(&movie(13, 0, filled(&mixed, 100 * MB)))
    })?;
    write("large.cws", &|| {
        cws(&movie(13, 0, filled(&mixed, 100 * MB)))
    })?;
    write("huge.cws", &|| {
        cws(&generate::long_movie(seed, 500 * MB, 40_000))
    })?;
    let small: Vec<_> = (0..50)
        .map(|number| generate::long_movie(100 * seed + number, 500 + 400 * number as usize, 300))
        .collect();
    (0..5000).try_for_each(|number| {
        write(&format!("folder/{}/{number}.swf", number / 500), &|| {
            cws(&small[number % 50])
        })
    })
}

/// Those that the `swf` crate can read too.
fn real_tags(corpus: &Path, parity: usize) -> io::Result<Tags> {
    let mut paths = fs::read_dir(corpus)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut seen = HashSet::new();
    let mut tags = Tags::default();
    for path in paths.into_iter().skip(parity).step_by(2) {
        let mut document = Document::from_bytes(fs::read(path)?);
        document.reach(Goal::Decompressed);
        let Some(Ok(movie)) = document.unpacked().map(swf::decompress_swf) else {
            continue;
        };
        let mut reader = swf::read::Reader::new(&movie.data, 13);
        while let (before, Ok(tag)) = (reader.get_ref(), reader.read_tag()) {
            let kind = match tag {
                Tag::DoAbc(_) | Tag::DoAbc2(_) | Tag::DoAction(_) | Tag::DoInitAction { .. } => {
                    &mut tags.code
                }
                Tag::DefineShape(_)
                | Tag::DefineMorphShape(_)
                | Tag::DefineFont(_)
                | Tag::DefineFont2(_) => &mut tags.shapes,
                Tag::DefineBits { .. }
                | Tag::DefineBitsJpeg2 { .. }
                | Tag::DefineBitsJpeg3(_)
                | Tag::DefineBitsLossless(_) => &mut tags.media,
                Tag::DefineSound(_) | Tag::SoundStreamBlock(_) | Tag::VideoFrame(_) => {
                    &mut tags.media
                }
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

fn generated_tags(seed: u64) -> Tags {
    eprintln!("*** There is no corpus, so code, shapes and media are generated ***");
    let noisy = |seed| [generate::noise(seed, 90_000), generate::text(seed, 10_000)].concat();
    let abc = |seed| {
        tag(
            72,
            specimens::abc_with_code(&generate::instructions(seed, 20_000)),
        )
    };
    Tags {
        code: (1000 * seed..1000 * seed + 100).flat_map(abc).collect(),
        shapes: (0..400)
            .flat_map(|id| generate::shape(id + 1000 * seed as u16, 2000))
            .collect(),
        media: (1000 * seed..1000 * seed + 60)
            .flat_map(|seed| binary_data(1, noisy(seed)))
            .collect(),
    }
}
