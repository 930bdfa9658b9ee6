//! Asking the worker for one step after another, and letting the views catch up.

use js_sys::Date;
use packlens_protocol::{Request, Summary};
use yew::Context;

use super::{Message, Workspace};

/// While a file is being read, the views catch up this often.
const REFRESH_MILLISECONDS: f64 = 100.0;

impl Workspace {
    pub(super) fn step(&mut self, context: &Context<Self>) {
        if self.is_running && !self.is_stepping && self.summary.analyzing.is_some() {
            self.is_stepping = true;
            let stepped = context.link().callback(Message::Stepped);
            let request = if self.summary.progress.is_some() { Request::Step } else { Request::Analyze };
            self.remote.worker.ask(request, move |summary| stepped.emit(summary));
        }
    }

    pub(super) fn stepped(&mut self, context: &Context<Self>, summary: Summary) -> bool {
        let new_hash = summary.sha256.clone().filter(|_| self.summary.sha256.is_none());
        let has_just_read_all = self.summary.progress.is_some() && summary.progress.is_none()
            || self.summary.inventory != summary.inventory;
        (self.summary, self.is_stepping) = (summary.into(), false);
        self.step(context);
        if let Some(sha256) = new_hash {
            context.props().on_hashed.emit(sha256);
            self.take_address(context);
        }

        // The first steps all show, so that the first rows of the movie never wait for the interval.
        let is_due = self.remote.revision < 4
            || has_just_read_all
            || !self.is_stepping
            || Date::now() - self.refreshed_at >= REFRESH_MILLISECONDS;
        if is_due {
            (self.remote.revision, self.refreshed_at) = (self.remote.revision + 1, Date::now());
            self.refresh_selection(context);
        }
        is_due
    }
}
