//! The display names of ABC entries.

use packlens_cursor::limits::MAX_TYPE_DEPTH;
use packlens_cursor::{Cursor, Link, Mark, Meaning, Parse};

use super::directory::{Role, TraitOwner};
use super::pools::{self, Multiname, NAMESPACE_KINDS, PACKAGE, PRIVATE};
use super::{Abc, Table, u30};
use crate::shown::{listed, name_in};

impl<'a> Abc<'a> {
    /// The name of an entry, and a link to it. A method links to its body, if it has one.
    pub(super) fn meaning(&self, table: Table, index: u32) -> Meaning {
        let body = (table == Table::Method)
            .then(|| {
                self.directory()
                    .bodies
                    .get(&index)
                    .map(|&offset| offset.into())
            })
            .flatten();
        Meaning::linked(
            self.text(table, index),
            body.or(self.entry(table, index).map(Mark::offset))
                .map(Link::Item),
        )
    }

    pub(super) fn text(&self, table: Table, index: u32) -> String {
        if index < table.first_index() {
            let implied = match table {
                Table::Int | Table::Uint => "0",
                Table::Double | Table::Float => "NaN",
                _ => "*",
            };
            return implied.to_owned();
        }
        let text = self
            .entry(table, index)
            .and_then(|entry| entry.read(|c| self.read_text(c, table, index)));
        text.unwrap_or_else(|| format!("#{index}?"))
    }

    pub(super) fn namespace_text(&self, kind: u8, name: u32) -> String {
        format!(
            "{} “{}”",
            name_in(NAMESPACE_KINDS, kind),
            self.bare_string(name)
        )
    }

    /// The string without quotes, or nothing for index 0.
    pub(super) fn bare_string(&self, index: u32) -> String {
        self.entry(Table::String, index)
            .and_then(|entry| entry.read(pools::string))
            .map(|text| text.to_string())
            .unwrap_or_default()
    }

    pub(super) fn entry(&self, table: Table, index: u32) -> Option<Mark<'a>> {
        let position = index.checked_sub(table.first_index())?;
        self.directory().entries[table as usize]
            .get(position as usize)
            .map(|&offset| self.start.at(offset))
    }

    fn read_text(&self, c: &mut Cursor, table: Table, index: u32) -> Parse<String> {
        Ok(match table {
            Table::Int => pools::int(c)?.to_string(),
            Table::Uint => pools::uint(c)?.to_string(),
            Table::Double => format!("{:?}", pools::double(c)?),
            Table::Float => format!("{:?}", pools::float(c)?),
            Table::String => format!("“{}”", pools::string(c)?),
            Table::Namespace => self
                .namespace(c)
                .map(|(kind, name)| self.namespace_text(kind, name))?,
            Table::NamespaceSet => listed(
                (0..u30(c, "", "")?)
                    .map_while(|_| Some(self.text(Table::Namespace, u30(c, "", "").ok()?))),
            ),
            Table::Multiname => self.name(index, MAX_TYPE_DEPTH, true),
            Table::Method => self.method_name(index, || {
                self.signature(c)
                    .map(|signature| signature.name)
                    .unwrap_or(0)
            }),
            // Both start with the index of their name.
            Table::Metadata => format!("[{}]", self.bare_string(u30(c, "", "")?)),
            Table::Class => self.text(Table::Multiname, u30(c, "", "")?),
        })
    }

    /// A multiname, as `flash.net::navigateToURL`, or without its namespace.
    fn name(&self, index: u32, depth: u32, is_qualified: bool) -> String {
        match self
            .entry(Table::Multiname, index)
            .and_then(|entry| entry.read(|c| self.multiname(c)))
        {
            None if index == 0 => "*".to_owned(),
            Some(Multiname::Plain {
                is_attribute,
                namespace,
                name,
            }) => {
                let prefix = namespace
                    .filter(|_| is_qualified)
                    .map(|namespace| self.prefix(namespace))
                    .unwrap_or_default();
                let name = name.map_or("[name on the stack]".to_owned(), |name| {
                    if name == 0 {
                        "*".to_owned()
                    } else {
                        self.bare_string(name)
                    }
                });
                format!("{}{prefix}{name}", if is_attribute { "@" } else { "" })
            }
            Some(Multiname::Generic {
                base,
                first_parameter,
            }) if depth > 0 => {
                let parameter = first_parameter
                    .map(|parameter| self.name(parameter, depth - 1, true))
                    .unwrap_or_default();
                format!("{}.<{parameter}>", self.name(base, 0, false))
            }
            Some(Multiname::Generic { .. }) => format!("[generic type #{index}, not spelled out]"),
            None => format!("#{index}?"),
        }
    }

    fn prefix(&self, namespace: u32) -> String {
        let Some((kind, name)) = self
            .entry(Table::Namespace, namespace)
            .and_then(|entry| entry.read(|c| self.namespace(c)))
        else {
            return "*::".to_owned();
        };
        match (kind, self.bare_string(name)) {
            (PRIVATE | 0x18 | 0x1A, _) => format!("{}::", name_in(NAMESPACE_KINDS, kind)),
            (PACKAGE | 0x17, name) if name.is_empty() => name,
            (_, name) => format!("{name}::"),
        }
    }

    /// A method's name with its owner, as `game::Ball/get speed`. A method without an owner uses
    /// `own_name`, if it has one.
    fn method_name(&self, index: u32, own_name: impl FnOnce() -> u32) -> String {
        let Some(&(trait_owner, role)) = self.directory().owners.get(&index) else {
            let name = self.bare_string(own_name());
            return if name.is_empty() {
                format!("function {index}")
            } else {
                name
            };
        };
        let class = |class| self.text(Table::Class, class);
        match (trait_owner, role) {
            (TraitOwner::Instance(instance), Role::Initializer) => {
                format!("{}/constructor", class(instance))
            }
            (TraitOwner::Class(own), Role::Initializer) => {
                format!("{}/static initialiser", class(own))
            }
            (TraitOwner::Script(script), Role::Initializer) => format!("script {script}"),
            (TraitOwner::Instance(own), Role::Trait(word, name)) => {
                format!("{}/{word}{}", class(own), self.name(name, 0, false))
            }
            (TraitOwner::Class(own), Role::Trait(word, name)) => {
                format!("{}/static {word}{}", class(own), self.name(name, 0, false))
            }
            (_, Role::Trait(word, name)) => format!("{word}{}", self.name(name, 0, true)),
            (TraitOwner::Activation, Role::Initializer) => format!("function {index}"),
        }
    }
}
