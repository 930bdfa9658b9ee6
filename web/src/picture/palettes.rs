//! The palettes on offer: those in the same data, in files of a like name, and in a chosen file.

use std::rc::Rc;

use packlens_base::printable;
use packlens_protocol::picture::{Color, Colors, Palette, Picture};
use packlens_protocol::request::{self, Failure};
use web_sys::{FileList, HtmlInputElement};
use yew::prelude::*;

use crate::browser::worker::Worker;
use crate::browser::{self, Task, intake};
use crate::remote::use_remote;
use crate::state::FileRef;

/// How many files of a like name are opened.
const MAX_FILES: usize = 6;
/// How many first letters two like names share.
const MIN_SHARED_LETTERS: usize = 4;
/// A larger file is not opened unasked.
const MAX_FILE_SIZE: u64 = 1 << 20;

#[derive(PartialEq, Properties)]
pub struct PalettesProps {
    pub picture: Picture,
    pub path: AttrValue,
    pub others: Rc<[FileRef]>,
    pub on_choose: Callback<Colors>,
}

#[component]
pub fn Palettes(
    PalettesProps {
        picture,
        path,
        others,
        on_choose,
    }: &PalettesProps,
) -> Html {
    let planes = picture.layout.planes;
    let worker = use_remote().document.worker().clone();
    let chooser = use_node_ref();
    let neighbours = use_state(Vec::new);
    let given = use_state(|| Ok(Vec::new()));
    use_effect_with((planes, path.clone()), {
        let (worker, setter, others) = (worker.clone(), neighbours.setter(), others.clone());
        move |(_, path)| {
            let files = like_named(path, &others);
            let task = Task::spawn(async move {
                let mut found = Vec::new();
                for file in files {
                    found.extend(
                        palettes_in(&worker, &file, planes)
                            .await
                            .into_iter()
                            .flatten()
                            .next(),
                    );
                }
                setter.set(found);
            });
            || drop(task)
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
    let offered = given
        .iter()
        .flatten()
        .chain(&picture.palettes)
        .chain(&*neighbours)
        .chain([&grey]);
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
            <>{ for offered.map(option) }</>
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

/// The files whose names start like that of `path`. Those that say "pal" come first, and then those
/// whose paths are most alike.
fn like_named(path: &str, others: &[FileRef]) -> Vec<FileRef> {
    let shared = |a: &str, b: &str| {
        a.chars()
            .zip(b.chars())
            .take_while(|(a, b)| a.eq_ignore_ascii_case(b))
            .count()
    };
    let name = path.rsplit('/').next().unwrap_or(path);
    let stem = name.split('.').next().unwrap_or(name);
    let wanted = MIN_SHARED_LETTERS.min(stem.chars().count() + 1);
    let is_like = |file: &&FileRef| {
        file.path != path && file.size <= MAX_FILE_SIZE && shared(file.name(), name) >= wanted
    };
    let mut files: Vec<_> = others.iter().filter(is_like).cloned().collect();
    files.sort_by_cached_key(|file| {
        std::cmp::Reverse((
            file.name().to_lowercase().contains("pal"),
            shared(&file.path, path),
        ))
    });
    files.truncate(MAX_FILES);
    files
}

async fn palettes_in(worker: &Worker, file: &FileRef, planes: u8) -> Result<Vec<Palette>, Failure> {
    let document = worker.open(file, Callback::noop());
    document.read_to_end().await?;
    let mut palettes = document.request(request::Palettes { planes }).await?;
    for palette in &mut palettes {
        palette.title = format!("{}: {}", printable(file.name()), palette.title);
        // A link must work without that file.
        palette.colors.truncate(1 << planes);
        palette.setting = Colors::Given(palette.colors.clone());
    }
    Ok(palettes)
}
