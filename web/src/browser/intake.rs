//! Files that are dropped or pasted anywhere on the page.

use gloo_events::EventListener;
use packlens_base::printable;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Event, FileList};
use yew::Callback;

use super::{files, folders, listen};
use crate::state::{Action, FileRef};

pub fn files_of(list: Option<&FileList>) -> Vec<FileRef> {
    let Some(list) = list else { return Vec::new() };
    (0..list.length())
        .filter_map(|index| list.get(index))
        .map(files::to_ref)
        .collect()
}

/// Dispatches the actions for drags, drops and pastes, until the listeners are dropped.
pub fn listen_for_files(dispatch: &Callback<Action>) -> [EventListener; 4] {
    let on = |name, handle: fn(&Event, &Callback<Action>)| {
        let dispatch = dispatch.clone();
        listen(name, move |event| handle(event, &dispatch))
    };
    [
        on("dragover", dragged_over),
        on("dragleave", dragged_away),
        on("drop", dropped),
        on("paste", pasted),
    ]
}

fn dragged_over(event: &Event, dispatch: &Callback<Action>) {
    let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
    if transfer.is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0)) {
        event.prevent_default();
        dispatch.emit(Action::SetDragging(true));
    }
}

fn dragged_away(event: &Event, dispatch: &Callback<Action>) {
    if event
        .unchecked_ref::<DragEvent>()
        .related_target()
        .is_none()
    {
        dispatch.emit(Action::SetDragging(false));
    }
}

fn dropped(event: &Event, dispatch: &Callback<Action>) {
    dispatch.emit(Action::SetDragging(false));
    // A view that takes drops of its own prevents the default.
    if !event.default_prevented() {
        open(
            event,
            event.unchecked_ref::<DragEvent>().data_transfer(),
            dispatch,
        );
    }
}

fn pasted(event: &Event, dispatch: &Callback<Action>) {
    open(
        event,
        event.unchecked_ref::<ClipboardEvent>().clipboard_data(),
        dispatch,
    );
}

fn open(event: &Event, transfer: Option<DataTransfer>, dispatch: &Callback<Action>) {
    let Some(transfer) = transfer else { return };
    let files = files_of(transfer.files().as_ref());
    // Entries are only available during the event.
    let items = transfer.items();
    let entries: Vec<_> = (0..items.length())
        .filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?)
        .collect();
    if entries.iter().any(|entry| entry.is_directory()) {
        event.prevent_default();
        let dispatch = dispatch.clone();
        spawn_local(async move {
            dispatch.emit(match folders::walk(entries).await {
                Ok(files) => Action::OpenFiles(files),
                Err(path) => Action::Notify(format!(
                    "{} cannot be read, so nothing was opened.",
                    printable(&path)
                )),
            });
        });
    } else if !files.is_empty() {
        event.prevent_default();
        dispatch.emit(Action::OpenFiles(files));
    }
}
