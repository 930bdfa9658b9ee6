//! Drawing frames. The expected pixels are worked out from the specification, and resvg paints the SVG.

pub mod limits;

mod display_list;
mod fonts;
mod movies;
mod navigation;

use packlens_explorer::{Document, Goal};
use packlens_protocol::contents::Export;
use packlens_protocol::stage::FrameId;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

fn indexed(tags: &[Vec<u8>]) -> Document {
    let mut document = Document::from_bytes(packlens_fixtures::movie(10, 1, tags.concat()));
    document.reach(Goal::Indexed);
    document
}

fn frame(number: u32) -> FrameId {
    FrameId {
        character: None,
        number,
    }
}

struct Drawn {
    svg: String,
    remarks: String,
    is_past_limit: bool,
}

fn draw(document: &mut Document, id: FrameId) -> Drawn {
    let file = document
        .export(&Export::Frame {
            id,
            is_transparent: false,
        })
        .unwrap();
    Drawn {
        svg: String::from_utf8(file.bytes.into_owned()).unwrap(),
        remarks: file.remarks.join(" "),
        is_past_limit: file.is_past_limit,
    }
}

impl Drawn {
    fn pixmap(&self) -> Pixmap {
        let tree = Tree::from_str(&self.svg, &Options::default(), &Resolvers::default()).unwrap();
        let size = tree.size().to_int_size();
        let mut pixmap = Pixmap::new(size.width(), size.height()).unwrap();
        resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
        pixmap
    }

    /// The colours at these points.
    fn colors<const N: usize>(&self, points: [(u32, u32); N]) -> [[u8; 3]; N] {
        let pixmap = self.pixmap();
        points.map(|(x, y)| {
            let pixel = pixmap.pixel(x, y).unwrap();
            [pixel.red(), pixel.green(), pixel.blue()]
        })
    }
}
