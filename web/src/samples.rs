//! The sample files. They are part of the page, so opening one makes no request.

use packlens_protocol::permalink::Permalink;

use crate::browser::files;
use crate::state::FileRef;

pub struct Sample {
    pub title: &'static str,
    pub about: &'static str,
    files: &'static [SampleFile],
}

struct SampleFile {
    name: &'static str,
    bytes: &'static [u8],
    /// Users' links hold this, so a sample's bytes never change.
    sha256: &'static str,
}

macro_rules! sample_file {
    ($name:literal, $sha256:literal) => {
        SampleFile {
            name: $name,
            bytes: include_bytes!(concat!("../samples/", $name)),
            sha256: $sha256,
        }
    };
}

pub static SAMPLES: [Sample; 4] = [
    Sample {
        title: "A movie in LZMA",
        about: "A bouncing ball, as a ZWS file",
        files: &[sample_file!(
            "ball-lzma.swf",
            "ef6210e2b5100f06017d2acff685a3ac6ea4a600932f310357ccee6c84d24195"
        )],
    },
    Sample {
        title: "The same in zlib",
        about: "CWS, the most common kind",
        files: &[sample_file!(
            "ball-zlib.swf",
            "9a174b17db2e1fe916b84b2e62fd6d1db85dd1536135a772ebfbe81ebba5999b"
        )],
    },
    Sample {
        title: "A damaged file",
        about: "Cut short: see what is recovered",
        files: &[sample_file!(
            "ball-cut.swf",
            "de90b72166216af37f2b936e2baeceb31ed61f75be84e96cd12f214e7ab23dd6"
        )],
    },
    Sample {
        title: "An Amiga disc",
        about: "A packed screen, its palette and a level",
        files: &[
            sample_file!(
                "Title.Pak",
                "10eb17b31b5da115e3230dcfb51d655b804ba5b8f436f768db836b9ed25ed870"
            ),
            sample_file!(
                "TitlePalette.Pak",
                "b71a801754e66192ff43752b85dab0ae5eab57067bf95d639ed85daff83c1d89"
            ),
            sample_file!(
                "Level1.Pak",
                "669eb0a919a64e7d97d7a414a2d9b8a710b0d741de6994d6ef33958e03795e57"
            ),
            sample_file!(
                "ReadMe.txt",
                "4caab6a90ae59dc52d4c9791bdbcd4d96a7cf7f59e04f9c2c953e123d939a2ed"
            ),
        ],
    },
];

/// The sample that `link` is for, if any.
pub fn linked_by(link: &Permalink) -> Option<FileRef> {
    all_files()
        .find(|file| link.is_for(file.sha256))
        .map(SampleFile::file)
}

fn all_files() -> impl Iterator<Item = &'static SampleFile> {
    SAMPLES.iter().flat_map(|sample| sample.files)
}

impl Sample {
    pub fn files(&self) -> Vec<FileRef> {
        self.files.iter().map(SampleFile::file).collect()
    }
}

impl SampleFile {
    fn file(&self) -> FileRef {
        files::from_bytes(self.bytes, self.name)
    }
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    #[test]
    fn each_sample_still_has_the_hash_that_links_hold() {
        for file in super::all_files() {
            assert_eq!(
                hex::encode(Sha256::digest(file.bytes)),
                file.sha256,
                "{}",
                file.name
            );
        }
    }
}
