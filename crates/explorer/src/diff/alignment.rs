//! Deciding which children of one node are which of another.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use imara_diff::{Algorithm, Diff, InternedInput};
use packlens_format::diff::DiffRules;

use super::items::{Item, hash};

/// What has become of a child. The numbers are positions in A's and B's children.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Edit {
    Removed(usize),
    Added(usize),
    Kept(usize, usize),
    /// Both have it, but not in the same order.
    Moved(usize, usize),
}

/// The positions of a common subsequence of two lists of hashes.
fn common(a: &[u64], b: &[u64]) -> Vec<(usize, usize)> {
    if a.is_empty() || b.is_empty() {
        return Vec::new();
    }
    if a == b {
        return (0..a.len()).zip(0..).collect();
    }
    let mut input = InternedInput::default();
    input.update_before(a.iter().copied());
    input.update_after(b.iter().copied());
    // The histogram algorithm is quadratic where every second item differs. This one bounds its cost.
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let in_a = (0..a.len()).filter(|&position| !diff.is_removed(position as u32));
    let in_b = (0..b.len()).filter(|&position| !diff.is_added(position as u32));
    in_a.zip(in_b).collect()
}

/// Like [`common`]. Past a few hundred edits that takes short cuts, which lose their way among
/// repeated items. So this also tries the order of the items that occur once, as patience diff does.
fn anchored_common(a: &[u64], b: &[u64]) -> Vec<(usize, usize)> {
    const EXACT_EDITS: usize = 256;
    let plain = common(a, b);
    if a.len() + b.len() - 2 * plain.len() <= EXACT_EDITS || plain.len() == a.len().min(b.len()) {
        return plain;
    }
    let mut counts: HashMap<u64, [u32; 2]> = HashMap::new();
    for (side, tokens) in [a, b].into_iter().enumerate() {
        for &token in tokens {
            counts.entry(token).or_default()[side] += 1;
        }
    }
    let [(in_a, unique_a), (in_b, unique_b)] = [a, b].map(|tokens| -> (Vec<usize>, Vec<u64>) {
        let numbered = tokens.iter().copied().enumerate();
        numbered
            .filter(|(_, token)| counts[token] == [1, 1])
            .unzip()
    });
    let anchors = common(&unique_a, &unique_b);
    if anchors.is_empty() {
        return plain;
    }
    let anchors = anchors.into_iter().map(|(a, b)| (in_a[a], in_b[b]));
    let mut anchored = Vec::new();
    let mut from = (0, 0);
    for next in anchors.chain([(a.len(), b.len())]) {
        let between = common(&a[from.0..next.0], &b[from.1..next.1]);
        anchored.extend(between.into_iter().map(|(a, b)| (from.0 + a, from.1 + b)));
        anchored.push(next);
        from = (next.0 + 1, next.1 + 1);
    }
    anchored.pop();
    if anchored.len() >= plain.len() {
        anchored
    } else {
        plain
    }
}

/// The pairs that have been found so far.
struct Matching<'a> {
    items: [&'a [Item]; 2],
    /// For each item, the position of its partner.
    partners: [Vec<Option<usize>>; 2],
    /// The pairs that are in the same order on both sides.
    ordered: Vec<(usize, usize)>,
}

impl<'a> Matching<'a> {
    fn new(items: [&'a [Item]; 2]) -> Self {
        Self {
            items,
            partners: items.map(|items| vec![None; items.len()]),
            ordered: Vec::new(),
        }
    }

    fn join(&mut self, a: usize, b: usize) {
        self.partners[0][a] = Some(b);
        self.partners[1][b] = Some(a);
    }

    /// The items among these that have no partner and have a token, with that token.
    fn single(
        &self,
        side: usize,
        positions: impl Iterator<Item = usize>,
        token: impl Fn(&Item) -> Option<u64>,
    ) -> impl Iterator<Item = (usize, u64)> {
        positions
            .filter(move |&position| self.partners[side][position].is_none())
            .filter_map(move |position| Some((position, token(&self.items[side][position])?)))
    }

    /// Pairs the items whose token each side has once, wherever they are.
    fn join_unique(&mut self, token: impl Fn(&Item) -> Option<u64>) {
        let [in_a, in_b] = [0, 1].map(|side| {
            let mut positions = HashMap::new();
            for (position, token) in self.single(side, 0..self.items[side].len(), &token) {
                match positions.entry(token) {
                    Entry::Vacant(entry) => _ = entry.insert(Some(position)),
                    Entry::Occupied(mut entry) => _ = entry.insert(None),
                }
            }
            positions
        });
        for (token, a) in in_a {
            if let (Some(a), Some(&Some(b))) = (a, in_b.get(&token)) {
                self.join(a, b);
            }
        }
    }

    /// Pairs all items that have equal tokens, wherever they are.
    fn join_equal(&mut self, token: impl Fn(&Item) -> Option<u64>) {
        let mut in_b: HashMap<u64, Vec<usize>> = HashMap::new();
        for (position, token) in self.single(1, (0..self.items[1].len()).rev(), &token) {
            in_b.entry(token).or_default().push(position);
        }
        let in_a: Vec<_> = self.single(0, 0..self.items[0].len(), &token).collect();
        for (a, token) in in_a {
            if let Some(b) = in_b.get_mut(&token).and_then(Vec::pop) {
                self.join(a, b);
            }
        }
    }

    /// Finds the order that most items share, by their partners or else by their tokens.
    fn order(&mut self, token: impl Fn(&Item) -> u64) {
        let [a, b] = [0, 1].map(|side| {
            let items = self.items[side].iter().zip(&self.partners[side]);
            let tokens = items
                .enumerate()
                .map(|(own, (item, partner))| match partner {
                    Some(partner) => [own, *partner][side] as u64,
                    None => token(item),
                });
            tokens.collect::<Vec<_>>()
        });
        self.ordered = anchored_common(&a, &b);
        for number in 0..self.ordered.len() {
            let (a, b) = self.ordered[number];
            self.join(a, b);
        }
    }

    /// Pairs items with equal tokens that lie between the same two pairs.
    fn join_in_gaps(&mut self, token: impl Fn(&Item) -> Option<u64>) {
        self.join_in_gaps_up_to(usize::MAX, token);
    }

    /// Pairs two items with equal tokens if they are alone between the same two pairs.
    fn join_replaced(&mut self, token: impl Fn(&Item) -> Option<u64>) {
        self.join_in_gaps_up_to(1, token);
    }

    fn join_in_gaps_up_to(&mut self, most: usize, token: impl Fn(&Item) -> Option<u64>) {
        let end = (self.items[0].len(), self.items[1].len());
        let mut from = (0, 0);
        for next in std::mem::take(&mut self.ordered).into_iter().chain([end]) {
            if [next.0 - from.0, next.1 - from.1]
                .iter()
                .all(|length| (1..=most).contains(length))
            {
                let (in_a, a): (Vec<_>, Vec<_>) = self.single(0, from.0..next.0, &token).unzip();
                let (in_b, b): (Vec<_>, Vec<_>) = self.single(1, from.1..next.1, &token).unzip();
                for (a, b) in common(&a, &b) {
                    self.join(in_a[a], in_b[b]);
                    self.ordered.push((in_a[a], in_b[b]));
                }
            }
            self.ordered.push(next);
            from = (next.0 + 1, next.1 + 1);
        }
        self.ordered.pop();
    }

    fn edits(self) -> Vec<Edit> {
        let end = (self.items[0].len(), self.items[1].len());
        let mut edits = Vec::with_capacity(end.0.max(end.1));
        let mut from = (0, 0);
        for next in self.ordered.into_iter().chain([end]) {
            let removed = (from.0..next.0).filter(|&a| self.partners[0][a].is_none());
            edits.extend(removed.map(Edit::Removed));
            edits.extend(
                (from.1..next.1)
                    .map(|b| self.partners[1][b].map_or(Edit::Added(b), |a| Edit::Moved(a, b))),
            );
            edits.push(Edit::Kept(next.0, next.1));
            from = (next.0 + 1, next.1 + 1);
        }
        edits.pop();
        edits
    }
}

fn kind(item: &Item, rules: &DiffRules) -> u64 {
    hash(0, (rules.kind)(item.name).as_bytes())
}

/// Matches the fields of two records by their names.
pub(super) fn of_fields(items: [&[Item]; 2], rules: &DiffRules) -> Vec<Edit> {
    let mut matching = Matching::new(items);
    matching.order(|item| kind(item, rules));
    matching.edits()
}

/// Matches the items of two lists by content, by key, and at last by kind and place.
pub(super) fn of_items(items: [&[Item]; 2], is_unordered: bool, rules: &DiffRules) -> Vec<Edit> {
    let identity = |item: &Item| item.key.filter(|key| key.is_identity);
    let mut matching = Matching::new(items);
    matching.join_unique(|item| identity(item).map(|_| item.pattern));
    // A compiler renumbers all later characters when one is inserted, so content comes before ids.
    matching.join_unique(|item| Some(identity(item)?.rest));
    matching.join_unique(|item| Some(identity(item)?.hash));
    matching.order(|item| item.pattern);
    if is_unordered {
        matching.join_equal(|item| Some(item.pattern));
    }
    matching.join_in_gaps(|item| Some(item.key?.hash));
    matching.join_in_gaps(|item| Some(item.key?.rest));
    matching.join_in_gaps(|item| item.key.is_none().then(|| kind(item, rules)));
    if is_unordered {
        matching.join_equal(|item| Some(item.key?.hash));
    }
    // A name may change, but another id makes another character.
    let may_be_replaced = |item: &Item| !item.is_unit || identity(item).is_none();
    matching.join_replaced(|item| may_be_replaced(item).then(|| kind(item, rules)));
    matching.edits()
}

/// Whether an index may stand for different entries in two tables, other than by an edit in place.
pub(super) fn is_renumbered([a, b]: [&[Item]; 2]) -> bool {
    let differing = || a.iter().zip(b).filter(|(a, b)| a.pattern != b.pattern);
    let in_a: HashSet<_> = differing().map(|(a, _)| a.pattern).collect();
    a.len() != b.len() || differing().any(|(_, b)| in_a.contains(&b.pattern))
}
