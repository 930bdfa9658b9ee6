//! ABC, the bytecode of ActionScript 3: pools of constants, then methods and classes that refer to
//! them by index.

mod classes;
mod code;
mod directory;
mod folding;
mod methods;
mod names;
mod opcodes;
mod overlay;
mod pools;
mod recheck;
mod search;

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

use packlens_cursor::{Count, Cursor, Fast, Mark, Mode, Parse, Relation, Stop};

use self::directory::Directory;
use crate::Catalog;
use crate::context::Context;
use crate::events::{self, BytesKind, Event, EventSink, Referent};
use crate::findings::ABC_INDEX;
pub(crate) use directory::Directories;
pub use opcodes::{OPCODES, Opcode, Operand};

/// The major and the minor version.
const FIRST_VERSION_WITH_FLOATS: (u16, u16) = (47, 16);

/// The lists whose entries are referred to by index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Table {
    Int,
    Uint,
    Double,
    Float,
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
        if self == Self::Method {
            Referent::Method(index)
        } else {
            Referent::Entry(self as u8, index)
        }
    }

    /// The pools do not store their entry 0, which stands for "any" or "none".
    fn first_index(self) -> u32 {
        u32::from((self as usize) < Self::Method as usize)
    }
}

/// The top-level lists of an ABC file.
#[derive(Clone, Copy)]
enum List {
    Entries(Table),
    Statics,
    Scripts,
    Bodies,
}

/// The state that the parsers of one ABC file share.
struct Abc<'a> {
    start: Mark<'a>,
    catalog: &'a Catalog,
    sink: Option<&'a EventSink<'a>>,
    /// One more than each table's last index, once its count has been read.
    ends: [u32; Table::COUNT],
    /// Whether all bytes of the file are there.
    is_complete: bool,
    /// Whether the file's version has the float pool, and the instructions for it.
    has_floats: bool,
    /// Set while the file is read to fill a directory.
    new_directory: Option<&'a RefCell<Directory>>,
}

pub(crate) struct AbcSummary {
    classes: u32,
    methods: u32,
}

impl fmt::Display for AbcSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let classes = if self.classes == 1 {
            "class"
        } else {
            "classes"
        };
        write!(
            f,
            "{} {classes} · {}",
            Count(self.classes, ""),
            Count(self.methods, "method")
        )
    }
}

pub(crate) fn file(c: &mut Cursor, movie: Context) -> Parse<AbcSummary> {
    let Context { catalog, sink, .. } = movie;
    movie.emit(c, || {
        Event::Bytes(BytesKind::Abc, c.offset() as usize..c.mark().end() as usize)
    });
    let mut abc = Abc {
        start: c.mark(),
        catalog,
        sink,
        ends: [0; Table::COUNT],
        is_complete: c.frame_end() == c.mark().end(),
        has_floats: false,
        new_directory: None,
    };
    c.group("ABCData", "A file of ActionScript 3 bytecode.", |c| {
        abc.file(c)
            .inspect(|summary| c.label(|| summary.to_string()))
    })
}

impl Abc<'_> {
    fn file(&mut self, c: &mut Cursor) -> Parse<AbcSummary> {
        let minor = c
            .field("minor_version", "The minor version of the format: 16.")
            .u16()?;
        let major = c
            .field(
                "major_version",
                "The major version: 46, or 47 from Harman's compiler.",
            )
            .u16()?;
        self.has_floats = (major, minor) >= FIRST_VERSION_WITH_FLOATS;
        c.group(
            "cpool_info",
            "The constants that all else refers to by index.",
            |c| self.pools(c),
        )?;

        let methods = self.table(
            c,
            Table::Method,
            ["method_count", "method"],
            "The signature of each method.",
        )?;
        self.table(
            c,
            Table::Metadata,
            ["metadata_count", "metadata"],
            "Annotations, such as [Event].",
        )?;
        let classes = self.table(
            c,
            Table::Class,
            ["class_count", "instance"],
            "What each class's objects have.",
        )?;
        self.list(
            c,
            List::Statics,
            "class",
            "What each class itself has.",
            0..classes,
        )?;
        let scripts = u30(c, "script_count", "How many scripts follow.")?;
        self.list(
            c,
            List::Scripts,
            "script",
            "The scripts. The last is where the file starts.",
            0..scripts,
        )?;
        let bodies = u30(c, "method_body_count", "How many methods have code.")?;
        let first_body = c.offset();
        let result = self.list(
            c,
            List::Bodies,
            "method_body",
            "The code of the methods.",
            0..bodies,
        );
        if matches!(result, Ok(()) | Err(Stop::Fault)) {
            self.check_bodies(c, first_body, bodies);
        }
        result?;
        Ok(AbcSummary { classes, methods })
    }

    /// Reads a count and the table's entries, and returns the count.
    fn table(
        &mut self,
        c: &mut Cursor,
        table: Table,
        [count, name]: [&'static str; 2],
        about: &'static str,
    ) -> Parse<u32> {
        let counts = [
            "How many entries follow.",
            "How many entries follow, plus one for entry 0, which is not stored.",
        ];
        let first = table.first_index();
        let end = u30(c, count, counts[first as usize])?.max(first);
        self.ends[table as usize] = end;

        self.list(c, List::Entries(table), name, about, first..end)
            .map(|()| end)
    }

    fn list(
        &self,
        c: &mut Cursor,
        list: List,
        name: &'static str,
        about: &'static str,
        indexes: Range<u32>,
    ) -> Parse {
        let is_validation_only = self.sink.is_none() && self.new_directory.is_none();
        let fast = is_validation_only.then_some(
            #[inline(always)]
            |c: &mut Cursor<Fast>, index| self.item(c, list, index),
        );
        c.relate(Relation::SeparateItems);
        c.repeat_fast(
            name,
            about,
            indexes,
            |c, index| self.item(c, list, index),
            fast.as_ref(),
        )
    }

    #[inline(always)]
    fn item(&self, c: &mut Cursor<impl Mode>, list: List, index: u32) -> Parse {
        match list {
            List::Entries(table) => self.table_entry(c, table, index),
            List::Statics => self.class(c, index),
            List::Scripts => self.script(c, index),
            List::Bodies => self.method_body(c, true, |c| self.code(c)),
        }
    }

    #[inline(always)]
    fn table_entry(&self, c: &mut Cursor<impl Mode>, table: Table, index: u32) -> Parse {
        let start = c.offset();
        self.update_directory(|directory| directory.entries[table as usize].push(start as u32));
        match table {
            Table::Int => pools::int(c).map(drop),
            Table::Uint => pools::uint(c).map(drop),
            Table::Double => pools::double(c).map(drop),
            Table::Float => pools::float(c).map(drop),
            Table::String => pools::string(c).map(|text| {
                self.emit(c, || {
                    Event::text(c.offset() - text.bytes.len() as u64, text)
                });
            }),
            Table::Namespace => self.namespace(c).map(drop),
            Table::NamespaceSet => self.namespace_set(c, index),
            Table::Multiname => self.labelled_multiname(c, index),
            Table::Method => self.method(c, index),
            Table::Metadata => self.metadata(c),
            Table::Class => self.instance(c, index),
        }?;
        self.emit(c, || {
            Event::Definition(table.referent(index), start as usize)
        });
        Ok(())
    }

    /// Reads an index into `table`. Its label names the entry and links to it.
    #[inline(always)]
    fn index(
        &self,
        c: &mut Cursor<impl Mode>,
        name: &'static str,
        about: &'static str,
        table: Table,
    ) -> Parse<u32> {
        let start = c.offset();
        let index = c
            .field(name, about)
            .shown(|index| self.meaning(table, index as u32))
            .varint("u30")?;
        self.check(c, start, table, index);
        Ok(index)
    }

    /// Reads a count, and that many indexes into `table`.
    fn indexes(
        &self,
        c: &mut Cursor<impl Mode>,
        [count, list]: [&'static str; 2],
        about: &'static str,
        table: Table,
    ) -> Parse {
        let count = u30(c, count, "How many follow.")?;
        self.repeat_index(c, list, about, count, table)
    }

    fn repeat_index(
        &self,
        c: &mut Cursor<impl Mode>,
        list: &'static str,
        about: &'static str,
        count: u32,
        table: Table,
    ) -> Parse {
        c.repeat(list, about, count, |c, _| {
            self.index(c, "index", about, table)
        })
    }

    #[inline(always)]
    fn check(&self, c: &mut Cursor<impl Mode>, offset: u64, table: Table, index: u32) {
        let event = || Event::Use(table.referent(index), offset as usize);
        // The list of scripts needs to know which method makes each closure.
        if table == Table::Method {
            self.emit(c, event);
        } else {
            events::emit_detail(self.sink, c, event);
        }
        let end = self.ends[table as usize];
        if index >= end {
            c.report_at(offset, ABC_INDEX, || {
                format!(
                    "Index {index} is past the end of its table, whose indexes are below {end}."
                )
            });
        }
    }

    #[inline(always)]
    fn emit(&self, c: &Cursor<impl Mode>, event: impl FnOnce() -> Event) {
        events::emit(self.sink, c, event);
    }

    #[inline]
    fn update_directory(&self, update: impl FnOnce(&mut Directory)) {
        if let Some(directory) = self.new_directory {
            update(&mut directory.borrow_mut());
        }
    }
}

#[inline]
fn u30(c: &mut Cursor<impl Mode>, name: &'static str, about: &'static str) -> Parse<u32> {
    c.field(name, about).varint("u30")
}
