//! Writes a class's compiled declarations as a script without code. The parser reads that like any
//! other, so a class whose text is stripped gives the same class data, and an editor can show it.

use super::error::PackageError;
use super::fields::{Body, Class, Function, Property, State};
use super::format::{NameId, Reference};
use super::modifiers::{self, words};
use super::reader::{Member, Reader};
use super::tables::{Kind, PropertyKind, Tables};
use crate::ast::Name;
use crate::source::Dialect;

const NOTICE: &str =
    "// The package lacks this class's text. These are its compiled declarations.\n";

/// The parent that UE3 stores for an interface that extends no other.
pub(super) const BASE_INTERFACE: &str = "Interface";

const CONFIG_CLASS: u32 = 0x4;
const EDITABLE: u64 = 0x1;
const PARAMETER: u64 = 0x80;
const RESULT: u64 = 0x400;
const PREFIX_OPERATOR: u32 = 0x10;
const NATIVE: u32 = 0x400;
const EVENT: u32 = 0x800;
const OPERATOR: u32 = 0x1000;
const DELEGATE: u32 = 0x10_0000;
const VENGEANCE_OVERLOADED: u32 = 0x80_0000;

type Written<T = ()> = Result<T, PackageError>;

struct Writer<'r, 't> {
    reader: &'r mut Reader<'t>,
    dialect: Dialect,
    class: Reference,
    text: String,
}

pub(super) fn script(reader: &mut Reader<'_>, class: Reference) -> Written<String> {
    let field = reader.field(class)?;
    let Body::Class(compiled) = &field.body else { return Err(reader.misread(class)) };
    let (members, dialect) =
        (reader.members(class, &field)?, reader.tables.header.format.dialect());
    let mut writer = Writer { reader, dialect, class, text: NOTICE.to_owned() };
    writer.header(compiled)?;
    writer.members(members, 0)?;
    Ok(writer.text)
}

/// `class Lamp extends Light `
pub(super) fn opening(tables: &Tables, class: Reference, is_interface: bool) -> String {
    let (name, parent) = (tables.name_of(class), tables.export(class).parent);
    let keyword = if is_interface { "interface" } else { "class" };
    match tables.name_of(parent) {
        _ if parent == Reference::NONE => format!("{keyword} {name} "),
        base if is_interface && (base == BASE_INTERFACE || base == "Object") => {
            format!("{keyword} {name} ")
        }
        namesake if namesake == name => {
            let package = tables.name_of(tables.outer_of(parent));
            format!("{keyword} {name} extends {package}.{namesake} ")
        }
        other => format!("{keyword} {name} extends {other} "),
    }
}

/// Whether the compiler added a variable: one for each delegate, and for each native interface.
pub(super) fn is_implicit(name: &str) -> bool {
    name.starts_with("__") && name.ends_with("__Delegate") || name.starts_with("VfTable_")
}

impl<'t> Writer<'_, 't> {
    fn header(&mut self, class: &Class) -> Written {
        let export = self.reader.tables.export(self.class);
        let interface = match self.dialect {
            Dialect::Ue3 => 0x4000,
            _ if self.reader.tables.header.format.is_vengeance() => 0x100_0000,
            _ => 0,
        };
        let is_interface = class.flags & interface != 0;
        let mut line = opening(self.reader.tables, self.class, is_interface);
        if class.within != Reference::NONE && self.name_of(class.within) != "Object" {
            line += &format!("within {} ", self.name_of(class.within));
        }
        if modifiers::is_native(export.flags, self.dialect) {
            line += "native ";
        }
        if !is_interface {
            line += &words(modifiers::CLASS, class.flags.into(), self.dialect);
        }
        if let Some(file) = class.config.filter(|_| class.flags & CONFIG_CLASS != 0) {
            line += &format!("config({}) ", self.name(file));
        }
        self.line(0, line.trim_end())?;
        for &interface in &class.interfaces {
            self.line(1, &format!("implements({})", self.name_of(interface)))?;
        }
        self.text.insert(self.text.len() - 1, ';');
        self.line(0, "")
    }

    /// Variables keep their order. The compiler lists all other members last to first.
    fn members(&mut self, members: Vec<Member<'t>>, depth: usize) -> Written {
        let (vars, mut others): (Vec<_>, Vec<_>) =
            members.into_iter().partition(|it| matches!(it.field.body, Body::Property(_)));
        others.reverse();
        let (code, types): (Vec<_>, Vec<_>) = others
            .into_iter()
            .partition(|it| matches!(it.field.body, Body::Function(_) | Body::State(_)));
        [types, vars, code].iter().flatten().try_for_each(|member| self.member(member, depth))
    }

    fn member(&mut self, member: &Member<'t>, depth: usize) -> Written {
        let name = self.name_of(member.reference);
        match &member.field.body {
            Body::Const(value) => self.line(depth, &format!("const {name} = {};", value.trim())),
            Body::Enum(values) => self.enumeration(&name, values, depth),
            Body::Property(_) if is_implicit(&name) => Ok(()),
            Body::Property(property) => self.var(member, property, depth),
            Body::Function(function) => self.function(member, function, depth),
            Body::State(state) => self.state(member, state, depth),
            Body::Struct(declared) => {
                let words = words(modifiers::STRUCT, declared.flags.into(), self.dialect);
                let parent = Some(member.export.parent).filter(|&it| it != Reference::NONE);
                let extends = parent.map(|it| format!(" extends {}", self.qualified(it)));
                self.line(depth, &format!("struct {words}{name}{}", extends.unwrap_or_default()))?;
                self.block(member, depth)?;
                self.line(depth, "};")
            }
            Body::Class(_) => Err(self.reader.misread(member.reference)),
        }
    }

    /// An opening brace, and the members of a struct or a state.
    fn block(&mut self, owner: &Member<'t>, depth: usize) -> Written {
        self.line(depth, "{")?;
        let members = self.reader.members(owner.reference, &owner.field)?;
        self.members(members, depth + 1)
    }

    fn enumeration(&mut self, name: &Name, values: &[NameId], depth: usize) -> Written {
        self.line(depth, &format!("enum {name}"))?;
        self.line(depth, "{")?;
        // UE3 stores the implicit last value too.
        let is_max = |&last: &NameId| self.name(last).to_ascii_uppercase().ends_with("_MAX");
        let has_max = self.dialect == Dialect::Ue3 && values.last().is_some_and(is_max);
        let count = values.len() - usize::from(has_max);
        for (place, &value) in values[..count].iter().enumerate() {
            let comma = if place + 1 < count { "," } else { "" };
            self.line(depth + 1, &format!("{}{comma}", self.name(value)))?;
        }
        self.line(depth, "};")
    }

    fn var(&mut self, member: &Member<'t>, property: &Property, depth: usize) -> Written {
        let keyword = match self.name(property.category) {
            _ if self.is_in_state(member) => "local".to_owned(),
            _ if property.flags & EDITABLE == 0 => "var".to_owned(),
            own if own == self.name_of(self.class) || own == "None" => "var()".to_owned(),
            category => format!("var({category})"),
        };
        let words = words(modifiers::VAR, property.flags, self.dialect);
        let access = modifiers::access(member.export.flags, self.dialect);
        let declarator = self.declarator(member, property)?;
        self.line(depth, &format!("{keyword} {access}{words}{declarator};"))
    }

    fn function(&mut self, member: &Member<'t>, function: &Function, depth: usize) -> Written {
        let (mut result, mut parameters) = (String::new(), Vec::new());
        for local in self.reader.members(member.reference, &member.field)? {
            let Body::Property(property) = &local.field.body else { continue };
            let words = words(modifiers::PARAMETER, property.flags, self.dialect);
            if property.flags & RESULT != 0 {
                let coerce = if words.contains("coerce") { "coerce " } else { "" };
                result = format!("{coerce}{} ", self.ty(local.reference, property)?);
            } else if property.flags & PARAMETER != 0 {
                parameters.push(words + &self.declarator(&local, property)?);
                self.reader.storage.charge(parameters.last().map_or(0, String::len) as u64)?;
            }
        }
        let has = |flag: u32| function.flags & flag != 0;
        let keyword = match () {
            () if has(OPERATOR) && has(PREFIX_OPERATOR) => "preoperator".to_owned(),
            () if has(OPERATOR) && parameters.len() == 1 => "postoperator".to_owned(),
            () if has(OPERATOR) => format!("operator({})", function.precedence),
            () if has(DELEGATE) && self.dialect > Dialect::Ue1 => "delegate".to_owned(),
            () if has(EVENT) => "event".to_owned(),
            () => "function".to_owned(),
        };
        let mut line = match function.native {
            0 => String::from(if has(NATIVE) { "native " } else { "" }),
            number => format!("native({number}) "),
        };
        line += &words(modifiers::FUNCTION, function.flags.into(), self.dialect);
        let is_overloaded =
            has(VENGEANCE_OVERLOADED) && self.reader.tables.header.format.is_vengeance();
        line += if is_overloaded { "overloaded " } else { "" };
        let name = match has(OPERATOR) || is_overloaded {
            true => self.name(function.symbol),
            false => self.name_of(member.reference),
        };
        let space = if has(OPERATOR) { " " } else { "" };
        self.line(
            depth,
            &format!("{line}{keyword} {result}{name}{space}({});", parameters.join(", ")),
        )
    }

    fn state(&mut self, member: &Member<'t>, state: &State, depth: usize) -> Written {
        let (name, parent) = (self.name_of(member.reference), member.export.parent);
        let words = words(modifiers::STATE, state.flags.into(), self.dialect);
        let keyword = if u64::from(state.flags) & EDITABLE != 0 { "state()" } else { "state" };
        // A state that overrides its namesake has that for its parent.
        let extends = match self.name_of(parent) {
            other if parent != Reference::NONE && other != name => format!(" extends {other}"),
            _ => String::new(),
        };
        self.line(depth, &format!("{words}{keyword} {name}{extends}"))?;
        self.block(member, depth)?;
        for &label in state.labels.iter().rev() {
            self.line(depth, &format!("{}:", self.name(label)))?;
        }
        self.line(depth, "}")
    }

    /// `int Slots[4]`
    fn declarator(&mut self, member: &Member<'t>, property: &Property) -> Written<String> {
        let size = if property.size > 1 { format!("[{}]", property.size) } else { String::new() };
        Ok(format!(
            "{} {}{size}",
            self.ty(member.reference, property)?,
            self.name_of(member.reference)
        ))
    }

    fn ty(&mut self, owner: Reference, property: &Property) -> Written<String> {
        let target = property.target;
        Ok(match property.kind {
            PropertyKind::Plain(keyword) => keyword.to_owned(),
            PropertyKind::SizedString => "string".to_owned(),
            PropertyKind::Map => "map{}".to_owned(),
            PropertyKind::Byte if target == Reference::NONE => "byte".to_owned(),
            PropertyKind::Byte | PropertyKind::Named => self.qualified(target),
            PropertyKind::Class if self.name_of(target) == "Object" => "class".to_owned(),
            PropertyKind::Class => format!("class<{}>", self.name_of(target)),
            PropertyKind::Delegate => format!("delegate<{}>", self.qualified(target)),
            PropertyKind::Array => {
                let Body::Property(element) = self.reader.member(owner, target)?.field.body else {
                    return Err(self.reader.misread(owner));
                };
                // No compiler takes `>>`.
                format!("array<{}>", self.ty(target, &element)?).replace(">>", "> >")
            }
        })
    }

    /// A class by its name. Another class's enum, struct or delegate has that class before it,
    /// since several classes may declare the name.
    fn qualified(&self, target: Reference) -> String {
        let tables = self.reader.tables;
        let path = tables.path(target);
        // An import's path starts with its package.
        match &path[usize::from(target.import().is_some()).min(path.len())..] {
            [class, .., name] if *class != "Object" && *class != self.name_of(self.class) => {
                format!("{class}.{name}")
            }
            _ => self.name_of(target).to_string(),
        }
    }

    fn is_in_state(&self, member: &Member<'_>) -> bool {
        let tables = self.reader.tables;
        let outer = member.export.outer.export().map(|place| &tables.exports[place]);
        outer.and_then(|outer| tables.kind_of(outer)) == Some(Kind::State)
    }

    fn name_of(&self, object: Reference) -> Name {
        self.reader.tables.name_of(object)
    }

    fn name(&self, id: NameId) -> Name {
        self.reader.tables.name(id)
    }

    fn line(&mut self, depth: usize, text: &str) -> Written {
        self.reader.storage.charge((depth + text.len()) as u64)?;
        self.text.extend(std::iter::repeat_n("\t", depth).chain([text, "\n"]));
        Ok(())
    }
}
