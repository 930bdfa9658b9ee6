//! The sample files. They are part of the page, so opening one makes no request.

use js_sys::{Array, Uint8Array};
use packlens_protocol::permalink::Permalink;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::File;

pub struct Sample {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    bytes: &'static [u8],
    /// Users' links hold this, so a sample's bytes never change.
    sha256: &'static str,
}

pub static SAMPLES: [Sample; 3] = [
    Sample {
        name: "ball-lzma.swf",
        title: "A movie in LZMA",
        about: "A bouncing ball, as a ZWS file",
        bytes: include_bytes!("../samples/ball-lzma.swf"),
        sha256: "ef6210e2b5100f06017d2acff685a3ac6ea4a600932f310357ccee6c84d24195",
    },
    Sample {
        name: "ball-zlib.swf",
        title: "The same in zlib",
        about: "CWS, the most common kind",
        bytes: include_bytes!("../samples/ball-zlib.swf"),
        sha256: "9a174b17db2e1fe916b84b2e62fd6d1db85dd1536135a772ebfbe81ebba5999b",
    },
    Sample {
        name: "ball-cut.swf",
        title: "A damaged file",
        about: "Cut short: see what is recovered",
        bytes: include_bytes!("../samples/ball-cut.swf"),
        sha256: "de90b72166216af37f2b936e2baeceb31ed61f75be84e96cd12f214e7ab23dd6",
    },
];

impl Sample {
    pub fn linked_by(link: &Permalink) -> Option<&'static Self> {
        SAMPLES.iter().find(|sample| link.is_for(sample.sha256))
    }

    pub fn file(&self) -> File {
        File::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(self.bytes)), self.name).unwrap_throw()
    }
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    #[test]
    fn each_sample_still_has_the_hash_that_links_hold() {
        for sample in &super::SAMPLES {
            assert_eq!(hex::encode(Sha256::digest(sample.bytes)), sample.sha256, "{}", sample.name);
        }
    }
}
