//! Method signatures, default values and metadata.

use packlens_cursor::{Cursor, Mark, Meaning, Mode, Parse};

use super::pools::NAMESPACE_KINDS;
use super::{Abc, Table, u30};
use crate::shown::{any_of, listed, name_in, one_of};

const HAS_OPTIONAL: u8 = 0x08;
const HAS_PARAM_NAMES: u8 = 0x80;
const METHOD_FLAGS: &[(u8, &str)] = &[
    (0x01, "needs arguments"),
    (0x02, "needs activation"),
    (0x04, "needs rest"),
    (HAS_OPTIONAL, "has optional"),
    (0x10, "ignores rest"),
    (0x20, "native"),
    (0x40, "sets dxns"),
    (HAS_PARAM_NAMES, "has parameter names"),
];
const VALUE_KINDS: &[(u8, &str)] = &[
    (0x00, "undefined"),
    (0x01, "string"),
    (0x02, "float"),
    (0x03, "int"),
    (0x04, "uint"),
    (0x05, "private namespace"),
    (0x06, "double"),
    (0x08, "namespace"),
    (0x0A, "false"),
    (0x0B, "true"),
    (0x0C, "null"),
    (0x16, "package namespace"),
    (0x17, "internal namespace"),
    (0x18, "protected namespace"),
    (0x19, "explicit namespace"),
    (0x1A, "static protected namespace"),
];

pub(super) struct MethodSignature<'a> {
    parameters: u32,
    parameter_types: Mark<'a>,
    return_type: u32,
    pub name: u32,
}

impl Abc<'_> {
    pub(super) fn method(&self, c: &mut Cursor<impl Mode>, index: u32) -> Parse {
        c.group(
            "method",
            "What a method takes and returns. Its code is under method_body.",
            |c| {
                let MethodSignature {
                    parameters,
                    parameter_types,
                    return_type,
                    ..
                } = self.signature(c)?;
                c.label(|| {
                    let name =
                        |c: &mut Cursor| Some(self.text(Table::Multiname, u30(c, "", "").ok()?));
                    let types = parameter_types
                        .read(|c| Ok(listed((0..parameters).map_while(|_| name(c)))))
                        .unwrap_or_default();
                    let method = self.meaning(Table::Method, index);
                    Meaning {
                        text: format!(
                            "{}({types}): {}",
                            method.text,
                            self.text(Table::Multiname, return_type)
                        ),
                        ..method
                    }
                });
                let flags = c
                    .field("flags", "What the method needs, and which fields follow.")
                    .shown(any_of(METHOD_FLAGS))
                    .u8()?;
                if flags & HAS_OPTIONAL != 0 {
                    let count = u30(
                        c,
                        "option_count",
                        "How many of the last parameters have a default.",
                    )?;
                    c.repeat("option", "The defaults.", count, |c, _| {
                        c.group("option", "The default of a parameter.", |c| {
                            self.value(c, ["val", "kind"])
                                .map(|value| c.label(|| self.value_meaning(value)))
                        })
                    })?;
                }
                if flags & HAS_PARAM_NAMES != 0 {
                    self.repeat_index(
                        c,
                        "param_name",
                        "The name of a parameter, for a debugger.",
                        parameters,
                        Table::String,
                    )?;
                }
                Ok(())
            },
        )
    }

    pub(super) fn signature<'a>(
        &self,
        c: &mut Cursor<'a, impl Mode>,
    ) -> Parse<MethodSignature<'a>> {
        let parameters = u30(c, "param_count", "How many parameters it has.")?;
        let return_type = self.index(
            c,
            "return_type",
            "The type that it returns. 0 is any.",
            Table::Multiname,
        )?;
        let parameter_types = c.mark();
        self.repeat_index(
            c,
            "param_type",
            "The type of a parameter. 0 is any.",
            parameters,
            Table::Multiname,
        )?;
        let name = self.index(c, "name", "Its name for a debugger, if any.", Table::String)?;
        Ok(MethodSignature {
            parameters,
            parameter_types,
            return_type,
            name,
        })
    }

    /// An index, and then the kind that says which pool it is in.
    pub(super) fn value(
        &self,
        c: &mut Cursor<impl Mode>,
        [index_name, kind_name]: [&'static str; 2],
    ) -> Parse<(u32, u8)> {
        let start = c.mark();
        let with_kind = || start.read(|c| Ok((u30(c, "", "")?, c.field("", "").u8()?)));
        let shown = |_| {
            with_kind()
                .map(|value| self.value_meaning(value))
                .unwrap_or_default()
        };
        let index = c
            .field(index_name, "The value, from the pool that its kind names.")
            .shown(shown)
            .varint("u30")?;
        let kind = c
            .field(kind_name, "What kind of value it is.")
            .shown(one_of(VALUE_KINDS))
            .u8()?;
        if let Some(table) = self.pool_of(kind) {
            self.check(c, start.offset(), table, index);
        }
        Ok((index, kind))
    }

    pub(super) fn value_meaning(&self, (index, kind): (u32, u8)) -> Meaning {
        self.pool_of(kind).map_or_else(
            || name_in(VALUE_KINDS, kind).into(),
            |table| self.meaning(table, index),
        )
    }

    fn pool_of(&self, kind: u8) -> Option<Table> {
        match kind {
            0x01 => Some(Table::String),
            0x02 if self.has_floats => Some(Table::Float),
            0x03 => Some(Table::Int),
            0x04 => Some(Table::Uint),
            0x06 => Some(Table::Double),
            _ => NAMESPACE_KINDS
                .iter()
                .any(|(namespace, _)| *namespace == kind)
                .then_some(Table::Namespace),
        }
    }

    /// The specification pairs each key with its value, but files have all keys first.
    pub(super) fn metadata(&self, c: &mut Cursor<impl Mode>) -> Parse {
        c.group(
            "metadata",
            "An annotation, with its keys and values.",
            |c| {
                let name = self.index(c, "name", "The name of the annotation.", Table::String)?;
                c.label(|| format!("[{}]", self.bare_string(name)));
                let count = u30(c, "item_count", "How many keys and values follow.")?;
                self.repeat_index(
                    c,
                    "key",
                    "A key. 0 is a value without one.",
                    count,
                    Table::String,
                )?;
                self.repeat_index(
                    c,
                    "value",
                    "The value of the key with this number.",
                    count,
                    Table::String,
                )
            },
        )
    }
}
