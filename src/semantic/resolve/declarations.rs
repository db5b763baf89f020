//! Resolves declarations, and the types that they name.

use super::Resolver;
use crate::ast::{
    self, ClassHeader, Expr, Ident, ImportKind, Name, Node, Path, Tree, Type, Visitor, Walk,
};
use crate::decl::{Gap, Kinds};
use crate::model::{Enum, Intrinsic, Lookup, Symbol, Ty};
use crate::semantic::{Miss, Site, Sought, Target};
use crate::source::Span;
use crate::syntax::lex::words::Word;

/// Hands each outermost node to its rule. A fragment can start at any of them.
struct Roots<'r, 'a>(&'r mut Resolver<'a>);

impl<'a> Visitor<'a> for Roots<'_, 'a> {
    fn enter(&mut self, node: Node<'a>) -> Walk {
        let resolver = &mut *self.0;
        match node {
            Node::File(_) | Node::BitMask(_) | Node::Replication(_) => return Walk::Children,
            Node::GenericType(_) => return Walk::Children,
            Node::ArrayType(array) => match &array.element {
                Type::Named(path) => _ = resolver.type_path(path, true),
                _ => return Walk::Children,
            },
            Node::ClassHeader(header) => resolver.header(header),
            Node::Import(import) => resolver.import(import),
            Node::Const(constant) => {
                resolver.declared(&constant.name, Kinds::CONST);
                constant.value.iter().for_each(|value| resolver.constant(value));
            }
            Node::Enum(declared) => resolver.enumeration(declared),
            Node::Struct(declared) => resolver.structure(declared),
            Node::Var(var) => resolver.var(var),
            Node::Local(local) => resolver.local(local),
            Node::Function(_) | Node::Defaults(_) if !resolver.is_in_focus(node.span()) => {}
            Node::Function(function) => resolver.function(function),
            Node::State(state) => resolver.state(state),
            Node::Ignores(ignores) => ignores.names.iter().for_each(|name| resolver.ignored(name)),
            Node::ReplicationRule(rule) => resolver.replication(rule),
            Node::Defaults(block) => resolver.defaults(&block.entries),
            Node::Literal(literal) => _ = resolver.literal(literal),
            Node::Path(path) => _ = resolver.type_path(path, false),
            Node::ClassType(class) => {
                class.limit.iter().for_each(|limit| resolver.class_only(limit))
            }
            Node::DelegateType(delegate) => resolver.delegate_path(&delegate.signature),
            _ => {}
        }
        Walk::Skip
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn declarations(&mut self, tree: &'a (impl Tree + ?Sized)) {
        tree.walk(&mut Roots(self));
    }

    /// Resolves the names in a type, and gives what the type means.
    pub(super) fn written_type(&mut self, written: &'a Type) -> Ty<'a> {
        match written {
            Type::Builtin(builtin) => return builtin.kind.into(),
            Type::Named(path) => return self.type_path(path, false),
            other => self.declarations(other),
        }
        self.class.resolve(written)
    }

    /// The symbol that this very word declares.
    pub(super) fn declared(&mut self, name: &Ident, kinds: Kinds) -> Option<Symbol<'a>> {
        let symbol = self.class.declared_by(name, kinds);
        self.refer_if_found(name, symbol);
        symbol
    }

    fn header(&mut self, header: &'a ClassHeader) {
        self.refer(&header.name, Symbol::Class(self.class));
        match (&header.extends, self.class.parent().filter(|_| !self.class.is_fragment())) {
            (Some(path), Some(parent)) => self.refer(&path.name, Symbol::Class(parent)),
            (Some(path), None) => self.class_only(path),
            (None, _) => {}
        }
        let words = ["within", "dependson", "implements", "imports"];
        let takes_classes =
            |modifier: &&ast::Modifier| words.iter().any(|word| modifier.name.text == *word);
        let arguments =
            header.modifiers.iter().filter(takes_classes).flat_map(|modifier| &modifier.arguments);
        arguments.filter_map(Expr::last_word).for_each(|name| self.class_word(None, name));
    }

    fn import(&mut self, import: &'a ast::Import) {
        let name = &import.name.name;
        let Some(from) = &import.from else {
            if import.kind == ImportKind::Class {
                self.class_path(&import.name);
            }
            return;
        };
        self.class_path(from);
        if let Some(from) = self.class.find_class(from.qualifier(), &from.name.text).found() {
            let found = self.require(self.class.import(import), name, Sought::Imported { from });
            self.refer_if_found(name, found);
        }
    }

    fn enumeration(&mut self, declared: &'a ast::Enum) {
        let symbol = self.declared(&declared.name, Kinds::ENUM);
        let values = symbol.and_then(Symbol::as_enum).into_iter().flat_map(Enum::values);
        for (written, value) in declared.values.iter().zip(values) {
            self.refer(&written.name, Symbol::EnumValue(value));
        }
    }

    fn structure(&mut self, declared: &'a ast::Struct) {
        let Some(owner) = self.declared(&declared.name, Kinds::STRUCT) else { return };
        if let Some(parent) = &declared.extends {
            self.type_path(parent, false);
            if let Some(found @ (Symbol::Class(_) | Symbol::Enum(_))) =
                self.class.type_named(parent).found()
            {
                self.miss(
                    &parent.name,
                    Sought::OtherKind { found: Some(found), wants_class: false },
                );
            }
        }
        let outer = std::mem::replace(&mut self.scope.owner, owner.as_struct());
        self.declarations(&declared.members);
        self.scope.owner = outer;
    }

    fn var(&mut self, var: &'a ast::Var) {
        self.written_type(&var.ty);
        for ast::Declarator { name, size, .. } in &var.declarators {
            match self.scope.owner {
                Some(owner) => self.refer_if_found(name, owner.var(&name.text).map(Symbol::Var)),
                None => _ = self.declared(name, Kinds::VAR),
            }
            size.iter().for_each(|size| self.constant(size));
        }
    }

    fn function(&mut self, function: &'a ast::Function) {
        self.declared(&function.name, Kinds::FUNCTION | Kinds::OPERATOR | Kinds::STATE_FUNCTION);
        self.result = function.return_type.as_ref().map(|ty| (self.written_type(ty), ty.span()));
        self.body(function.span, |resolver| {
            for parameter in &function.parameters {
                let ty = resolver.parameter(parameter);
                if let Some(value) = &parameter.default {
                    resolver.convert_to(value, ty, Site::Operand);
                }
            }
            function.body.iter().for_each(|body| resolver.function_code(&body.statements));
        });
        self.result = None;
    }

    fn state(&mut self, state: &'a ast::State) {
        let Some(Symbol::State(declared)) = self.declared(&state.name, Kinds::STATE) else {
            return;
        };
        self.scope.state = Some(declared);
        if let Some(Path { name, .. }) = &state.extends {
            let of_constant = || name.text.starts_with('@').then_some(Gap::UnreadText);
            let lookup = declared.look_up_parent().below_object().or_gap(of_constant);
            let parent = self.require(lookup, name, Sought::ParentState);
            self.refer_if_found(name, parent.map(Symbol::State));
        }
        self.body(state.span, |resolver| {
            resolver.declarations(&state.members);
            resolver.statements(&state.code);
        });
        self.scope.state = None;
    }

    fn ignored(&mut self, name: &Ident) {
        let function = self.require(self.scope.function(&name.text), name, Sought::Ignored);
        self.refer_if_found(name, function.map(Symbol::Function));
    }

    fn replication(&mut self, rule: &'a ast::ReplicationRule) {
        self.condition(&rule.condition);
        for name in &rule.names {
            // Only the class's own members can stand here, so its parents need not be given.
            let member = self.class.inherited(&name.text, Kinds::VAR | Kinds::FUNCTION).found();
            let lookup = Lookup::of(member, || self.class.own_gap_for(&name.text));
            let member = self.require(lookup, name, Sought::Replicated);
            self.refer_if_found(name, member);
        }
    }

    /// `is_element` if the path stands in `array<…>`.
    pub(super) fn type_path(&mut self, path: &Path, is_element: bool) -> Ty<'a> {
        let (word, lookup) = (&path.name, self.class.type_named(path));
        self.qualifier(path);
        self.refer_if_found(word, lookup.found());
        if lookup.found().is_none() && !Intrinsic::is_plain_type(&word.text) {
            let variable = self.variable_named(&word.text).filter(|_| path.qualifiers.is_empty());
            let sought = variable
                .map_or(Sought::Type, |variable| Sought::TypeNotVariable { variable, is_element });
            self.miss_type(path.qualifier(), &word.text, word.span, sought);
        }
        self.class.kind_named(path, lookup).into()
    }

    /// A variable whose own type has another name. `var Pawn Pawn;` shows that the class exists.
    fn variable_named(&self, name: &Name) -> Option<Target<'a>> {
        let is_named_so = |ty: &Type| matches!(ty, Type::Named(path) if path.name.text == *name);
        match self.locals.get(name) {
            Some((Target::Local(local), _)) if is_named_so(local.element_type()) => None,
            Some((local, _)) => Some(local),
            None => {
                let var = self.class.var_named(name).found()?;
                (!is_named_so(var.element_type())).then(|| Symbol::Var(var).into())
            }
        }
    }

    pub(super) fn class_path(&mut self, path: &Path) {
        self.class_word(path.qualifier(), &path.name);
    }

    /// A parent or the limit in `class<…>`, for which no other type will do.
    fn class_only(&mut self, path: &Path) {
        let name = &path.name;
        let is_no_class = self.class.find_class(None, &name.text).is_absent()
            && Intrinsic::named(&name.text).is_none();
        let found = match is_no_class.then(|| self.class.bare_type(&name.text).found()) {
            Some(found @ Some(Symbol::Struct(_) | Symbol::Enum(_))) => found,
            Some(None) if Word::of(name.text.as_bytes()).keyword.is_builtin_type() => None,
            _ => return self.class_path(path),
        };
        self.miss(name, Sought::OtherKind { found, wants_class: true });
    }

    fn class_word(&mut self, package: Option<&str>, name: &Ident) {
        match self.class_named(package, &name.text) {
            Some(found) => self.refer(name, found),
            None => self.miss_type(package, &name.text, name.span, Sought::Class),
        }
    }

    fn delegate_path(&mut self, path: &Path) {
        self.qualifier(path);
        let is_absent = |owner: &&Ident| self.class.find_class(None, &owner.text).is_absent();
        if let Some(owner) = path.qualifiers.last().filter(is_absent) {
            return self.miss_type(None, &owner.text, owner.span, Sought::Type);
        }
        // Like a struct, a delegate may be found in any class.
        let is_elsewhere =
            || self.class.model().is_declared(&path.name.text, Kinds::FUNCTION | Kinds::HIDDEN);
        let lookup =
            self.class.delegate_named(path).or_gap(|| is_elsewhere().then_some(Gap::Ambiguous));
        let found = self.require(lookup, &path.name, Sought::Delegate);
        self.refer_if_found(&path.name, found.map(Symbol::Function));
    }

    fn qualifier(&mut self, path: &Path) {
        if let Some(owner) = path.qualifiers.last() {
            self.refer_if_found(owner, self.class_named(None, &owner.text));
        }
    }

    pub(super) fn miss_type(
        &mut self,
        qualifier: Option<&str>,
        name: &Name,
        span: Span,
        sought: Sought<'a>,
    ) {
        let qualifier = qualifier.map(Name::new);
        // The word before a type's dot may be a class too.
        let is_package = |word: &Name| !matches!(sought, Sought::Type) || self.is_no_type(word);
        let elsewhere = || {
            let package = qualifier.as_ref().filter(|word| is_package(word))?;
            self.class.find_class(Some(package), name).is_absent().then_some(())?;
            let is_in_defaults = matches!(sought, Sought::LoadedClass);
            Some(Sought::Package {
                found: self.class.find_class(None, name).found()?,
                is_in_defaults,
            })
        };
        if let Some(sought) = self.is_no_type(name).then_some(sought).or_else(elsewhere) {
            self.note_miss(Miss { name: name.clone(), qualifier, span, sought });
        }
    }

    /// Whether neither the engine nor any given class has a type of this name.
    pub(super) fn is_no_type(&self, name: &Name) -> bool {
        self.class.bare_type(name).is_absent()
    }
}
