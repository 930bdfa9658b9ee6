//! Something that the user can do, with its name and its keys.

use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Command {
    pub title: String,
    pub about: String,
    /// The keys that run it from anywhere, as [`keys::name`](crate::browser::keys::name) spells them.
    pub keys: Vec<&'static str>,
    /// The key to show beside it.
    pub hint: Option<&'static str>,
    /// `None` if it is not available. `about` then says why.
    pub run: Option<Callback<()>>,
}

impl Command {
    pub fn new(title: impl Into<String>, run: impl Fn() + 'static) -> Self {
        Self {
            title: title.into(),
            about: String::new(),
            keys: Vec::new(),
            hint: None,
            run: Some(Callback::from(move |()| run())),
        }
    }

    pub fn about(mut self, about: &str) -> Self {
        about.clone_into(&mut self.about);
        self
    }

    /// Adds a key. The first is the one that is shown.
    pub fn key(mut self, key: &'static str) -> Self {
        self.keys.push(key);
        self.hint(key)
    }

    /// Shows a key that the panes handle themselves.
    pub fn hint(mut self, key: &'static str) -> Self {
        self.hint.get_or_insert(key);
        self
    }

    pub fn unavailable(self, reason: &str) -> Self {
        Self { run: None, ..self }.about(reason)
    }

    pub fn onclick(&self) -> Option<Callback<MouseEvent>> {
        self.run.as_ref().map(|run| run.reform(drop))
    }

    /// A button that runs it.
    pub fn button(&self, class: &'static str) -> Html {
        let title = match self.hint {
            Some(key) => format!("{} ({key})", self.about),
            None => self.about.clone(),
        };
        html! {
            <button {class} {title} disabled={self.run.is_none()} onclick={self.onclick()}>{ &self.title }</button>
        }
    }
}
