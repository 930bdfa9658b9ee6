//! The names of keys, as the page shows and compares them.

use web_sys::{Element, KeyboardEvent};
use yew::TargetCast;

/// Whether a key was pressed with Ctrl, or with ⌘ as on a Mac.
pub fn has_ctrl(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.meta_key()
}

/// Such as `Ctrl+C`, `Shift+F6` or `?`. Caps Lock makes no difference.
pub fn name(event: &KeyboardEvent) -> String {
    let mut key = event.key();
    let is_character = key.chars().count() == 1;
    if is_character {
        // A Cyrillic or Greek layout has the Latin letters only as positions.
        let position = event.code().strip_prefix("Key").map(str::to_owned);
        key = position
            .filter(|_| !key.is_ascii())
            .unwrap_or(key.to_uppercase());
    }
    // Shift may be what it takes to type the character.
    let has_shift = event.shift_key() && (!is_character || has_ctrl(event));
    let modifiers = [
        (has_ctrl(event), "Ctrl+"),
        (event.alt_key(), "Alt+"),
        (has_shift, "Shift+"),
    ];
    let pressed = modifiers
        .into_iter()
        .filter_map(|(is_pressed, name)| is_pressed.then_some(name));
    pressed.chain([key.as_str()]).collect()
}

/// Whether the key is meant for a dialog, or types into a control.
pub fn is_taken(event: &KeyboardEvent) -> bool {
    let is_character = event.key().chars().count() == 1 && !has_ctrl(event);
    let takers = if is_character {
        "dialog[open], input, select"
    } else {
        "dialog[open]"
    };
    let target = event.target_dyn_into::<Element>();
    target.is_some_and(|target| target.closest(takers).is_ok_and(|taker| taker.is_some()))
}
