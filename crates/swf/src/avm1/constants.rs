//! Constant pools: the strings that Push refers to by number.

use std::cell::RefCell;

use packlens_cursor::{Count, Cursor, Link, Mark, Meaning, Mode, Parse, Text};

use super::block::{Scope, Sequel};
use crate::events::{Record, Referent, tell_detail};
use crate::findings::DOUBTFUL_CONSTANT;

/// The pool that the last ConstantPool action in the straight reading set.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Pool {
    start: u32,
    size: u16,
    count: u16,
}

impl Pool {
    pub const NONE: Self = Self { start: 0, size: 0, count: 0 };
}

/// Where each string of the pool that was last looked into starts.
#[derive(Default)]
pub(crate) struct PoolCache(RefCell<(Pool, Vec<u32>)>);

pub(super) fn constant_pool(c: &mut Cursor, scope: Scope) -> Parse<Sequel> {
    let count = c.field("Count", "How many strings follow.").u16()?;
    c.label(|| Count(count, "string").to_string());
    if scope.pool != Pool::NONE {
        c.report(DOUBTFUL_CONSTANT, || "This script has had a pool already. Constants are shown from the last one before them, but jumps may make another count.".to_owned());
    }
    let start = c.offset();
    c.repeat("ConstantPool", "The strings, by the numbers that Push refers to them with.", count, |c, index| {
        let offset = c.offset() as usize;
        scope.movie.string(c, "String", "A string that Push can refer to by its number.")?;
        scope.movie.tell(c, || Record::Definition(Referent::Constant(start as u32, index as u16), offset));
        Ok(())
    })?;
    Ok(Sequel::Pool(Pool { start: start as u32, size: (c.offset() - start) as u16, count }))
}

/// The constant with this index is being pushed.
pub(super) fn check(c: &mut Cursor<impl Mode>, scope: Scope, index: u16) -> u16 {
    tell_detail(scope.movie.listener, c, || {
        Record::Use(Referent::Constant(scope.pool.start, index), c.offset() as usize - 1)
    });
    if index >= scope.pool.count {
        c.report(DOUBTFUL_CONSTANT, || {
            format!("Constant {index} is in no pool before it. A jump may reach one that is elsewhere.")
        });
    }
    index
}

/// What the constant with this index stands for.
pub(super) fn constant(data: &[u8], scope: Scope, index: u16) -> Meaning {
    let (pool, mut cache) = (scope.pool, scope.movie.catalog.constants.0.borrow_mut());
    if cache.0 != pool {
        let strings = data[pool.start as usize..][..pool.size.into()].split_inclusive(|&byte| byte == 0);
        let starts =
            strings.scan(pool.start, |next, string| Some(std::mem::replace(next, *next + string.len() as u32)));
        *cache = (pool, starts.collect());
    }
    let string = |&start: &u32| -> Option<(Text, u32)> {
        Some((Mark::from(data).at(start).read(|c| scope.movie.string(c, "", ""))?, start))
    };
    match cache.1.get(usize::from(index)).and_then(string) {
        Some((text, start)) => Meaning::linked(format!("“{text}”"), Some(Link::Item(start.into()))),
        None => format!("constant {index}, not in the pool").into(),
    }
}
