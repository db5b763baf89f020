//! Writes the defaults of a compiled class or subobject, as tags.

use unrealscript::Dialect;

use super::Builder;

#[derive(Clone)]
pub enum Stored {
    Int(i32),
    Float(f32),
    Bool(bool),
    /// UE3 stores an enum's value by its name, and earlier engines by its number.
    Enum(&'static str, u8),
    Name(&'static str),
    Str(&'static str),
    /// The object's class and its path.
    Object(&'static str, &'static str),
    /// UE1 stores every member in turn, without tags.
    Struct(&'static str, Vec<Tag>),
    Array(Vec<Stored>),
}

/// A variable, the index of its element, and the value.
pub type Tag = (&'static str, u8, Stored);

impl Builder {
    /// The defaults of a class of this package.
    pub fn defaults(self, class: &str, tags: &[Tag]) -> Self {
        let holder = if self.is_ue3() { format!("Default__{class}") } else { class.to_owned() };
        let object = self.find(0, &holder).unwrap();
        self.end_with(object, tags)
    }

    /// The values of the subobject that was added last.
    pub fn with_values(self, tags: &[Tag]) -> Self {
        let object = self.exports.len() as i32;
        self.end_with(object, tags)
    }

    /// Puts tags before the `None` that ends an object.
    fn end_with(mut self, object: i32, tags: &[Tag]) -> Self {
        let (none, tags) = (self.name("None").len(), self.tags(tags));
        let bytes = &mut self.exports[object as usize - 1].bytes;
        bytes.splice(bytes.len() - none.., tags);
        self
    }

    fn tags(&mut self, tags: &[Tag]) -> Vec<u8> {
        let all = Vec::from_iter(tags.iter().flat_map(|tag| self.tag(tag)));
        [all, self.name("None")].concat()
    }

    fn tag(&mut self, (name, index, value): &Tag) -> Vec<u8> {
        let (code, kind, detail) = match value {
            Stored::Enum(..) => (1, "Byte", self.is_ue3().then_some("EAny")),
            Stored::Int(_) => (2, "Int", None),
            Stored::Bool(_) => (3, "Bool", None),
            Stored::Float(_) => (4, "Float", None),
            Stored::Object(..) => (5, "Object", None),
            Stored::Name(_) => (6, "Name", None),
            Stored::Array(_) => (9, "Array", None),
            Stored::Struct(name, _) => (10, "Struct", Some(*name)),
            Stored::Str(_) => (13, "Str", None),
        };
        let (name, bytes) = (self.name(name), self.value(value));
        let detail = detail.map(|it| self.name(it)).unwrap_or_default();
        match value {
            _ if self.is_ue3() => {
                let size = self.index(if code == 3 { 0 } else { bytes.len() as i32 });
                let kind = self.name(&format!("{kind}Property"));
                [name, kind, size, self.index((*index).into()), detail, bytes].concat()
            }
            Stored::Bool(is_true) => [name, vec![code | u8::from(*is_true) << 7]].concat(),
            _ => {
                let info = code | 5 << 4 | u8::from(*index > 0) << 7;
                let index = Vec::from_iter(Some(*index).filter(|&it| it > 0));
                [name, vec![info], detail, vec![bytes.len() as u8], index, bytes].concat()
            }
        }
    }

    fn value(&mut self, value: &Stored) -> Vec<u8> {
        match value {
            Stored::Int(number) => number.to_le_bytes().into(),
            Stored::Float(number) => number.to_le_bytes().into(),
            Stored::Bool(is_true) => vec![u8::from(*is_true)],
            Stored::Enum(_, ordinal) if !self.is_ue3() => vec![*ordinal],
            Stored::Enum(name, _) | Stored::Name(name) => self.name(name),
            Stored::Str(text) => self.string(text),
            Stored::Object(class, path) => {
                let object = self.reference(class, path);
                self.index(object)
            }
            Stored::Struct(name, members) if self.dialect == Dialect::Ue1 || *name == "Vector" => {
                members.iter().flat_map(|(.., member)| self.value(member)).collect()
            }
            Stored::Struct(_, members) => self.tags(members),
            Stored::Array(elements) => {
                let count = self.index(elements.len() as i32);
                count.into_iter().chain(elements.iter().flat_map(|it| self.value(it))).collect()
            }
        }
    }
}
