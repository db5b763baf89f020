//! What is kept of a file once its bodies have been checked and dropped.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::defaults::ClassDefaults;
use super::enums::implicit_max;
use crate::ast::{
    self, ClassHeader, Declaration, DefaultsEntry, DocComment, Expr, FunctionKind, Ident, Name,
    Path, Type,
};
use crate::source::{Dialect, Source, Span};

#[derive(Debug)]
pub(crate) struct Summary {
    pub source: Source,
    pub package: Option<String>,
    pub header: Option<Box<ClassHeader>>,
    pub enums: Vec<EnumSummary>,
    pub consts: Vec<ConstSummary>,
    pub structs: Vec<StructSummary>,
    pub vars: Vec<Variable>,
    pub functions: Vec<FunctionSummary>,
    pub defaults: ClassDefaults,
    /// Whether an unknown macro or a syntax error may hide a member.
    pub has_hidden_members: bool,
    /// Whether the defaults were skipped, or an unknown macro may stand for some.
    pub has_hidden_defaults: bool,
}

#[derive(Debug)]
pub(crate) struct EnumSummary {
    pub declared: ast::Enum,
    /// The implicit last value before UE3, and from UE3 on.
    pub max_names: [Name; 2],
    /// Whether its values are known: no unknown macro stands among them, and they are not absurdly many.
    pub is_complete: bool,
}

#[derive(Debug)]
pub(crate) struct ConstSummary {
    pub name: Ident,
    pub doc: Option<DocComment>,
    pub value: Option<Expr>,
    /// The struct that it is declared in.
    pub owner: Option<usize>,
}

#[derive(Debug)]
pub(crate) struct StructSummary {
    pub name: Ident,
    pub doc: Option<DocComment>,
    pub extends: Option<Path>,
    pub vars: Vec<Variable>,
    pub defaults: Vec<DefaultsEntry>,
    /// Its constants, by their place among the class's.
    pub consts: HashMap<Name, usize>,
    vars_by_name: OnceLock<HashMap<Name, usize>>,
}

/// One declared name. An inline enum or struct has become a plain type name.
#[derive(Debug, Clone)]
pub(crate) struct Variable {
    pub name: Ident,
    pub doc: Option<DocComment>,
    /// Shared by the names of one declaration, so that a large type is not copied for each.
    pub ty: Arc<Type>,
    pub size: Option<Box<Expr>>,
    pub is_config: bool,
    pub is_global_config: bool,
    pub is_localized: bool,
}

#[derive(Debug)]
pub(crate) struct FunctionSummary {
    pub name: Ident,
    pub doc: Option<DocComment>,
    pub kind: FunctionKind,
    pub return_type: Option<Box<Type>>,
}

/// Where in a summary a name is declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    Enum(u32),
    EnumValue(u32, u32),
    /// The enum, and which of its `max_names`.
    ImplicitMax(u32, u8),
    Const(u32),
    Struct(u32),
    Var(u32),
    Function(u32),
}

impl Summary {
    pub fn new(source: Source, declarations: Vec<Declaration>) -> Self {
        let mut summary = Self {
            package: source.package(),
            source,
            header: None,
            enums: Vec::new(),
            consts: Vec::new(),
            structs: Vec::new(),
            vars: Vec::new(),
            functions: Vec::new(),
            defaults: ClassDefaults::default(),
            has_hidden_members: false,
            has_hidden_defaults: false,
        };
        summary.add_all(declarations, None);
        summary.vars.shrink_to_fit();
        summary.functions.shrink_to_fit();

        summary
    }

    fn add_all(&mut self, declarations: Vec<Declaration>, owner: Option<usize>) {
        for declaration in declarations {
            match declaration {
                Declaration::Class(header) => _ = self.header.get_or_insert(header),
                Declaration::Enum(declared) => _ = self.add_enum(*declared),
                Declaration::Struct(declared) => _ = self.add_struct(*declared),
                Declaration::Var(var) => self.add_var(*var, owner),
                Declaration::BitMask(mask) => self.add_all(mask.members, owner),
                Declaration::Const(constant) => {
                    let ast::Const { name, doc, value, trailing_comment, .. } = *constant;
                    let doc = description(doc.as_ref(), trailing_comment.as_deref()).cloned();
                    if let Some(owner) = owner {
                        self.structs[owner]
                            .consts
                            .entry(name.text.clone())
                            .or_insert(self.consts.len());
                    }
                    self.consts.push(ConstSummary { name, doc, value, owner });
                }
                Declaration::Function(function) if !function.kind.is_operator() => {
                    let ast::Function { name, doc, kind, return_type, .. } = *function;
                    self.functions.push(FunctionSummary {
                        name,
                        doc,
                        kind,
                        return_type: return_type.map(Box::new),
                    });
                }
                Declaration::Defaults(mut block) => {
                    self.has_hidden_defaults |=
                        block.is_skipped || block.entries.iter().any(is_macro);
                    match owner {
                        Some(owner) => self.structs[owner].defaults.append(&mut block.entries),
                        None => self.defaults.add(block),
                    }
                }
                Declaration::Macro(_) | Declaration::Invalid(_) => self.has_hidden_members = true,
                _ => {}
            }
        }
    }

    pub(super) fn add_default_lines(&mut self, lines: Vec<DefaultsEntry>) {
        self.has_hidden_defaults |= lines.iter().any(is_macro);
        self.defaults.add_lines(lines);
    }

    fn add_enum(&mut self, declared: ast::Enum) -> Ident {
        let max_names =
            [Dialect::Ue2, Dialect::Ue3].map(|dialect| implicit_max(&declared, dialect));
        let name = declared.name.clone();
        let is_complete = declared.values.len() <= 1024
            && declared.values.iter().all(|value| !value.name.is_macro());
        self.enums.push(EnumSummary { declared, max_names, is_complete });
        name
    }

    fn add_struct(&mut self, declared: ast::Struct) -> Ident {
        let ast::Struct { name, doc, extends, members, .. } = declared;
        self.structs.push(StructSummary {
            name: name.clone(),
            doc,
            extends,
            vars: Vec::new(),
            defaults: Vec::new(),
            consts: HashMap::default(),
            vars_by_name: OnceLock::new(),
        });
        self.add_all(members, Some(self.structs.len() - 1));
        name
    }

    fn add_var(&mut self, var: ast::Var, owner: Option<usize>) {
        let is_global_config = var.has_modifier("globalconfig");
        let (is_config, is_localized) =
            (is_global_config || var.has_modifier("config"), var.has_modifier("localized"));
        let mut docs = docs_of_names(&var, &self.source);
        let types = std::iter::repeat_n(Arc::new(self.by_name(var.ty)), var.declarators.len());
        self.has_hidden_members |=
            var.declarators.iter().any(|declarator| declarator.name.is_macro());
        let vars = owner.map_or(&mut self.vars, |owner| &mut self.structs[owner].vars);
        for (ast::Declarator { name, size, .. }, ty) in var.declarators.into_iter().zip(types) {
            vars.push(Variable {
                name,
                doc: docs.pop().flatten(),
                ty,
                size,
                is_config,
                is_global_config,
                is_localized,
            });
        }
    }

    /// Makes a member of an inline enum or struct, and gives the type that names it.
    fn by_name(&mut self, ty: Type) -> Type {
        let name = match ty {
            Type::Enum(declared) => self.add_enum(*declared),
            Type::Struct(declared) => self.add_struct(*declared),
            Type::Array(mut array) => {
                array.element = self.by_name(array.element);
                return Type::Array(array);
            }
            other => return other,
        };
        Type::Named(Path { span: name.span, qualifiers: Vec::new(), name })
    }

    /// Every name that the class declares. An implicit name comes last, so that a declared one wins.
    pub(super) fn slots(&self) -> impl Iterator<Item = (&Name, Slot)> {
        let enums = || self.enums.iter().zip(0..);
        let values = enums().flat_map(|(summary, index)| {
            summary
                .declared
                .values
                .iter()
                .map(move |value| (&value.name.text, Slot::EnumValue(index, value.ordinal)))
        });
        let implicit = enums().flat_map(|(summary, index)| {
            summary
                .max_names
                .iter()
                .zip(0..)
                .map(move |(name, which)| (name, Slot::ImplicitMax(index, which)))
        });
        (self.vars.iter().zip(0..).map(|(var, index)| (&var.name.text, Slot::Var(index))))
            .chain(
                self.consts
                    .iter()
                    .zip(0..)
                    .map(|(constant, index)| (&constant.name.text, Slot::Const(index))),
            )
            .chain(enums().map(|(summary, index)| (&summary.declared.name.text, Slot::Enum(index))))
            .chain(
                self.structs
                    .iter()
                    .zip(0..)
                    .map(|(declared, index)| (&declared.name.text, Slot::Struct(index))),
            )
            .chain(
                self.functions
                    .iter()
                    .zip(0..)
                    .map(|(function, index)| (&function.name.text, Slot::Function(index))),
            )
            .chain(values)
            .chain(implicit)
    }

    pub(super) fn has_same_header(&self, other: &Self) -> bool {
        let place = |summary: &Self| {
            let header = summary.header.as_ref();
            let names = header.map(|header| {
                (header.name.text.clone(), header.extends.as_ref().map(Path::to_string))
            });
            (
                names,
                header.and_then(|header| Some(header.within()?.text.clone())),
                summary.has_hidden_members,
            )
        };
        self.package == other.package && place(self) == place(other)
    }
}

/// The doc, or else the trailing comment.
pub(super) fn description<'a>(
    doc: Option<&'a DocComment>,
    trailing: Option<&'a DocComment>,
) -> Option<&'a DocComment> {
    doc.into_iter().chain(trailing).find(|comment| comment.is_prose())
}

/// Last name first. In a list over several lines, each line's comment is about the names on it.
fn docs_of_names(var: &ast::Var, source: &Source) -> Vec<Option<DocComment>> {
    let leading = var.doc.as_ref().filter(|doc| doc.span.start < var.span.end);
    let (mut trailing, mut next_start) = (var.trailing_comment.as_deref(), var.span.end);
    let mut docs = Vec::with_capacity(var.declarators.len());
    for name in var.declarators.iter().rev() {
        let between = Span::new(name.span.end, std::mem::replace(&mut next_start, name.span.start));
        trailing = name
            .trailing_comment
            .as_deref()
            .or(trailing.filter(|_| !source.slice(between).contains(['\n', '\r'])));
        docs.push(description(leading, trailing).cloned());
    }
    docs
}

fn is_macro(entry: &DefaultsEntry) -> bool {
    match entry {
        DefaultsEntry::Property(property) => property.name.is_macro(),
        other => matches!(other, DefaultsEntry::Macro(_)),
    }
}

impl StructSummary {
    /// Most structs are small, and quicker to search than to index.
    pub fn var(&self, name: &str) -> Option<&Variable> {
        if self.vars.len() <= 32 {
            return self.vars.iter().find(|var| var.name.text == name);
        }
        let index = || {
            self.vars
                .iter()
                .enumerate()
                .rev()
                .map(|(place, var)| (var.name.text.clone(), place))
                .collect()
        };
        self.vars.get(*self.vars_by_name.get_or_init(index).get(&Name::new(name))?)
    }
}

impl Variable {
    /// A local or a parameter.
    pub fn local(ty: Arc<Type>, declarator: &ast::Declarator) -> Self {
        let (name, size) = (declarator.name.clone(), declarator.size.clone());
        Self {
            name,
            doc: None,
            ty,
            size,
            is_config: false,
            is_global_config: false,
            is_localized: false,
        }
    }
}
