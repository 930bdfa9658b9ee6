//! The functions and the properties through which a movie depends on the outside.

use packlens_protocol::scripts::ExternalKind;

/// What an instruction does with the outside, and how it says so.
pub(super) type Mention = (ExternalKind, String);

/// The ends of the names of functions and classes.
const LOADING: [&str; 16] = [
    "URLRequest",
    "loadMovie",
    "loadMovieNum",
    "loadVariables",
    "loadVariablesNum",
    "loadClip",
    "loadSound",
    "loadPolicyFile",
    "sendAndLoad",
    "sendToURL",
    "Socket",
    "XMLSocket",
    "connect",
    "load",
    "upload",
    "download",
];
const CALLING: [&str; 5] = [
    "navigateToURL",
    "getURL",
    "fscommand",
    "ExternalInterface.call",
    "ExternalInterface.addCallback",
];
const OWN_ADDRESS: [&str; 8] = [
    "_url",
    "loaderInfo.url",
    "loaderURL",
    "domain",
    "pageDomain",
    "sandboxType",
    "loaderInfo.parameters",
    "application.url",
];

/// Whether `name` is one of `names`, or a property with such a name.
fn is_among(name: &str, names: &[&str]) -> bool {
    let is_end = |end: &&str| {
        name.strip_suffix(end)
            .is_some_and(|start| start.is_empty() || start.ends_with(['.', ':', '/']))
    };
    names.iter().any(is_end)
}

/// `call` is the whole expression that calls `callee`.
pub(super) fn of_call(callee: &str, call: &str) -> Option<Mention> {
    let kinds = [
        (ExternalKind::Load, &LOADING[..]),
        (ExternalKind::Call, &CALLING),
        (ExternalKind::OwnAddress, &OWN_ADDRESS),
    ];
    let (kind, _) = kinds
        .into_iter()
        .find(|(_, names)| is_among(callee, names))?;
    // Games have many methods of their own with these two names, and those seldom take an address.
    let is_common = is_among(callee, &["load", "connect"]);
    let has_address = call
        .rsplit_once(callee)
        .is_some_and(|(_, arguments)| arguments.contains('“'))
        && !call.contains("URLRequest(");
    (!is_common || has_address).then(|| (kind, call.to_owned()))
}

pub(super) fn of_property(name: &str) -> Option<Mention> {
    is_among(name, &OWN_ADDRESS).then(|| (ExternalKind::OwnAddress, name.to_owned()))
}
