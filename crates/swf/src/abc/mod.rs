//! ABC, the bytecode of ActionScript 3: pools of constants, then methods and classes that refer to them by index.

mod classes;
mod code;
mod directory;
mod methods;
mod names;
mod opcodes;
mod plain;
mod pools;

use std::cell::RefCell;
use std::fmt;

use packlens_cursor::{Count, Cursor, Mark, Parse};

use self::directory::Directory;
use crate::Catalog;
use crate::context::Context;
use crate::findings::ABC_INDEX;
use crate::told::{self, BytesKind, Listener, Record, Referent};
pub(crate) use directory::Directories;
pub use opcodes::{OPCODES, Opcode, Operand};

/// The lists whose entries are referred to by index.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Table {
    Int,
    Uint,
    Double,
    String,
    Namespace,
    NamespaceSet,
    Multiname,
    Method,
    Metadata,
    Class,
}

impl Table {
    const COUNT: usize = Self::Class as usize + 1;

    fn referent(self, index: u32) -> Referent {
        if self == Self::Method { Referent::Method(index) } else { Referent::Entry(self as u8, index) }
    }

    /// The pools do not store their entry 0, which stands for "any" or "none".
    fn first_index(self) -> u32 {
        u32::from((self as usize) < Self::Method as usize)
    }
}

/// What reading one part of a file needs to know of the rest.
struct Abc<'a> {
    start: Mark<'a>,
    catalog: &'a Catalog,
    listener: Option<&'a Listener<'a>>,
    /// One more than each table's last index, once its count has been read. Past the tables, any number will do.
    ends: [u32; 16],
    /// Set while the file is read to fill a directory.
    recording: Option<&'a RefCell<Directory>>,
}

pub(crate) struct Contents {
    classes: u32,
    methods: u32,
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let classes = if self.classes == 1 { "class" } else { "classes" };
        write!(f, "{} {classes} · {}", Count(self.classes, ""), Count(self.methods, "method"))
    }
}

pub(crate) fn file(c: &mut Cursor, movie: Context) -> Parse<Contents> {
    let Context { catalog, listener, .. } = movie;
    movie.tell(c, || Record::Bytes(BytesKind::Abc, c.offset() as usize..c.mark().end() as usize));
    let mut abc = Abc {
        start: c.mark(),
        catalog,
        listener,
        ends: std::array::from_fn(|table| if table < Table::COUNT { 0 } else { u32::MAX }),
        recording: None,
    };
    c.group("ABCData", "A file of ActionScript 3 bytecode.", |c| {
        abc.file(c).inspect(|contents| c.label(|| contents.to_string()))
    })
}

impl Abc<'_> {
    fn file(&mut self, c: &mut Cursor) -> Parse<Contents> {
        c.field("minor_version", "The minor version of the format: 16.").u16()?;
        c.field("major_version", "The major version: 46, or 47 from Harman's compiler.").u16()?;
        c.group("cpool_info", "The constants that all else refers to by index.", |c| self.pools(c))?;

        let methods = self.count(c, "method_count", Table::Method)?;
        self.entries(c, "method", "The signature of each method.", Table::Method, |c, index| self.method(c, index))?;
        self.count(c, "metadata_count", Table::Metadata)?;
        self.entries(c, "metadata", "Annotations, such as [Event].", Table::Metadata, |c, _| self.metadata(c))?;
        let classes = self.count(c, "class_count", Table::Class)?;
        self.entries(c, "instance", "What each class's objects have.", Table::Class, |c, index| {
            self.instance(c, index)
        })?;
        c.repeat("class", "What each class itself has.", classes, |c, index| self.class(c, index))?;
        let scripts = u30(c, "script_count", "How many scripts follow.")?;
        c.repeat("script", "The scripts. The last is where the file starts.", scripts, |c, index| {
            self.script(c, index)
        })?;
        let bodies = u30(c, "method_body_count", "How many methods have code.")?;
        c.repeat("method_body", "The code of the methods.", bodies, |c, _| self.method_body(c))?;
        Ok(Contents { classes, methods })
    }

    fn count(&mut self, c: &mut Cursor, name: &'static str, table: Table) -> Parse<u32> {
        let about = ["How many entries follow.", "How many entries follow, plus one for entry 0, which is not stored."];
        let count = u30(c, name, about[table.first_index() as usize])?;
        self.ends[table as usize] = count.max(table.first_index());
        Ok(count)
    }

    fn entries<T>(
        &self,
        c: &mut Cursor,
        name: &'static str,
        about: &'static str,
        table: Table,
        entry: impl Fn(&mut Cursor, u32) -> Parse<T>,
    ) -> Parse {
        let noted = |c: &mut Cursor, index| {
            self.record(|directory| directory.entries[table as usize].push(c.offset() as u32));
            let start = c.offset() as usize;
            entry(c, index).inspect(|_| self.tell(c, || Record::Definition(table.referent(index), start)))
        };
        match (table.first_index(), self.ends[table as usize]) {
            (0, end) => c.repeat(name, about, end, noted),
            (_, end) => c.repeat_from_one(name, about, end - 1, noted),
        }
    }

    /// An index into `table`, which shows what it names and links to it.
    #[inline(always)]
    fn index(&self, c: &mut Cursor, name: &'static str, about: &'static str, table: Table) -> Parse<u32> {
        let start = c.offset();
        let index = c.field(name, about).shown(|index| self.meaning(table, index as u32)).varint("u30")?;
        self.check(c, start, table, index);
        Ok(index)
    }

    /// A count, and that many indexes into `table`.
    fn indexes(&self, c: &mut Cursor, [count, list]: [&'static str; 2], about: &'static str, table: Table) -> Parse {
        let count = u30(c, count, "How many follow.")?;
        self.repeat_index(c, list, about, count, table)
    }

    fn repeat_index(&self, c: &mut Cursor, list: &'static str, about: &'static str, count: u32, table: Table) -> Parse {
        c.repeat(list, about, count, |c, _| self.index(c, "index", about, table))
    }

    #[inline(always)]
    fn check(&self, c: &mut Cursor, offset: u64, table: Table, index: u32) {
        self.tell(c, || Record::Use(table.referent(index), offset as usize));
        let end = self.ends[table as usize];
        if index >= end {
            c.report_at(offset, ABC_INDEX, || {
                format!("Index {index} is past the end of its table, whose indexes are below {end}.")
            });
        }
    }

    #[inline(always)]
    fn tell(&self, c: &Cursor, record: impl FnOnce() -> Record) {
        told::tell(self.listener, c, record);
    }

    #[inline]
    fn record(&self, note: impl FnOnce(&mut Directory)) {
        if let Some(directory) = self.recording {
            note(&mut directory.borrow_mut());
        }
    }
}

#[inline]
fn u30(c: &mut Cursor, name: &'static str, about: &'static str) -> Parse<u32> {
    c.field(name, about).varint("u30")
}
