//! Reading a document in steps, and letting the views catch up.

use packlens_protocol::Summary;
use packlens_protocol::request::Failure;

use super::effect::Effects;
use super::{Call, DEFAULT_ENCODING, OpenDocument, State, links, selecting};

/// While a file is being read, the views are refreshed this often.
const REFRESH_MILLISECONDS: f64 = 100.0;
/// This many steps are all drawn, so that the first rows never wait for the interval.
const EAGER_STEPS: u32 = 4;

pub(super) fn request_step(document: &mut OpenDocument, effects: &mut Effects) {
    if document.is_running && !document.is_step_in_flight && document.summary.analyzing.is_some() {
        document.is_step_in_flight = true;
        let call = if document.summary.progress.is_some() {
            Call::Read
        } else {
            Call::Analyze
        };
        effects.send(document.id, call);
    }
}

pub(super) fn progressed(
    state: &mut State,
    effects: &mut Effects,
    level: usize,
    summary: Summary,
    now: f64,
) {
    let document = &mut state.documents[level];
    let old = &document.summary;
    let new_hash = summary.sha256.clone().filter(|_| old.sha256.is_none());
    let is_milestone = new_hash.is_some()
        || old.progress.is_some() != summary.progress.is_some()
        || old.files != summary.files
        || old.inventory != summary.inventory;
    document.summary = summary.into();
    document.is_step_in_flight = false;
    request_step(document, effects);

    effects.needs_redraw = is_milestone
        || document.revision < EAGER_STEPS
        || !document.is_step_in_flight
        || now - document.refreshed_at >= REFRESH_MILLISECONDS;
    if effects.needs_redraw {
        document.revision += 1;
        document.refreshed_at = now;
        selecting::refresh(document, effects);
    }

    if level == 0
        && let Some(sha256) = new_hash
    {
        links::hashed(state, effects, sha256);
    }
}

pub(super) fn failed(state: &mut State, level: usize, failure: Failure) {
    if level == 0
        && failure == Failure::Unreadable
        && let Some(known) = state.known_open_file_mut()
    {
        known.is_unreadable = true;
    }
    let document = &mut state.documents[level];
    // The failure may be the pending selection's own, which then never gets a reply to release what
    // waits for it.
    if let Some(pending) = &mut document.pending {
        pending.is_waiting = true;
    }
    document.failure = Some(failure);
    document.is_running = false;
    document.is_step_in_flight = false;
}

/// Sets the text encoding of all open documents. `None` is the default.
pub(super) fn set_encoding(state: &mut State, effects: &mut Effects, label: Option<String>) {
    let label = label.filter(|label| label != DEFAULT_ENCODING);
    if state.encoding == label {
        return;
    }
    for document in &state.documents {
        effects.send(
            document.id,
            Call::SetEncoding(label.as_deref().unwrap_or(DEFAULT_ENCODING).to_owned()),
        );
    }
    state.encoding = label;
}

pub(super) fn encoding_set(
    state: &mut State,
    effects: &mut Effects,
    level: usize,
    label: &str,
    name: Option<String>,
) {
    let document = &mut state.documents[level];
    document.revision += 1;
    selecting::refresh(document, effects);

    // A link may have any label for an encoding, or one that is unknown.
    if state.encoding.as_deref() == Some(label) {
        if name.is_none() {
            state
                .notices
                .push("The link names a text encoding that is not known.".into());
        }
        set_encoding(state, effects, name);
    }
}
