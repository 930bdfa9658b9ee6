//! How the fields of two movies are compared.

use encoding_rs::UTF_8;
use packlens_cursor::Mark;
use packlens_format::diff::{DiffRules, Key, Origin, Role};

use crate::tags;

pub(super) static RULES: DiffRules = DiffRules {
    role,
    key,
    kind,
    referent,
    name,
};

fn role(parent: &str, name: &str, number: Option<i64>) -> Role {
    match number {
        Some(number) => role_of_number(parent, name, number),
        None => role_of_container(parent, name),
    }
}

fn role_of_container(parent: &str, name: &str) -> Role {
    match (parent, name) {
        (_, "Tags" | "ControlTags") => Role::Units,
        (_, "Actions" | "Body" | "TryBody" | "CatchBody" | "FinallyBody" | "code") => Role::Code,
        (_, "ShapeRecords" | "GlyphShapeTable") => Role::Outline,
        (_, "OffsetTable") => Role::Dependent,
        ("cpool_info", _) | ("ConstantPool", "ConstantPool") => Role::Table,
        ("ABCData", "method" | "metadata" | "instance" | "class" | "script" | "method_body") => {
            Role::Table
        }
        ("method" | "instance" | "class" | "script" | "method_body" | "trait", _)
            if parent == name =>
        {
            Role::Named
        }
        _ => Role::Plain,
    }
}

fn role_of_number(parent: &str, name: &str, number: i64) -> Role {
    match name {
        "FileLength" => Role::SpaceSize,

        "BranchOffset" => Role::Jump(Origin::FieldEnd),
        "offset" if parent == "case_offsets" => Role::Jump(Origin::Instruction),
        "offset" => Role::Jump(Origin::FieldEnd),
        "default_offset" => Role::Jump(Origin::Instruction),
        "from" | "to" | "target" => Role::Jump(Origin::Code),

        // An operand that is no index has no label, and so is compared by its number.
        "Constant8" | "Constant16" | "index" | "name" | "ns" | "ns_set" | "return_type" | "val"
        | "super_name" | "protectedNs" | "iinit" | "cinit" | "init" | "type_name" | "vindex"
        | "method" | "classi" | "function" | "exc_type" | "var_name" => Role::Reference,

        // The two widths of a constant's index.
        "Type" if parent == "Value" && matches!(number, 8 | 9) => Role::Dependent,
        "Size" if parent == "With" => Role::Dependent,
        "Count"
            if matches!(
                parent,
                "ConstantPool" | "ExportAssets" | "ImportAssets" | "ImportAssets2"
            ) =>
        {
            Role::Dependent
        }
        "Length" | "LongLength" | "CodeSize" | "TrySize" | "CatchSize" | "FinallySize"
        | "ActionOffset" | "ActionRecordSize" | "CondActionSize" | "AlphaDataOffset"
        | "CodeTableOffset" | "code_length" | "size" => Role::Dependent,
        "Offset" if parent.starts_with("DefineMorphShape") => Role::Dependent,
        "Nbits" | "NumBits" | "NScaleBits" | "NRotateBits" | "NTranslateBits" | "MoveBits"
        | "NumFillBits" | "NumLineBits" | "GlyphBits" | "AdvanceBits" => Role::Dependent,
        "FillStyleCount"
        | "FillStyleCountExtended"
        | "LineStyleCount"
        | "LineStyleCountExtended"
        | "GlyphCount"
        | "KerningCount"
        | "NumGlyphs"
        | "NumParams"
        | "NumSymbols"
        | "NumGradients"
        | "NumberOfFilters"
        | "SceneCount"
        | "FrameLabelCount" => Role::Dependent,
        "count" | "param_count" | "option_count" | "item_count" | "intrf_count" | "trait_count"
        | "metadata_count" | "exception_count" | "case_count" => Role::Dependent,
        _ if matches!(parent, "cpool_info" | "ABCData") && name.ends_with("_count") => {
            Role::Dependent
        }
        _ => Role::Plain,
    }
}

/// A character's id, the name of a block of code, or the depth of an object.
fn key(tag: &str, bytes: &[u8]) -> Option<Key> {
    let body = || Some(Mark::from(bytes).read(tags::tag_header)?.body.start);
    let (offset, is_identity) = match tag {
        "DoABC" => {
            let start = body()? + size_of::<u32>();
            let name = Mark::from(bytes).at(start as u64);
            let name = name.read(|c| c.field("", "").string(UTF_8))?;
            return Some(Key {
                bytes: start..start + name.bytes.len(),
                is_identity: false,
            });
        }
        "PlaceObject2" => (1, false),
        "PlaceObject3" => (2, false),
        "DefineSceneAndFrameLabelData" => return None,
        "DoInitAction" | "CSMTextSettings" => (0, true),
        _ if tag.starts_with("Define") => (0, true),
        _ => return None,
    };
    let start = body()? + offset;
    Some(Key {
        bytes: start..start + size_of::<u16>(),
        is_identity,
    })
}

fn kind(name: &'static str) -> &'static str {
    if name == "Constant16" {
        "Constant8"
    } else {
        name
    }
}

/// A method without a name is labelled with an index.
fn referent(label: &str) -> &str {
    match label.split_once(' ') {
        Some((word @ ("function" | "script"), index)) if index.parse::<u32>().is_ok() => word,
        _ => label,
    }
}

/// What comes before the parameters, the type or the base class.
fn name(label: &str) -> &str {
    let ends = ["(", ": ", " extends "].map(|mark| label.find(mark));
    referent(&label[..ends.into_iter().flatten().min().unwrap_or(label.len())])
}
