//! Decoders of ZWS files behind one interface.

use std::io::Read;

use lzma_rs::decompress::{Options, UnpackedSize};
use lzma_rust2::LzmaReader;
use packlens_explorer::{Document, Goal};
use sha2::{Digest, Sha256};
use wasm_bindgen::prelude::*;

/// A file in wasm memory, so that copying it there is not timed, and then what it decodes to.
#[wasm_bindgen]
pub struct Decoding {
    file: Vec<u8>,
    /// The peers' result: the movie without its first 8 bytes.
    body: Vec<u8>,
    document: Option<Document>,
}

#[wasm_bindgen]
impl Decoding {
    /// Takes in a ZWS file, or for Packlens alone a CWS file.
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>) -> Self {
        Self {
            file,
            body: Vec::new(),
            document: None,
        }
    }

    /// Decodes it with the decoder of this name. Each is told the size, and allocates its own
    /// output.
    pub fn run(&mut self, decoder: &str) -> Result<(), JsError> {
        let word = |offset: usize| {
            u32::from_le_bytes(std::array::from_fn(|byte| self.file[offset + byte]))
        };
        let size = word(4) as usize - 8;
        let dictionary = word(13);
        match decoder {
            "packlens" => {
                let document = self
                    .document
                    .insert(Document::from_bytes(std::mem::take(&mut self.file)));
                document.reach(Goal::Decompressed);
            }
            "lzma-rust2" => {
                let mut reader = LzmaReader::new_with_props(
                    &self.file[17..],
                    size as u64,
                    self.file[12],
                    dictionary,
                    None,
                )?;
                // In slices, which spares it a long cold call just as it does Packlens.
                self.body = vec![0; size];
                self.body
                    .chunks_mut(64 * 1024)
                    .try_for_each(|slice| reader.read_exact(slice))?;
            }
            "lzma-rs" => {
                let options = Options {
                    unpacked_size: UnpackedSize::UseProvided(Some(size as u64)),
                    ..Options::default()
                };
                self.body = Vec::with_capacity(size);
                lzma_rs::lzma_decompress_with_options(
                    &mut &self.file[12..],
                    &mut self.body,
                    &options,
                )?;
            }
            _ => return Err(JsError::new("no such decoder")),
        }
        Ok(())
    }

    /// The SHA-256 of what was decoded.
    pub fn result(&self) -> String {
        let ours = self
            .document
            .as_ref()
            .and_then(Document::unpacked)
            .map(|movie| &movie[8..]);
        hex::encode(Sha256::digest(ours.unwrap_or(&self.body)))
    }
}
