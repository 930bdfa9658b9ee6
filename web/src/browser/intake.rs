//! Files that are dropped or pasted anywhere on the page.

use gloo_events::EventListener;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Event, File, FileList};
use yew::Callback;

use super::{folders, listen};

/// A file, and its path from the folder that the user gave.
#[derive(Clone, PartialEq)]
pub struct Named {
    pub path: String,
    pub file: File,
}

/// The files that the user gave, or else the path of what could not be read.
pub type Given = Result<Vec<Named>, String>;

pub fn files_of(list: Option<&FileList>) -> Vec<Named> {
    let files = list.into_iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)));
    files.map(Named::from).collect()
}

impl From<File> for Named {
    fn from(file: File) -> Self {
        let path = js_sys::Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
        Self { path: path.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name()), file }
    }
}

fn take(on_files: &Callback<Given>, event: &Event, transfer: Option<DataTransfer>) {
    let Some((files, items)) = transfer.map(|transfer| (files_of(transfer.files().as_ref()), transfer.items())) else {
        return;
    };
    // Entries can only be had while the event lasts.
    let entries: Vec<_> =
        (0..items.length()).filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?).collect();
    if entries.iter().any(|entry| entry.is_directory()) {
        let on_files = on_files.clone();
        wasm_bindgen_futures::spawn_local(async move { on_files.emit(folders::walk(entries).await) });
    } else if files.is_empty() {
        return;
    } else {
        on_files.emit(Ok(files));
    }
    event.prevent_default();
}

/// `on_drag` hears whether files are being held over the page.
pub fn watch(on_files: &Callback<Given>, on_drag: &Callback<bool>) -> [EventListener; 4] {
    let (on_drop, on_paste) = (on_files.clone(), on_files.clone());
    let (on_over, on_leave, on_release) = (on_drag.clone(), on_drag.clone(), on_drag.clone());
    [
        listen("dragover", move |event: &DragEvent| {
            if event.data_transfer().is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0)) {
                event.prevent_default();
                on_over.emit(true);
            }
        }),
        listen("dragleave", move |event: &DragEvent| {
            if event.related_target().is_none() {
                on_leave.emit(false);
            }
        }),
        listen("drop", move |event: &DragEvent| {
            on_release.emit(false);
            // A view that takes drops of its own has had this one.
            if !event.default_prevented() {
                take(&on_drop, event, event.data_transfer());
            }
        }),
        listen("paste", move |event: &ClipboardEvent| take(&on_paste, event, event.clipboard_data())),
    ]
}
