//! Above the tree: which items it shows, and how text without a known encoding is read.

use std::rc::Rc;

use packlens_base::Count;
use packlens_protocol::limits::MAX_LISTED;
use packlens_protocol::{MainList, Summary};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::state::{DEFAULT_ENCODING, ViewAction};

/// The encodings on offer, each with its script.
const ENCODINGS: [(&str, &str); 16] = [
    (DEFAULT_ENCODING, "Western"),
    ("Shift_JIS", "Japanese"),
    ("GBK", "Simplified Chinese"),
    ("Big5", "Traditional Chinese"),
    ("EUC-KR", "Korean"),
    ("windows-1250", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("windows-1257", "Baltic"),
    ("windows-1258", "Vietnamese"),
    ("windows-874", "Thai"),
    ("macintosh", "Mac Roman"),
    ("UTF-8", "Unicode"),
];

#[derive(PartialEq, Properties)]
pub struct TreeBarProps {
    pub summary: Rc<Summary>,
    pub filter: Option<String>,
    /// `None` is the default.
    pub encoding: Option<String>,
    pub act: Callback<ViewAction>,
}

#[component]
pub fn TreeBar(
    TreeBarProps {
        summary,
        filter,
        encoding,
        act,
    }: &TreeBarProps,
) -> Html {
    let encoding = encoding
        .clone()
        .unwrap_or_else(|| DEFAULT_ENCODING.to_owned());
    let mut encodings = ENCODINGS
        .map(|(name, script)| (name.to_owned(), format!("{script} ({name})")))
        .to_vec();
    // A link may name one that is not on offer.
    if encodings.iter().all(|(name, _)| *name != encoding) {
        encodings.push((encoding.clone(), encoding.clone()));
    }
    html! {
        <div class="view-tools">
            { for summary.main_list.iter().map(|list| kind_filter(list, filter.as_ref(), act)) }
            if summary.has_local_text {
                <Choice
                    label="Text encoding"
                    options={encodings}
                    value={encoding}
                    on_change={act.reform(ViewAction::SetEncoding)}
                />
            }
        </div>
    }
}

fn kind_filter(
    MainList { noun, kinds, .. }: &MainList,
    filter: Option<&String>,
    act: &Callback<ViewAction>,
) -> Html {
    let mut options = vec![(String::new(), format!("All {noun}s"))];
    options.extend(
        kinds
            .iter()
            .map(|(name, count)| (name.clone(), format!("{name} ({})", Count(count, "")))),
    );
    let is_cut = kinds
        .iter()
        .any(|(name, count)| Some(name) == filter && *count as usize > MAX_LISTED);
    html! {
        <>
            <Choice
                label={format!("Which {noun}s to show")}
                {options}
                value={filter.cloned().unwrap_or_default()}
                on_change={act.reform(|kind: String| ViewAction::SetFilter(Some(kind).filter(|kind| !kind.is_empty())))}
            />
            if is_cut {
                <p class="caveat" role="note">
                    { format!("Only the first {} of this kind are listed.", Count(MAX_LISTED, noun)) }
                </p>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ChoiceProps {
    label: AttrValue,
    /// Each value, and its text.
    options: Vec<(String, String)>,
    value: String,
    on_change: Callback<String>,
}

#[component]
fn Choice(
    ChoiceProps {
        label,
        options,
        value,
        on_change,
    }: &ChoiceProps,
) -> Html {
    // Once the user has chosen, a `selected` attribute no longer moves the choice.
    let element = use_node_ref();
    use_effect_with(
        (element.clone(), value.clone(), options.len()),
        |(element, value, _)| {
            if let Some(select) = element.cast::<HtmlSelectElement>() {
                select.set_value(value);
            }
        },
    );
    let onchange =
        on_change.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! {
        <select ref={element} aria-label={label} title={label} {onchange}>
            for (value, text) in options {
                <option key={value.as_str()} value={value.clone()}>{ text }</option>
            }
        </select>
    }
}
