//! The command palette: every command, found by any words of its name.

use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use crate::browser::{self, focus};
use crate::widgets::{Command, Dialog, reveal};

#[derive(PartialEq, Properties)]
pub struct PaletteProps {
    pub commands: Vec<Command>,
    pub on_close: Callback<()>,
}

#[derive(Default)]
struct Input {
    typed: String,
    chosen: usize,
}

#[component]
pub fn Palette(PaletteProps { commands, on_close }: &PaletteProps) -> Html {
    // Not a state handle, which would be out of date for a key that comes before the next render.
    let input = use_mut_ref(Input::default);
    let redraw = use_force_update();
    let controls = use_memo((), |()| browser::controls::on_screen());
    let commands = &with_controls(commands, &controls);
    let found = matching(commands, &input.borrow().typed);
    let chosen = input.borrow().chosen;
    use_effect_with((), |()| focus::on(".palette input"));
    use_effect(|| reveal(".palette [aria-selected=true]"));

    let oninput = {
        let input = input.clone();
        let redraw = redraw.clone();
        move |event: InputEvent| {
            let typed = event.target_unchecked_into::<HtmlInputElement>().value();
            input.replace(Input { typed, chosen: 0 });
            redraw.force_update();
        }
    };
    let onkeydown = {
        let commands = commands.clone();
        move |event: KeyboardEvent| {
            let found = matching(&commands, &input.borrow().typed);
            let chosen = input.borrow().chosen;
            let count = found.len().max(1);
            match event.key().as_str() {
                "ArrowDown" => input.borrow_mut().chosen = (chosen + 1) % count,
                "ArrowUp" => input.borrow_mut().chosen = (chosen + count - 1) % count,
                "Enter" => found
                    .get(chosen)
                    .into_iter()
                    .for_each(|command| run(command)),
                _ => return,
            }
            event.prevent_default();
            redraw.force_update();
        }
    };
    let option = |(index, &command): (usize, &&Command)| {
        let own = command.clone();
        html! {
            <li
                id={format!("command-{index}")}
                role="option"
                aria-selected={(index == chosen).to_string()}
                aria-disabled={command.run.is_none().then_some("true")}
                onclick={move |_| run(&own)}
            >
                <strong>{ &command.title }</strong>
                <span>{ &command.about }</span>
                if let Some(key) = command.hint {
                    <kbd>{ key }</kbd>
                }
            </li>
        }
    };
    html! {
        <Dialog label="Commands" {on_close}>
            <div class="palette">
                <input
                    type="text"
                    role="combobox"
                    aria-label="Find a command"
                    placeholder="Find a command"
                    aria-controls="commands"
                    aria-expanded="true"
                    aria-activedescendant={(!found.is_empty()).then(|| format!("command-{chosen}"))}
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    {oninput}
                    {onkeydown}
                />
                <ul id="commands" role="listbox" aria-label="Commands" hidden={found.is_empty()}>
                    { for found.iter().enumerate().map(option) }
                </ul>
                if found.is_empty() {
                    <p class="aside">{ "No command has those words." }</p>
                }
            </div>
        </Dialog>
    }
}

/// Adds a command for each control that has none of its name.
fn with_controls(commands: &[Command], controls: &[(String, HtmlElement)]) -> Vec<Command> {
    let mut commands = commands.to_vec();
    for (name, control) in controls {
        if commands.iter().all(|command| command.title != *name) {
            let control = control.clone();
            let press = move || {
                _ = control.focus();
                control.click();
            };
            commands.push(Command::new(name, press).about("On this screen"));
        }
    }
    commands
}

/// The commands that have each typed word. Those that have them in their titles come first.
fn matching<'c>(commands: &'c [Command], typed: &str) -> Vec<&'c Command> {
    let typed = typed.to_lowercase();
    let has_all = |text: &str| {
        typed
            .split_whitespace()
            .all(|word| text.to_lowercase().contains(word))
    };
    let mut found: Vec<_> = commands
        .iter()
        .filter(|command| has_all(&format!("{} {}", command.title, command.about)))
        .collect();
    found.sort_by_key(|command| !has_all(&command.title));
    found
}

fn run(command: &Command) {
    let Some(run) = &command.run else { return };
    // Nothing behind an open dialog can take the focus.
    if let Some(dialog) = browser::find("dialog:has(.palette)") {
        dialog.unchecked_into::<HtmlDialogElement>().close();
    }
    run.emit(());
}
