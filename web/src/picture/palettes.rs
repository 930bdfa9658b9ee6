//! The palettes on offer: those in the same data, in files of a like name, and in a chosen file.

use std::rc::Rc;

use packlens_base::printable;
use packlens_protocol::picture::{Color, Colors, Palette, Picture, like_named};
use packlens_protocol::request::{self, Failure};
use web_sys::{FileList, HtmlInputElement};
use yew::prelude::*;

use crate::browser::worker::Worker;
use crate::browser::{self, Task, intake};
use crate::remote::{Remote, use_remote};
use crate::state::FileRef;

#[derive(PartialEq, Properties)]
pub struct PalettesProps {
    pub picture: Picture,
    pub path: AttrValue,
    pub others: Rc<[FileRef]>,
    /// Whether the user has chosen the colours.
    pub is_chosen: bool,
    pub on_choose: Callback<Colors>,
}

#[component]
pub fn Palettes(
    PalettesProps {
        picture,
        path,
        others,
        is_chosen,
        on_choose,
    }: &PalettesProps,
) -> Html {
    let planes = picture.layout.planes;
    let remote = use_remote();
    let worker = remote.document.worker().clone();
    let chooser = use_node_ref();
    let neighbours = use_state(Vec::new);
    let given = use_state(|| Ok(Vec::new()));
    use_effect_with((planes, path.clone()), {
        let (setter, others) = (neighbours.setter(), others.clone());
        move |(_, path)| {
            let path = path.clone();
            let task = Task::spawn(async move {
                setter.set(palettes_beside(remote, &path, &others, planes).await);
            });
            || drop(task)
        }
    });
    // A palette of a like name with a colour for each number is likelier than grey.
    let is_full = |palette: &&Palette| palette.colors.len() == 1 << planes;
    let likeliest = neighbours
        .iter()
        .find(is_full)
        .filter(|_| !is_chosen && picture.colors == Colors::Grey);
    use_effect_with(likeliest.map(|palette| palette.setting.clone()), {
        let on_choose = on_choose.clone();
        move |colors| {
            if let Some(colors) = colors {
                on_choose.emit(colors.clone());
            }
        }
    });
    let reading = use_mut_ref(|| None::<Task>);
    let on_files = Callback::from({
        let (given, on_choose) = (given.setter(), on_choose.clone());
        move |files: Option<FileList>| {
            let Some(file) = intake::files_of(files.as_ref()).into_iter().next() else {
                return;
            };
            let (worker, given, on_choose) = (worker.clone(), given.clone(), on_choose.clone());
            reading.replace(Some(Task::spawn(async move {
                given.set(match palettes_in(&worker, &file, planes).await {
                    Ok(found) if !found.is_empty() => {
                        on_choose.emit(found[0].setting.clone());
                        Ok(found)
                    }
                    Ok(_) => Err(format!(
                        "{} has no palette in a form that Packlens knows.",
                        printable(file.name())
                    )),
                    Err(failure) => Err(failure.to_string()),
                });
            })));
        }
    });
    let ondrop = on_files.reform(|event: DragEvent| {
        event.prevent_default();
        event.data_transfer().and_then(|transfer| transfer.files())
    });
    let onchange = move |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        on_files.emit(input.files());
        // Otherwise choosing the same file again is no change.
        input.set_value("");
    };
    let grey = Palette {
        title: "Grey".to_owned(),
        setting: Colors::Grey,
        colors: vec![[0; 3], [85; 3], [170; 3], [255; 3]],
    };
    let mut offered: Vec<_> = given
        .iter()
        .flatten()
        .chain(&*neighbours)
        .chain(&picture.palettes)
        .cloned()
        .chain([grey])
        .collect();
    if let Colors::Given(colors) = &picture.colors
        && offered
            .iter()
            .all(|palette| palette.setting != picture.colors)
    {
        let title = "As chosen before".to_owned();
        offered.insert(
            0,
            Palette {
                title,
                setting: picture.colors.clone(),
                colors: colors.clone(),
            },
        );
    }
    let option = |palette: &Palette| {
        let setting = palette.setting.clone();
        html! {
            <button aria-pressed={(setting == picture.colors).to_string()} onclick={on_choose.reform(move |_| setting.clone())}>
                <span class="swatches">
                    for &color in palette.colors.iter().take(1 << planes) {
                        <span style={format!("background: {}", css(color))} />
                    }
                </span>
                { &palette.title }
            </button>
        }
    };
    html! {
        <section class="palettes" aria-label="Colours" {ondrop}>
            <h2>{ "Colours" }</h2>
            <>{ for offered.iter().map(option) }</>
            <input type="file" hidden=true ref={chooser.clone()} {onchange} />
            <button onclick={move |_| browser::click(&chooser)}>{ "Palette from a file…" }</button>
            if let Err(reason) = &*given {
                <p class="caveat" role="alert">{ reason }</p>
            }
        </section>
    }
}

/// A colour as a style sheet spells it.
pub fn css([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The likeliest palette of each file of a like name: in the same archive, or else in the same folder.
async fn palettes_beside(
    remote: Remote,
    path: &str,
    others: &[FileRef],
    planes: u8,
) -> Vec<Palette> {
    if let Some((outer, path)) = remote.outer {
        let request = request::PalettesBeside {
            path: path.to_string(),
            planes,
        };
        return outer.request(request).await.unwrap_or_default();
    }
    let mut found = Vec::new();
    for file in like_named(path, others.iter(), |file| (&file.path, file.size)) {
        let palettes = palettes_in(remote.document.worker(), file, planes).await;
        found.extend(palettes.into_iter().flatten().next());
    }
    found
}

async fn palettes_in(worker: &Worker, file: &FileRef, planes: u8) -> Result<Vec<Palette>, Failure> {
    let document = worker.open(file, Callback::noop());
    document.read_to_end().await?;
    let palettes = document.request(request::Palettes { planes }).await?;
    Ok(palettes
        .into_iter()
        .map(|palette| palette.taken_from(file.name(), planes))
        .collect())
}
