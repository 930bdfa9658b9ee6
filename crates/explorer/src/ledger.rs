//! The room that each kind of tag takes, and the largest tags of each kind.

use std::collections::BTreeMap;

use packlens_protocol::sizes::Amount;

/// So many tags of a kind are kept for each measure. A treemap could not show smaller ones.
const KEPT: usize = 48;

#[derive(Default)]
pub(crate) struct Ledger(BTreeMap<&'static str, Account>);

#[derive(Clone, Default)]
pub(crate) struct Account {
    pub total: Amount,
    /// Each with its place in the timeline.
    pub largest: Vec<(u32, Amount)>,
}

impl Ledger {
    pub fn add(&mut self, kind: &'static str, item: u32, amount: Amount) {
        let account = self.0.entry(kind).or_default();
        account.total += amount;
        account.largest.push((item, amount));
        if account.largest.len() > 8 * KEPT {
            prune(&mut account.largest);
        }
    }

    pub fn accounts(&mut self) -> BTreeMap<&'static str, Account> {
        self.0.values_mut().for_each(|account| prune(&mut account.largest));
        self.0.clone()
    }
}

/// Keeps the largest by size, and the dearest of the rest.
fn prune(tags: &mut Vec<(u32, Amount)>) {
    tags.sort_by_key(|(_, amount)| std::cmp::Reverse(amount.size));
    tags.get_mut(KEPT..).unwrap_or_default().sort_by(|(_, a), (_, b)| b.cost.total_cmp(&a.cost));
    tags.truncate(2 * KEPT);
}
