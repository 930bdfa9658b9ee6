//! Everything that can be done on the current screen. The palette, the keys and the menus share it.

use packlens_protocol::contents::{Export, StringFilter};
use packlens_protocol::limits::MAX_LINKED_BYTES;
use packlens_protocol::{Coloring, Summary};
use yew::Callback;

use crate::browser::{self, focus};
use crate::samples::SAMPLES;
use crate::state::{Action, Copied, Dialog, OpenDocument, Panel, State, View, ViewAction};
use crate::widgets::Command;
use crate::workspace;

/// The commands in the order in which the palette lists them.
pub fn all(state: &State, dispatch: &Callback<Action>) -> Vec<Command> {
    let mut commands = Vec::new();
    if let Some(document) = state.documents.last() {
        let id = document.id;
        let act = &dispatch.reform(move |action| Action::View(id, action));
        commands.extend(views(document, act));
        commands.push(download(&document.summary, act));
        commands.extend(other_downloads(&document.summary, act));
        commands.push(copy_link(state, act));
        commands.extend(other_copies(state, document, act));
        commands.extend(of_contents(document, act));
        commands.extend(of_bytes(document, act));
        commands.extend(of_panes(act));
    } else if state.table.is_some() {
        let press = |title, selector| {
            Command::new(title, move || {
                browser::find(selector)
                    .iter()
                    .for_each(|button| button.click());
            })
        };
        commands.push(press("Unpack all", "#unpack-all").key("Ctrl+S"));
        commands.push(press("Export CSV", "#export-csv"));
        commands.push(Command::new("Search the names", || focus::on("#search-names")).key("/"));
        commands.push(
            Command::new("Search inside the files", || focus::on("#search-contents")).key("Ctrl+F"),
        );
    }
    commands.extend(of_files(state, dispatch));
    commands
}

fn acting(act: &Callback<ViewAction>, title: impl Into<String>, action: ViewAction) -> Command {
    let act = act.clone();
    Command::new(title, move || act.emit(action.clone()))
}

fn views(document: &OpenDocument, act: &Callback<ViewAction>) -> Vec<Command> {
    let show = |(view, title, key): (View, &str, &'static str)| {
        let act = act.clone();
        let show = move || {
            act.emit(ViewAction::ShowView(view));
            focus::on(".pane-view");
        };
        Command::new(format!("Show {title}"), show).key(key)
    };
    let search = Command::new("Search, or go to an offset or a path", || {
        // From elsewhere, so that text in the box is selected even if it has the focus.
        focus::on(".pane-view");
        focus::on(".search-box input");
    });
    let search = search.key("/").key("Ctrl+F").key("Ctrl+G");
    [search]
        .into_iter()
        .chain(workspace::offered_views(document).map(show))
        .collect()
}

pub fn download(summary: &Summary, act: &Callback<ViewAction>) -> Command {
    let command = acting(
        act,
        "Download decompressed",
        ViewAction::Save(Export::Unpacked),
    )
    .key("Ctrl+S");
    match (&summary.download_extension, summary.progress) {
        (Some(_), _) => command.about("Save the decompressed data as a file"),
        (None, Some(_)) => command.unavailable("Ready when all is decompressed"),
        (None, None) if summary.files > 0 => acting(act, "Unpack all…", ViewAction::ShowAsTable)
            .key("Ctrl+S")
            .about("List the files inside, to save them as a zip"),
        (None, None) => command.unavailable("Nothing could be decompressed"),
    }
}

/// The repair and the conversions.
pub fn other_downloads(summary: &Summary, act: &Callback<ViewAction>) -> Vec<Command> {
    let mut commands = Vec::new();
    if summary.can_repair {
        let repair = acting(act, "Download repaired", ViewAction::Save(Export::Repaired));
        commands.push(repair.about("A well-formed, uncompressed copy, with a list of the changes"));
    }
    for target in &summary.conversions {
        let verb = if target.keeps_name {
            "Pack"
        } else {
            "Download"
        };
        let title = format!("{verb} as {}", target.title);
        commands.push(
            acting(act, title, ViewAction::ShowConverter(target.clone())).about(&target.about),
        );
    }
    commands
}

pub fn copy_link(state: &State, act: &Callback<ViewAction>) -> Command {
    let command = acting(act, "Copy link", ViewAction::Copy(Copied::Link)).key("L");
    match state.sha256() {
        Some(_) => command.about("A link to the selection, without the file"),
        None => command.unavailable("Ready when the whole file has been read"),
    }
}

pub fn other_copies(
    state: &State,
    document: &OpenDocument,
    act: &Callback<ViewAction>,
) -> Vec<Command> {
    let copy = |title, copied, about| acting(act, title, ViewAction::Copy(copied)).about(about);
    let mut commands = Vec::new();
    if document.selection.extent().is_some() {
        commands.extend([
            copy(
                "Copy field as Markdown",
                Copied::Markdown,
                "For a bug report: path, value, hex, hash and link",
            ),
            copy(
                "Copy field as JSON",
                Copied::Json,
                "The same, for a program",
            ),
        ]);
    }
    let with_file = copy(
        "Copy link with the file inside",
        Copied::LinkWithFile,
        "Whoever has this link has the file",
    );
    commands.push(if state.documents[0].file.size <= MAX_LINKED_BYTES {
        with_file
    } else {
        with_file.unavailable("The file is over the limit of 48,000 bytes")
    });
    commands
}

fn of_contents(document: &OpenDocument, act: &Callback<ViewAction>) -> Vec<Command> {
    let inventory = document.summary.inventory.clone().unwrap_or_default();
    let urls = StringFilter {
        has_url: true,
        ..StringFilter::default()
    };
    let is_unfinished = document.summary.analyzing.is_some();
    let mut offered = vec![
        (
            inventory.strings > 0,
            "List the URLs",
            ViewAction::ShowStrings(urls),
        ),
        (
            inventory.has_files(),
            "Save all as zip",
            ViewAction::SaveAll,
        ),
        (
            inventory.embedded > 0,
            "Show the files as a table",
            ViewAction::ShowAsTable,
        ),
        (
            is_unfinished && document.is_running,
            "Cancel reading",
            ViewAction::SetRunning(false),
        ),
        (
            document.is_stopped(),
            "Resume reading",
            ViewAction::SetRunning(true),
        ),
    ];
    if let Some(script) = &document.lists.script {
        let is_shown = document.view == View::Scripts;
        offered.extend([
            (
                is_shown,
                "Copy listing",
                ViewAction::Copy(Copied::Listing(script.number)),
            ),
            (
                is_shown,
                "Save listing",
                ViewAction::Save(Export::Listing(script.number)),
            ),
        ]);
    }
    let offered = offered.into_iter().filter(|(is_offered, ..)| *is_offered);
    offered
        .map(|(_, title, action)| acting(act, title, action))
        .collect()
}

fn of_bytes(document: &OpenDocument, act: &Callback<ViewAction>) -> Vec<Command> {
    let mut commands = Vec::new();
    if let Some((space, bytes)) = document.selection.bytes() {
        let space = space.to_owned();
        commands.extend([
            acting(act, "Copy as hex", ViewAction::Copy(Copied::Hex)).hint("Ctrl+C"),
            acting(
                act,
                "Save bytes",
                ViewAction::Save(Export::Bytes { space, bytes }),
            ),
            acting(act, "Clear the selection", ViewAction::ClearSelection),
        ]);
    }
    for space in &document.summary.spaces {
        let title = format!("Show the bytes of the {}", space.noun);
        commands.push(acting(
            act,
            title,
            ViewAction::ShowSpace(space.name.clone()),
        ));
    }
    if document.stream().is_some() {
        commands.push(acting(
            act,
            "Show both sides of the stream",
            ViewAction::ShowBothSides,
        ));
        let colorings = [
            ("field", Coloring::Fields),
            ("kind of packet", Coloring::Packets),
            ("cost", Coloring::Cost),
        ];
        for (noun, coloring) in colorings {
            commands.push(acting(
                act,
                format!("Colour the bytes by {noun}"),
                ViewAction::SetColoring(coloring),
            ));
        }
    }
    commands.push(acting(
        act,
        "Show the bytes as a picture",
        ViewAction::ShowPicture,
    ));
    commands.push(acting(
        act,
        "Show the bytes as 68000 code",
        ViewAction::ShowCode(None),
    ));
    commands
}

fn of_panes(act: &Callback<ViewAction>) -> Vec<Command> {
    let go_to = |noun, panel: Panel, key| {
        let act = act.clone();
        Command::new(format!("Go to the {noun}"), move || {
            workspace::focus_panel(&act, panel);
        })
        .key(key)
    };
    vec![
        go_to("bytes", Panel::Bytes, "B"),
        go_to("inspector", Panel::Inspector, "I"),
        go_to("findings", Panel::Findings, "F"),
        Command::new("Go to the next pane", || focus::cycle_panes(true)).key("F6"),
        Command::new("Go to the previous pane", || focus::cycle_panes(false)).key("Shift+F6"),
    ]
}

fn of_files(state: &State, dispatch: &Callback<Action>) -> Vec<Command> {
    let command = |title, action: fn() -> Action| {
        let dispatch = dispatch.clone();
        Command::new(title, move || dispatch.emit(action()))
    };
    let mut commands = vec![
        command("Open a file", || Action::ChooseFile).key("Ctrl+O"),
        command("Open a folder", || Action::ChooseFolder),
    ];
    if state.documents.len() > 1 {
        commands.push(
            command("Go up to the file around this one", || {
                Action::LeaveEmbedded
            })
            .key("U"),
        );
    } else if state.table.is_some() && !state.documents.is_empty() {
        commands.push(command("Go up to all files", || Action::GoToTable).key("U"));
    }
    if state.table.is_some() || !state.documents.is_empty() {
        commands.push(command("Go to the start screen", || Action::GoHome));
    } else {
        for sample in &SAMPLES {
            let dispatch = dispatch.clone();
            let open = move || dispatch.emit(Action::OpenFiles(sample.files()));
            commands
                .push(Command::new(format!("Sample: {}", sample.title), open).about(sample.about));
        }
    }
    commands.extend([
        Command::new("Go back", || browser::history::go(-1)).hint("Alt+←"),
        Command::new("Go forward", || browser::history::go(1)).hint("Alt+→"),
        command("List all commands", || Action::ShowDialog(Dialog::Commands)).key("Ctrl+K"),
        command("List the keys", || Action::ShowDialog(Dialog::Keys)).key("?"),
    ]);
    commands
}
