//! Where each script goes in a tree of packages, timelines and buttons.

use packlens_format::ScriptPath;

use super::inventory::Origin;
use super::{Contents, Script};
use crate::context::joined;

/// The compiler of ActionScript 2 exports each class as a sprite with this before its name.
const CLASS_PREFIX: &str = "__Packages.";

impl Contents<'_> {
    /// The main timeline comes first, and then classes, sprites and buttons.
    pub fn script_path(&self, script: &Script) -> ScriptPath {
        let exported = |id| self.movie.exported_name(self.bytes, id);
        let named = |noun: &str, id: u16| joined([format!("{noun} {id}"), exported(id)]);
        let in_sprite = |id, own| ScriptPath {
            rank: 2,
            names: vec!["Sprites".to_owned(), named("sprite", id), own],
        };
        // A title ends with what runs the script, if that is not just its frame.
        let trigger = |separator| {
            script
                .title
                .split_once(separator)
                .map(|(_, trigger)| trigger.to_owned())
        };
        match script.origin {
            Origin::Frame { sprite, frame } => {
                let label = self
                    .inventory
                    .frame_label(sprite, frame)
                    .map(|label| format!("“{}”", self.string(label)));
                let own = joined([
                    format!("frame {frame}"),
                    label.unwrap_or_default(),
                    trigger(": ").unwrap_or_default(),
                ]);
                match sprite {
                    Some(id) => in_sprite(id, own),
                    None => ScriptPath {
                        rank: 0,
                        names: vec!["Main timeline".to_owned(), own],
                    },
                }
            }
            Origin::Button(id) => {
                let own = trigger(", ").unwrap_or("on a click".to_owned());
                ScriptPath {
                    rank: 3,
                    names: vec!["Buttons".to_owned(), named("button", id), own],
                }
            }
            Origin::Setup(id) => match exported(id).strip_prefix(CLASS_PREFIX) {
                Some(class) => class_path(class.rsplit_once('.').unwrap_or(("", class))),
                None => in_sprite(id, "set-up".to_owned()),
            },
            Origin::Abc => class_path(
                script
                    .title
                    .rsplit_once("::")
                    .unwrap_or(("", &script.title)),
            ),
        }
    }
}

fn class_path((package, class): (&str, &str)) -> ScriptPath {
    let package = if package.is_empty() {
        "Top-level package"
    } else {
        package
    };
    ScriptPath {
        rank: 1,
        names: vec![package.to_owned(), class.to_owned()],
    }
}
