//! The constant pools.

use encoding_rs::UTF_8;
use packlens_cursor::{Cursor, Mode, Parse, Text, Value};

use super::{Abc, Table, u30};
use crate::shown::{name_in, one_of};

pub(super) const PRIVATE: u8 = 0x05;
pub(super) const PACKAGE: u8 = 0x16;
pub(super) const NAMESPACE_KINDS: &[(u8, &str)] = &[
    (PRIVATE, "private"),
    (0x08, "namespace"),
    (PACKAGE, "package"),
    (0x17, "internal"),
    (0x18, "protected"),
    (0x19, "explicit"),
    (0x1A, "static protected"),
];
const MULTINAME_KINDS: &[(u8, &str)] = &[
    (0x07, "QName"),
    (0x09, "Multiname"),
    (0x0D, "QNameA"),
    (0x0E, "MultinameA"),
    (0x0F, "RTQName"),
    (0x10, "RTQNameA"),
    (0x11, "RTQNameL"),
    (0x12, "RTQNameLA"),
    (0x1B, "MultinameL"),
    (0x1C, "MultinameLA"),
    (0x1D, "TypeName"),
];

/// The parts of a multiname that a label shows. A part that is `None` is resolved at run time.
pub(super) enum Multiname {
    Plain {
        is_attribute: bool,
        namespace: Option<u32>,
        name: Option<u32>,
    },
    Generic {
        base: u32,
        first_parameter: Option<u32>,
    },
}

impl Abc<'_> {
    pub(super) fn pools(&mut self, c: &mut Cursor) -> Parse {
        let pools = [
            (Table::Int, "int_count", "integer", "Signed numbers."),
            (Table::Uint, "uint_count", "uinteger", "Unsigned numbers."),
            (
                Table::Double,
                "double_count",
                "double",
                "Floating-point numbers.",
            ),
            (
                Table::Float,
                "float_count",
                "float",
                "Floating-point numbers of 32 bits, from version 47.16.",
            ),
            (
                Table::String,
                "string_count",
                "string",
                "Strings, and the text of names.",
            ),
            (
                Table::Namespace,
                "namespace_count",
                "namespace",
                "Packages, and kinds of access.",
            ),
            (
                Table::NamespaceSet,
                "ns_set_count",
                "ns_set",
                "Sets of namespaces to look a name up in.",
            ),
            (
                Table::Multiname,
                "multiname_count",
                "multiname",
                "Names, each with its namespaces.",
            ),
        ];
        for (table, count, name, about) in pools {
            if table != Table::Float || self.has_floats {
                self.table(c, table, [count, name], about)?;
            }
        }
        Ok(())
    }

    pub(super) fn namespace_set(&self, c: &mut Cursor<impl Mode>, index: u32) -> Parse {
        c.group(
            "ns_set",
            "The namespaces that are open at some place in the source.",
            |c| {
                c.label(|| self.text(Table::NamespaceSet, index));
                self.indexes(
                    c,
                    ["count", "ns"],
                    "A namespace of the set.",
                    Table::Namespace,
                )
            },
        )
    }

    pub(super) fn labelled_multiname(&self, c: &mut Cursor<impl Mode>, index: u32) -> Parse {
        let kind = c.peek_bits(8)?;
        c.group(
            name_in(MULTINAME_KINDS, kind),
            "A name, and where to look for it.",
            |c| {
                c.label(|| self.text(Table::Multiname, index));
                self.multiname(c).map(drop)
            },
        )
    }

    /// Returns its kind, and the index of its name.
    pub(super) fn namespace(&self, c: &mut Cursor<impl Mode>) -> Parse<(u8, u32)> {
        c.group("namespace", "A package, or a kind of access.", |c| {
            let kind = c
                .field("kind", "What kind of namespace this is.")
                .shown(one_of(NAMESPACE_KINDS))
                .u8()?;
            let name = self.index(c, "name", "Its name.", Table::String)?;
            c.label(|| self.namespace_text(kind, name));
            Ok((kind, name))
        })
    }

    pub(super) fn multiname(&self, c: &mut Cursor<impl Mode>) -> Parse<Multiname> {
        let about = "Which parts follow. RT takes the namespace from the stack, L the name; A is an XML attribute.";
        let kind = c.field("kind", about).shown(one_of(MULTINAME_KINDS)).u8()?;
        let name = |c: &mut Cursor<_>| {
            self.index(c, "name", "The name. 0 is any.", Table::String)
                .map(Some)
        };
        let set = |c: &mut Cursor<_>| {
            self.index(
                c,
                "ns_set",
                "The namespaces to look in.",
                Table::NamespaceSet,
            )
            .map(|_| None)
        };
        let (namespace, name) = match kind {
            0x07 | 0x0D => (
                Some(self.index(c, "ns", "The namespace. 0 is any.", Table::Namespace)?),
                name(c)?,
            ),
            0x09 | 0x0E => {
                let name = name(c)?;
                (set(c)?, name)
            }
            0x0F | 0x10 => (None, name(c)?),
            0x11 | 0x12 => (None, None),
            0x1B | 0x1C => (set(c)?, None),
            0x1D => return self.generic(c),
            _ => return c.invalid("A multiname's kind", kind),
        };
        Ok(Multiname::Plain {
            is_attribute: matches!(kind, 0x0D | 0x0E | 0x10 | 0x12 | 0x1C),
            namespace,
            name,
        })
    }

    fn generic(&self, c: &mut Cursor<impl Mode>) -> Parse<Multiname> {
        let base = self.index(
            c,
            "name",
            "The generic type, which can only be Vector.",
            Table::Multiname,
        )?;
        let count = u30(c, "param_count", "How many parameters follow: always 1.")?;
        let first_parameter = (count > 0)
            .then(|| c.peek_varint("params"))
            .transpose()?
            .map(|(index, _)| index);
        self.repeat_index(
            c,
            "params",
            "A parameter of the type.",
            count,
            Table::Multiname,
        )?;
        Ok(Multiname::Generic {
            base,
            first_parameter,
        })
    }
}

/// The specification extends the sign of a short one. Players do not.
pub(super) fn int(c: &mut Cursor<impl Mode>) -> Parse<i32> {
    let (bits, length) = c.peek_varint("int")?;
    c.field("int", "A signed number.")
        .custom(length, "s32", Value::Integer((bits as i32).into()))
        .map(|()| bits as i32)
}

pub(super) fn uint(c: &mut Cursor<impl Mode>) -> Parse<u32> {
    c.field("uint", "An unsigned number.").varint("u32")
}

pub(super) fn double(c: &mut Cursor<impl Mode>) -> Parse<f64> {
    c.field("double", "A floating-point number.").f64()
}

pub(super) fn float(c: &mut Cursor<impl Mode>) -> Parse<f32> {
    c.field("float", "A floating-point number of 32 bits.")
        .f32()
}

pub(super) fn string<'a>(c: &mut Cursor<'a, impl Mode>) -> Parse<Text<'a>> {
    c.group("string", "A string, or the text of a name.", |c| {
        let size = u30(c, "size", "How many bytes it has.")?;
        c.spans_next(size);
        c.field("utf8", "Its text.")
            .text(size.into(), UTF_8)
            .inspect(|text| c.label(|| format!("“{text}”")))
    })
}
