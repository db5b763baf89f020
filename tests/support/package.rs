//! Writes small compiled packages, in the layouts of UT99, UT2004 and UDK.

#![allow(dead_code, reason = "each user needs a part")]

#[path = "stored_values.rs"]
pub mod stored_values;

use unrealscript::Dialect;

pub const MAGIC: u32 = 0x9E2A_83C1;

/// A class's member, as the compiler stores it.
#[derive(Clone)]
pub enum Member {
    /// The class of the property without `Property`, its name, its flags, its size and its target's path.
    Var(&'static str, &'static str, u64, i32, &'static str),
    /// A dynamic array of the class of property.
    Array(&'static str, &'static str),
    Const(&'static str, &'static str),
    Enum(&'static str, &'static [&'static str]),
    Struct(&'static str, Vec<Member>),
    /// The name, the flags and the parameters.
    Function(&'static str, u32, Vec<Member>),
    /// The name, the labels and the functions.
    State(&'static str, &'static [&'static str], Vec<Member>),
}

#[derive(Clone, Copy)]
pub enum Compression {
    Zlib,
    Lzo,
}

#[derive(Clone)]
pub struct Builder {
    dialect: Dialect,
    names: Vec<String>,
    /// Each import's class, outer and name.
    imports: Vec<(String, i32, String)>,
    exports: Vec<Export>,
}

#[derive(Clone)]
struct Export {
    class: i32,
    parent: i32,
    outer: i32,
    name: String,
    bytes: Vec<u8>,
}

impl Builder {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, names: Vec::new(), imports: Vec::new(), exports: Vec::new() }
    }

    /// An object of a class of `Engine`, at a path such as `Group.Name`.
    pub fn asset(mut self, class: &str, path: &str) -> Self {
        let (groups, name) = path.rsplit_once('.').unwrap_or(("", path));
        let mut outer = 0;
        for group in groups.split_terminator('.') {
            outer = self
                .find(outer, group)
                .unwrap_or_else(|| self.export("Core.Package", outer, group));
        }
        self.export(&format!("Engine.{class}"), outer, name);
        self
    }

    /// Makes the package use an object of another, such as `Pack.Name`.
    pub fn uses(mut self, class: &str, path: &str) -> Self {
        self.import(class, path);
        self
    }

    /// A class with its text. `parent` is `Package.Class`, a class of this package, or empty.
    pub fn script(self, name: &str, parent: &str, text: &str) -> Self {
        self.class(name, parent, text, &[])
    }

    pub fn class(mut self, name: &str, parent: &str, text: &str, members: &[Member]) -> Self {
        let class = self.export("", 0, name);
        self.exports[class as usize - 1].parent = self.reference("Class", parent);
        let buffer = self.export("Core.TextBuffer", class, "ScriptText");
        self.exports[buffer as usize - 1].bytes =
            [self.object(), vec![0; 8], self.string(text)].concat();
        let first = self.members(class, members);
        let mut bytes = [
            self.preamble(),
            self.link(0),
            self.scope(name, first, &[]),
            self.state(0xFFFF),
            vec![0; 4],
        ]
        .concat();
        if self.is_ue3() {
            let defaults = self.export(name, 0, &format!("Default__{name}"));
            self.exports[defaults as usize - 1].bytes = self.object();
            bytes.extend(
                [
                    self.index(0),
                    self.name("None"),
                    vec![0; 4 * 9],
                    self.name("None"),
                    self.index(defaults),
                ]
                .concat(),
            );
        } else {
            let hidden = vec![0; usize::from(self.dialect == Dialect::Ue2)];
            bytes
                .extend([vec![0; 16 + 3], self.name("System"), hidden, self.name("None")].concat());
        }
        self.exports[class as usize - 1].bytes = bytes;
        self
    }

    /// A subobject in the defaults of a UE3 class of this package.
    pub fn subobject(mut self, owner: &str, class: &str, name: &str) -> Self {
        let outer = self.find(0, &format!("Default__{owner}")).unwrap();
        self.export(class, outer, name);
        self
    }

    pub fn bytes(self) -> Vec<u8> {
        self.write(None)
    }

    /// A UE3 package in one chunk of several small blocks.
    pub fn compressed(self, method: Compression) -> Vec<u8> {
        self.write(Some(method))
    }

    fn members(&mut self, outer: i32, members: &[Member]) -> i32 {
        let class = |member: &Member| match member {
            Member::Var(kind, name, ..) => (format!("Core.{kind}Property"), *name),
            Member::Array(_, name) => ("Core.ArrayProperty".to_owned(), *name),
            Member::Const(name, _) => ("Core.Const".to_owned(), *name),
            Member::Enum(name, _) => ("Core.Enum".to_owned(), *name),
            Member::Struct(name, _) => ("Core.Struct".to_owned(), *name),
            Member::Function(name, ..) => ("Core.Function".to_owned(), *name),
            Member::State(name, ..) => ("Core.State".to_owned(), *name),
        };
        let all = Vec::from_iter(
            members.iter().map(class).map(|(class, name)| self.export(&class, outer, name)),
        );
        for (place, member) in members.iter().enumerate() {
            let (own, next) = (all[place], all.get(place + 1).copied().unwrap_or(0));
            self.exports[own as usize - 1].bytes =
                [self.object(), self.link(next), self.member(own, member)].concat();
        }
        all.first().copied().unwrap_or(0)
    }

    fn member(&mut self, own: i32, member: &Member) -> Vec<u8> {
        let only_ue3 = |bytes: Vec<u8>, is_ue3: bool| if is_ue3 { bytes } else { Vec::new() };
        match member {
            Member::Var(kind, _, flags, size, target) => {
                let targets = match *kind {
                    "Class" => {
                        vec![self.reference("Class", "Core.Class"), self.reference("Class", target)]
                    }
                    "Object" => vec![self.reference("Class", target)],
                    "Byte" | "Struct" => {
                        vec![self.reference(if *kind == "Byte" { "Enum" } else { kind }, target)]
                    }
                    _ => Vec::new(),
                };
                self.property(*flags, *size, &targets)
            }
            Member::Array(kind, name) => {
                let element = self.members(own, &[Member::Var(kind, name, 0, 1, "")]);
                self.property(0, 1, &[element])
            }
            Member::Const(_, value) => self.string(value),
            Member::Enum(name, values) => {
                let max = format!("{name}_MAX");
                let values =
                    Vec::from_iter(values.iter().copied().chain(self.is_ue3().then_some(&*max)));
                [
                    self.index(values.len() as i32),
                    values.iter().flat_map(|it| self.name(it)).collect(),
                ]
                .concat()
            }
            Member::Struct(name, members) => {
                let first = self.members(own, members);
                [
                    self.scope(name, first, &[]),
                    only_ue3([vec![0; 4], self.name("None")].concat(), self.is_ue3()),
                ]
                .concat()
            }
            Member::Function(name, flags, parameters) => {
                let first = self.members(own, parameters);
                let symbol = only_ue3(self.name(name), self.is_ue3());
                [self.scope(name, first, &[]), vec![0; 3], flags.to_le_bytes().to_vec(), symbol]
                    .concat()
            }
            Member::State(name, labels, members) => {
                let first = self.members(own, members);
                [
                    self.scope(name, first, labels),
                    self.state(if labels.is_empty() { 0xFFFF } else { 3 }),
                ]
                .concat()
            }
        }
    }

    fn property(&mut self, flags: u64, size: i32, targets: &[i32]) -> Vec<u8> {
        let (flags, enum_of_size) = (self.flags(flags), vec![0; if self.is_ue3() { 4 } else { 0 }]);
        let targets = targets.iter().flat_map(|&target| self.index(target)).collect();
        [size.to_le_bytes().to_vec(), flags, self.name("None"), enum_of_size, targets].concat()
    }

    /// The code is `return;`, and then the table of any labels.
    fn scope(&mut self, name: &str, first: i32, labels: &[&str]) -> Vec<u8> {
        let (mut code, mut size) = (vec![0x04, 0x0B], 2_u32);
        if !labels.is_empty() {
            code.push(0x0C);
            code.extend(
                labels
                    .iter()
                    .chain(&["None"])
                    .flat_map(|label| [self.name(label), vec![0; 4]].concat()),
            );
            size =
                if self.is_ue3() { code.len() as u32 } else { 3 + 8 * (labels.len() as u32 + 1) };
        }
        let size = size.to_le_bytes().to_vec();
        match self.dialect {
            Dialect::Ue1 => {
                [vec![0], self.index(first), self.name(name), vec![0; 8], size, code].concat()
            }
            Dialect::Ue2 => {
                [vec![0], self.index(first), self.name(name), vec![0; 12], size, code].concat()
            }
            _ => [vec![0; 8], self.index(first), vec![0; 12], size.clone(), size, code].concat(),
        }
    }

    fn state(&self, labels: u16) -> Vec<u8> {
        let (masks, tail) = if self.is_ue3() { (4, 8) } else { (16, 4) };
        [vec![0; masks], labels.to_le_bytes().to_vec(), vec![0; tail]].concat()
    }

    fn link(&self, next: i32) -> Vec<u8> {
        [vec![0; usize::from(!self.is_ue3())], self.index(next)].concat()
    }

    fn preamble(&self) -> Vec<u8> {
        vec![0; if self.is_ue3() { 4 } else { 0 }]
    }

    fn object(&mut self) -> Vec<u8> {
        [self.preamble(), self.name("None")].concat()
    }

    fn export(&mut self, class: &str, outer: i32, name: &str) -> i32 {
        let (class, bytes) = (self.reference("Class", class), self.object());
        self.exports.push(Export { class, parent: 0, outer, name: name.to_owned(), bytes });
        self.exports.len() as i32
    }

    fn find(&self, outer: i32, name: &str) -> Option<i32> {
        Some(self.exports.iter().position(|it| it.outer == outer && it.name == name)? as i32 + 1)
    }

    /// An export if the path starts with one, and else an import.
    fn reference(&mut self, class: &str, path: &str) -> i32 {
        let own = path.split_terminator('.').try_fold(0, |outer, name| self.find(outer, name));
        own.unwrap_or_else(|| self.import(class, path))
    }

    fn import(&mut self, class: &str, path: &str) -> i32 {
        let (outer, name) = path
            .rsplit_once('.')
            .map_or((0, path), |(above, name)| (self.import("Package", above), name));
        let known = self.imports.iter().position(|it| it.1 == outer && it.2 == name);
        -1 - known.unwrap_or_else(|| {
            self.imports.push((class.to_owned(), outer, name.to_owned()));
            self.imports.len() - 1
        }) as i32
    }

    fn is_ue3(&self) -> bool {
        self.dialect == Dialect::Ue3
    }

    fn index(&self, value: i32) -> Vec<u8> {
        if self.is_ue3() {
            return value.to_le_bytes().to_vec();
        }
        let mut rest = value.unsigned_abs() >> 6;
        let mut bytes = vec![
            u8::from(value < 0) << 7 | u8::from(rest > 0) << 6 | value.unsigned_abs() as u8 & 0x3F,
        ];
        while rest > 0 {
            bytes.push(u8::from(rest > 0x7F) << 7 | rest as u8 & 0x7F);
            rest >>= 7;
        }
        bytes
    }

    fn flags(&self, flags: u64) -> Vec<u8> {
        flags.to_le_bytes()[..if self.is_ue3() { 8 } else { 4 }].to_vec()
    }

    fn string(&self, text: &str) -> Vec<u8> {
        match text.is_ascii() {
            true => [self.index(text.len() as i32 + 1), text.into(), vec![0]].concat(),
            false => {
                let units = Vec::from_iter(text.encode_utf16().chain([0]));
                [
                    self.index(-(units.len() as i32)),
                    units.iter().flat_map(|it| it.to_le_bytes()).collect(),
                ]
                .concat()
            }
        }
    }

    fn name(&mut self, name: &str) -> Vec<u8> {
        let place = self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        });
        [self.index(place as i32), self.preamble()].concat()
    }

    /// The header, the objects, and then the imports, the exports and the names.
    fn write(mut self, compression: Option<Compression>) -> Vec<u8> {
        const HEADER: usize = 128;
        let (mut body, mut exports, mut imports) = (Vec::new(), Vec::new(), Vec::new());
        let public = self.flags(if self.is_ue3() { 4 << 32 } else { 4 });
        for Export { class, parent, outer, name, bytes } in self.exports.clone() {
            let (size, offset) =
                (self.index(bytes.len() as i32), self.index((HEADER + body.len()) as i32));
            let head = [
                self.index(class),
                self.index(parent),
                outer.to_le_bytes().to_vec(),
                self.name(&name),
            ];
            let tail = [
                self.preamble(),
                public.clone(),
                size,
                offset,
                vec![0; if self.is_ue3() { 28 } else { 0 }],
            ];
            exports.extend([head.concat(), tail.concat()].concat());
            body.extend(bytes);
        }
        for (class, outer, name) in self.imports.clone() {
            imports.extend(
                [
                    self.name("Core"),
                    self.name(&class),
                    outer.to_le_bytes().to_vec(),
                    self.name(&name),
                ]
                .concat(),
            );
        }
        let names = self
            .names
            .iter()
            .flat_map(|name| [self.string(name), self.flags(0)].concat())
            .collect();
        let [imports, exports, names] = [imports, exports, names].map(|table: Vec<u8>| {
            body.extend(&table);
            HEADER + body.len() - table.len()
        });
        let tables =
            [self.names.len(), names, self.exports.len(), exports, self.imports.len(), imports];
        let mut header = match self.dialect {
            Dialect::Ue1 => vec![MAGIC as usize, 69, 0],
            Dialect::Ue2 => vec![MAGIC as usize, 128 | 29 << 16, 0],
            _ => vec![MAGIC as usize, 867, HEADER, 0, 0],
        };
        header.extend(tables);
        if let Some(method) = compression {
            let chunk = chunk(&body, method);
            header.extend(
                [&[0; 12][..], &[method as usize + 1, 1, HEADER, body.len(), HEADER, chunk.len()]]
                    .concat(),
            );
            body = chunk;
        }
        header.resize(HEADER / 4, 0);
        [words(&header), body].concat()
    }
}

/// A package in which the text with this start has a stored length that does not fit its object.
pub fn with_damaged_text(mut bytes: Vec<u8>, start: &str) -> Vec<u8> {
    let at = bytes.windows(start.len()).position(|it| it == start.as_bytes()).unwrap();
    bytes[at - 1] += 1;
    bytes
}

/// Both methods can store bytes as they are, which needs no compressor.
fn chunk(bytes: &[u8], method: Compression) -> Vec<u8> {
    const BLOCK: usize = 200;
    let store = |block: &[u8]| match method {
        Compression::Lzo => [&[block.len() as u8 + 17], block, &[0x11, 0, 0]].concat(),
        Compression::Zlib => {
            let step = |(low, high): (u32, u32), &byte: &u8| {
                ((low + u32::from(byte)) % 65521, (high + low + u32::from(byte)) % 65521)
            };
            let ((low, high), length) = (block.iter().fold((1, 0), step), block.len() as u16);
            [
                &[0x78, 1, 1][..],
                &length.to_le_bytes(),
                &(!length).to_le_bytes(),
                block,
                &(high << 16 | low).to_be_bytes(),
            ]
            .concat()
        }
    };
    let blocks = Vec::from_iter(bytes.chunks(BLOCK).map(store));
    let mut head = vec![MAGIC as usize, BLOCK, blocks.concat().len(), bytes.len()];
    head.extend(
        blocks
            .iter()
            .zip(bytes.chunks(BLOCK))
            .flat_map(|(stored, plain)| [stored.len(), plain.len()]),
    );
    [words(&head), blocks.concat()].concat()
}

fn words(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u32).to_le_bytes()).collect()
}
