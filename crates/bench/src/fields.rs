//! Packlens validating a movie, and the `swf` crate decoding it, behind one interface.

use packlens_explorer::{Document, Goal};
use swf::avm1::types::Action;
use swf::extensions::ReadSwfExt;
use swf::{SwfBuf, Tag};
use wasm_bindgen::prelude::*;

/// An uncompressed movie in wasm memory, and the number of tags that a reader found in it.
#[wasm_bindgen]
pub struct Reading {
    ours: Option<Document>,
    theirs: SwfBuf,
    tags: usize,
}

#[wasm_bindgen]
impl Reading {
    /// Loads a movie, in the form that each reader starts from.
    #[wasm_bindgen(constructor)]
    pub fn new(movie: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self {
            theirs: swf::decompress_swf(&movie[..])?,
            ours: Some(Document::from_bytes(movie)),
            tags: 0,
        })
    }

    /// Reads it with the reader of this name.
    pub fn run(&mut self, reader: &str) -> Result<(), JsError> {
        match (reader, &mut self.ours) {
            ("packlens", Some(document)) => _ = document.reach(Goal::Parsed),
            _ => {
                let movie = swf::parse_swf(&self.theirs)?;
                read_code(&movie.tags);
                self.ours = None;
                self.tags = movie.tags.len() + 1;
            }
        }
        Ok(())
    }

    /// How many tags were read, End included.
    pub fn result(&mut self) -> String {
        let count = |document: Document| {
            let kinds = packlens_explorer::Session::new(document)
                .summary()
                .main_list
                .map(|list| list.kinds)
                .unwrap_or_default();
            kinds.iter().map(|(_, count)| *count as usize).sum()
        };
        self.ours.take().map_or(self.tags, count).to_string()
    }
}

/// The crate leaves bytecode unread until it is asked for.
fn read_code(tags: &[Tag]) {
    for tag in tags {
        match tag {
            Tag::DefineSprite(sprite) => read_code(&sprite.tags),
            Tag::DoAction(actions)
            | Tag::DoInitAction {
                action_data: actions,
                ..
            } => read_actions(actions),
            Tag::DoAbc(abc) | Tag::DoAbc2(swf::DoAbc2 { data: abc, .. }) => read_abc(abc),
            _ => {}
        }
    }
}

fn read_actions(code: &[u8]) {
    let mut reader = swf::avm1::read::Reader::new(code, 13);
    while !reader.get_ref().is_empty() {
        match std::hint::black_box(reader.read_action()) {
            Ok(Action::DefineFunction(function)) => read_actions(function.actions),
            Ok(Action::DefineFunction2(function)) => read_actions(function.actions),
            Ok(Action::With(with)) => read_actions(with.actions),
            Ok(Action::Try(attempt)) => {
                let bodies = [
                    Some(attempt.try_body),
                    attempt.catch_body.map(|(_, body)| body),
                    attempt.finally_body,
                ];
                bodies.into_iter().flatten().for_each(read_actions);
            }
            Ok(_) => {}
            Err(_) => break,
        }
    }
}

fn read_abc(abc: &[u8]) {
    for body in swf::avm2::read::Reader::new(abc)
        .read()
        .iter()
        .flat_map(|file| &file.method_bodies)
    {
        let mut reader = swf::avm2::read::Reader::new(&body.code);
        while !reader.as_slice().is_empty() && std::hint::black_box(reader.read_op()).is_ok() {}
    }
}
