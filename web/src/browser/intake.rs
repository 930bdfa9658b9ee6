//! Files that are dropped or pasted anywhere on the page.

use gloo_events::EventListener;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Event, File, FileList};
use yew::Callback;

use super::listen;

pub fn files_of(list: Option<&FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect()
}

/// `on_drag` hears whether files are being held over the page.
pub fn watch(on_files: &Callback<Vec<File>>, on_drag: &Callback<bool>) -> [EventListener; 4] {
    let take = |on_files: &Callback<_>, event: &Event, transfer: Option<DataTransfer>| {
        let files = files_of(transfer.and_then(|transfer| transfer.files()).as_ref());
        if !files.is_empty() {
            event.prevent_default();
            on_files.emit(files);
        }
    };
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
            take(&on_drop, event, event.data_transfer());
        }),
        listen("paste", move |event: &ClipboardEvent| take(&on_paste, event, event.clipboard_data())),
    ]
}
