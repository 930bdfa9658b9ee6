//! Classes, scripts, and the traits that they have.

use packlens_cursor::{Cursor, Meaning, Mode, Parse};

use super::directory::{Role, TraitOwner};
use super::{Abc, Table, u30};
use crate::events::{Event, Owner};
use crate::shown::{any_of, name_in, one_of};

const PROTECTED_NAMESPACE: u8 = 0x08;
const INSTANCE_FLAGS: &[(u8, &str)] = &[
    (0x01, "sealed"),
    (0x02, "final"),
    (0x04, "interface"),
    (PROTECTED_NAMESPACE, "protected namespace"),
];
const HAS_METADATA: u8 = 0x04;
const TRAIT_ATTRIBUTES: &[(u8, &str)] = &[
    (0x01, "final"),
    (0x02, "override"),
    (HAS_METADATA, "has metadata"),
];
const TRAIT_KINDS: &[(u8, &str)] = &[
    (0, "var"),
    (1, "method"),
    (2, "getter"),
    (3, "setter"),
    (4, "class"),
    (5, "function"),
    (6, "const"),
];

impl Abc<'_> {
    pub(super) fn instance(&self, c: &mut Cursor<impl Mode>, index: u32) -> Parse {
        c.group(
            "instance",
            "A class: its name, its base, and what its objects have.",
            |c| {
                let offset = c.offset();
                let name = self.index(c, "name", "The name of the class.", Table::Multiname)?;
                let base = self.index(
                    c,
                    "super_name",
                    "The class that it extends. 0 is none.",
                    Table::Multiname,
                )?;
                c.label(|| match (self.text(Table::Multiname, name), base) {
                    (name, 0) => name,
                    (name, _) => format!("{name} extends {}", self.text(Table::Multiname, base)),
                });
                let flags = c
                    .field("flags", "What kind of class it is.")
                    .shown(any_of(INSTANCE_FLAGS))
                    .u8()?;
                if flags & PROTECTED_NAMESPACE != 0 {
                    self.index(
                        c,
                        "protectedNs",
                        "The namespace of its protected members.",
                        Table::Namespace,
                    )?;
                }
                self.indexes(
                    c,
                    ["intrf_count", "interface"],
                    "An interface that it implements.",
                    Table::Multiname,
                )?;
                self.members(
                    c,
                    offset,
                    "iinit",
                    "Its constructor.",
                    TraitOwner::Instance(index),
                )
            },
        )
    }

    pub(super) fn class(&self, c: &mut Cursor<impl Mode>, index: u32) -> Parse {
        c.group(
            "class",
            "The static members of the instance with this number.",
            |c| {
                c.label(|| self.meaning(Table::Class, index));
                self.members(
                    c,
                    c.offset(),
                    "cinit",
                    "What runs when the class is made.",
                    TraitOwner::Class(index),
                )
            },
        )
    }

    pub(super) fn script(&self, c: &mut Cursor<impl Mode>, index: u32) -> Parse {
        c.group(
            "script",
            "What one source file defines at its top level.",
            |c| {
                let start = c.mark();
                // A script is named after its first trait, whose name follows the initialiser and
                // the count.
                c.label(|| {
                    match start.read(|c| Ok([u30(c, "", "")?, u30(c, "", "")?, u30(c, "", "")?])) {
                        Some([_, count, name]) if count > 0 => self.text(Table::Multiname, name),
                        _ => String::new(),
                    }
                });
                self.members(
                    c,
                    c.offset(),
                    "init",
                    "What runs when the script is first needed.",
                    TraitOwner::Script(index),
                )
            },
        )
    }

    /// The initialiser and the traits of the declaration that starts at `offset`.
    fn members(
        &self,
        c: &mut Cursor<impl Mode>,
        offset: u64,
        initializer: &'static str,
        about: &'static str,
        trait_owner: TraitOwner,
    ) -> Parse {
        let method = self.index(c, initializer, about, Table::Method)?;
        if let Some(owner) = trait_owner.owner() {
            let name = || {
                if let Owner::Class(class) = owner {
                    Some(self.text(Table::Class, class))
                } else {
                    None
                }
            };
            self.emit(c, || Event::Declaration {
                owner,
                offset: offset as usize,
                name: name(),
            });
        }
        self.set_method_owner(c, method, trait_owner, Role::Initializer);
        self.traits(c, trait_owner)
    }

    pub(super) fn traits(&self, c: &mut Cursor<impl Mode>, trait_owner: TraitOwner) -> Parse {
        let count = u30(c, "trait_count", "How many traits follow.")?;
        c.repeat(
            "trait",
            "The fixed properties: variables, methods and classes.",
            count,
            |c, _| {
                c.group("trait", "One fixed property.", |c| {
                    self.one_trait(c, trait_owner)
                })
            },
        )
    }

    fn one_trait(&self, c: &mut Cursor<impl Mode>, trait_owner: TraitOwner) -> Parse {
        let name = self.index(c, "name", "The name of the property.", Table::Multiname)?;
        let attributes = c
            .field("attributes", "Its attributes.")
            .shown(any_of(TRAIT_ATTRIBUTES))
            .ub(4)? as u8;
        let kind = c
            .field("kind", "What kind of property it is.")
            .shown(one_of(TRAIT_KINDS))
            .ub(4)?;
        let title = || {
            format!(
                "{} {}",
                name_in(TRAIT_KINDS, kind),
                self.text(Table::Multiname, name)
            )
        };
        let slot = |c: &mut Cursor<_>| {
            u30(
                c,
                "slot_id",
                "Its slot in the object. With 0, the player picks one.",
            )
        };
        let member_index = |c: &mut Cursor<_>, field, about, table| {
            self.index(c, field, about, table).inspect(|&index| {
                c.label(|| Meaning {
                    text: title(),
                    ..self.meaning(table, index)
                });
            })
        };
        match kind {
            0 | 6 => {
                slot(c)?;
                self.variable(c, title)?;
            }
            1..=3 => {
                u30(
                    c,
                    "disp_id",
                    "Its index in the table of methods. With 0, the player picks one.",
                )?;
                let method = member_index(c, "method", "The method.", Table::Method)?;
                self.set_method_owner(
                    c,
                    method,
                    trait_owner,
                    Role::Trait(["", "get ", "set "][kind as usize - 1], name),
                );
            }
            4 => {
                slot(c)?;
                let class = member_index(c, "classi", "The class.", Table::Class)?;
                self.update_directory(|directory| directory.declared_classes.push(class));
                if let TraitOwner::Script(script) = trait_owner {
                    self.emit(c, || Event::ScriptClass { script, class });
                }
            }
            5 => {
                slot(c)?;
                let method = member_index(c, "function", "The function.", Table::Method)?;
                self.set_method_owner(c, method, trait_owner, Role::Trait("", name));
            }
            _ => return c.invalid("A trait's kind", kind),
        }
        if attributes & HAS_METADATA != 0 {
            self.indexes(
                c,
                ["metadata_count", "metadata"],
                "An annotation of the property.",
                Table::Metadata,
            )?;
        }
        Ok(())
    }

    fn variable(&self, c: &mut Cursor<impl Mode>, title: impl Fn() -> String) -> Parse {
        let ty = self.index(c, "type_name", "Its type. 0 is any.", Table::Multiname)?;
        let value = match c.peek_varint("vindex")? {
            (0, _) => u30(c, "vindex", "0: it has no initial value.").map(|_| None),
            _ => self.value(c, ["vindex", "vkind"]).map(Some),
        }?;
        c.label(|| {
            let value = value
                .map(|value| format!(" = {}", self.value_meaning(value).text))
                .unwrap_or_default();
            format!("{}: {}{value}", title(), self.text(Table::Multiname, ty))
        });
        Ok(())
    }
}
