//! The root component. It connects the store to the browser's events, and chooses the screen.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use packlens_base::printable;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::browser::worker::WorkerCode;
use crate::browser::{self, focus, history, intake, keys};
use crate::samples::SAMPLES;
use crate::state::{Action, Dialog, State};
use crate::store::Store;
use crate::table::TableScreen;
use crate::views::{Help, Jobs, Palette, Start};
use crate::warm_up::WarmUp;
use crate::{banners, commands, workspace};

const WARM_UP_MILLISECONDS: u32 = 700;

#[derive(PartialEq, Properties)]
pub struct AppProps {
    pub worker_code: WorkerCode,
    /// Whether this is the off-screen copy, which only opens a sample.
    pub is_warm_up: bool,
}

pub struct App {
    store: Store,
    warm_up: Option<WarmUp>,
    _listeners: Vec<EventListener>,
    _focus_keeper: Option<focus::Keeper>,
}

pub enum Message {
    Redraw,
    EndWarmUp,
}

impl Component for App {
    type Message = Message;
    type Properties = AppProps;

    fn create(context: &Context<Self>) -> Self {
        let props = context.props();
        let on_redraw = context.link().callback(|()| Message::Redraw);
        let store = Store::new(props.worker_code.clone(), props.is_warm_up, on_redraw);
        let mut listeners = Vec::new();
        if props.is_warm_up {
            store.dispatch(Action::OpenFiles(SAMPLES[0].files()));
        } else {
            listeners.extend(intake::listen_for_files(&store.dispatcher()));
            let dispatch = store.dispatcher();
            listeners.push(browser::listen("popstate", move |_: &Event| {
                dispatch.emit(history::navigated());
            }));
            let shared = store.clone();
            listeners.push(browser::listen("keydown", move |event| {
                run_command(&shared, event);
            }));
            store.dispatch(history::navigated());
        }
        Self {
            store,
            warm_up: None,
            _listeners: listeners,
            _focus_keeper: (!props.is_warm_up).then(focus::Keeper::start),
        }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        if matches!(message, Message::EndWarmUp) || !self.store.state().documents.is_empty() {
            self.warm_up = None;
        }
        matches!(message, Message::Redraw)
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if context.props().is_warm_up {
            return;
        }
        let state = self.store.state();
        set_title(&state);
        if is_first && state.documents.is_empty() {
            self.warm_up = Some(WarmUp::start(&context.props().worker_code));
            let link = context.link().clone();
            Timeout::new(WARM_UP_MILLISECONDS, move || {
                link.send_message(Message::EndWarmUp);
            })
            .forget();
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let state = self.store.state();
        let dispatch = self.store.dispatcher();
        let on_chosen = dispatch.reform(|event: Event| {
            let chooser: HtmlInputElement = event.target_unchecked_into();
            let files = intake::files_of(chooser.files().as_ref());
            // Otherwise choosing the same file again would go unnoticed.
            chooser.set_value("");
            Action::OpenFiles(files)
        });
        let is_document_open = !state.documents.is_empty();
        html! {
            <>
                <input
                    type="file"
                    multiple=true
                    hidden=true
                    ref={self.store.file_chooser()}
                    onchange={&on_chosen}
                />
                <input
                    type="file"
                    webkitdirectory=true
                    hidden=true
                    ref={self.store.folder_chooser()}
                    onchange={on_chosen}
                />
                // The table stays behind an open file, so that it is not read again.
                if let Some((id, table)) = state.table.zip(state.current_table()) {
                    <TableScreen
                        key={id.0}
                        {id}
                        files={table.files.clone()}
                        worker_code={context.props().worker_code.clone()}
                        is_hidden={is_document_open}
                        is_unpacking={state.is_unpacking_all(id)}
                        banners={if is_document_open { Html::default() } else { banners::view(&state, &dispatch) }}
                        dispatch={&dispatch}
                    />
                }
                if let Some(document) = state.documents.last() {
                    { workspace::view(&state, document, self.store.remote(document), &dispatch) }
                } else if state.table.is_none() {
                    <Start
                        link={state.link.clone()}
                        banners={banners::view(&state, &dispatch)}
                        dispatch={&dispatch}
                    />
                }
                if !state.jobs.is_empty() {
                    <Jobs jobs={state.jobs.clone()} dispatch={&dispatch} />
                }
                if let Some(dialog) = state.dialog {
                    { dialog_view(&state, dialog, &dispatch) }
                }
                if state.is_dragging {
                    <div class="drop-veil">
                        <p>{ "Drop a file or a folder to open it" }</p>
                    </div>
                }
            </>
        }
    }
}

/// Runs the command that has this key, if there is one.
fn run_command(store: &Store, event: &KeyboardEvent) {
    if event.default_prevented() || keys::is_taken(event) {
        return;
    }
    let key = keys::name(event);
    let commands = commands::all(&store.state(), &store.dispatcher());
    let Some(command) = commands
        .into_iter()
        .find(|command| command.keys.contains(&&*key))
    else {
        return;
    };
    event.prevent_default();
    match command.run {
        Some(run) => run.emit(()),
        None => store.dispatch(Action::ShowToast(format!("{}.", command.about))),
    }
}

fn dialog_view(state: &State, dialog: Dialog, dispatch: &Callback<Action>) -> Html {
    let commands = commands::all(state, dispatch);
    let on_close = dispatch.reform(move |()| Action::CloseDialog(dialog));
    match dialog {
        Dialog::Commands => html! { <Palette {commands} {on_close} /> },
        Dialog::Keys => html! { <Help {commands} {on_close} /> },
    }
}

fn set_title(state: &State) {
    let title = match state.documents.first() {
        Some(document) => format!("{} · Packlens", printable(document.file.name())),
        None => "Packlens".to_owned(),
    };
    if browser::document().title() != title {
        browser::document().set_title(&title);
    }
}
