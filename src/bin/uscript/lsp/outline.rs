//! The outline of a class.

use lsp_types::{DocumentSymbol, SymbolKind};
use unrealscript::ast::{
    Declaration, Declarator, Enum, File, Function, FunctionKind, Ident, Struct, Type, Var,
};
use unrealscript::{Source, Span};

use super::positions;

/// The class with its members below it, or the members alone if the header cannot be read.
pub fn of(file: &File, source: &Source) -> Vec<DocumentSymbol> {
    let outliner = Outliner { source };
    let members = outliner.members(&file.declarations);
    let Some(header) = file.header() else { return members };
    let kind = if header.is_interface { SymbolKind::INTERFACE } else { SymbolKind::CLASS };
    let detail = header.extends.as_ref().map(|parent| format!("extends {parent}"));
    vec![parent(outliner.symbol(&header.name, kind, file.span, detail), members)]
}

pub fn function_kind(kind: FunctionKind) -> SymbolKind {
    match kind {
        FunctionKind::Event => SymbolKind::EVENT,
        _ if kind.is_operator() => SymbolKind::OPERATOR,
        _ => SymbolKind::METHOD,
    }
}

/// `int (float By, name Why)`
fn signature(function: &Function) -> String {
    let parameters: Vec<String> = function
        .parameters
        .iter()
        .map(|one| format!("{} {}", one.ty, one.declarator.name))
        .collect();
    let result = function.return_type.as_ref().map(|ty| format!("{ty} ")).unwrap_or_default();
    format!("{result}({})", parameters.join(", "))
}

fn parent(symbol: DocumentSymbol, children: Vec<DocumentSymbol>) -> DocumentSymbol {
    DocumentSymbol { children: Some(children), ..symbol }
}

struct Outliner<'a> {
    source: &'a Source,
}

impl Outliner<'_> {
    fn members(&self, declarations: &[Declaration]) -> Vec<DocumentSymbol> {
        declarations.iter().flat_map(|declaration| self.declaration(declaration)).collect()
    }

    fn declaration(&self, declaration: &Declaration) -> Vec<DocumentSymbol> {
        let span = declaration.span();
        vec![match declaration {
            Declaration::Const(constant) => {
                self.symbol(&constant.name, SymbolKind::CONSTANT, span, None)
            }
            Declaration::Enum(declared) => self.enumeration(declared),
            Declaration::Struct(declared) => self.structure(declared),
            Declaration::Function(function) => self.symbol(
                &function.name,
                function_kind(function.kind),
                span,
                Some(signature(function)),
            ),
            Declaration::State(state) => {
                let symbol =
                    self.symbol(&state.name, SymbolKind::NAMESPACE, span, Some("state".to_owned()));
                parent(symbol, self.members(&state.members))
            }
            Declaration::Var(var) => return self.variables(var),
            Declaration::BitMask(mask) => return self.members(&mask.members),
            _ => return Vec::new(),
        }]
    }

    fn variables(&self, var: &Var) -> Vec<DocumentSymbol> {
        let inline = match var.ty.element().unwrap_or(&var.ty) {
            Type::Enum(declared) => Some(self.enumeration(declared)),
            Type::Struct(declared) => Some(self.structure(declared)),
            _ => None,
        };
        let variable = |one: &Declarator| {
            let size =
                one.size.as_ref().map(|size| format!("[{}]", self.source.slice(size.span())));
            let detail = format!("{}{}", var.ty, size.unwrap_or_default());
            self.symbol(&one.name, SymbolKind::FIELD, one.span, Some(detail))
        };
        inline.into_iter().chain(var.declarators.iter().map(variable)).collect()
    }

    fn enumeration(&self, declared: &Enum) -> DocumentSymbol {
        let values = declared.values.iter().map(|value| {
            self.symbol(
                &value.name,
                SymbolKind::ENUM_MEMBER,
                value.span,
                Some(value.ordinal.to_string()),
            )
        });
        parent(self.symbol(&declared.name, SymbolKind::ENUM, declared.span, None), values.collect())
    }

    fn structure(&self, declared: &Struct) -> DocumentSymbol {
        parent(
            self.symbol(&declared.name, SymbolKind::STRUCT, declared.span, None),
            self.members(&declared.members),
        )
    }

    #[expect(deprecated, reason = "the field `deprecated` has to be filled in")]
    fn symbol(
        &self,
        name: &Ident,
        kind: SymbolKind,
        span: Span,
        detail: Option<String>,
    ) -> DocumentSymbol {
        DocumentSymbol {
            name: name.to_string(),
            detail,
            kind,
            tags: None,
            deprecated: None,
            range: positions::range(self.source, span.to(name.span)),
            selection_range: positions::range(self.source, name.span),
            children: None,
        }
    }
}
