//! The resolver. It walks a tree once, and writes an [`Analysis`].
//!
//! A name that surely does not exist is recorded as a [`Miss`]. A name that the given classes
//! cannot decide is recorded as a [`Gap`]. Both get the unknown type, so that one mistake is
//! reported once.
//!
//! May import `limits`, `source`, `syntax` with its `ast`, `decl`, `model`, and the files of `semantic`.

mod array_methods;
mod calls;
mod casts;
mod conditionals;
mod declarations;
mod defaults;
mod expressions;
mod jumps;
mod locals;
mod members;
mod overloaded;
mod statements;
mod unreal227;
mod words;

use super::import::Importer;
use foldhash::HashMap;

use super::convert::gap_of_ancestors;
use super::overload::Choice;
use super::{Analysis, Conversion, Fit, Miss, Site, Sought, Target, fit};
use crate::ast::{
    self, Binary, Builtin, Conditional, DefaultValue, Expr, FunctionKind, Ident, Name, Statement,
};
use crate::decl::{Flag, Gap};
use crate::model::{Class, Lookup, Scope, Symbol, Ty, Var};
use crate::source::{Dialect, Span};
use crate::syntax::parse::{Content, EntryPoint};
use expressions::Use;
pub(crate) use expressions::type_of_literal;
use locals::Locals;
pub(crate) use words::is_named_like_enum;

/// This number of names keeps the tables within a processor core's cache.
const NAMES_PER_STEP: usize = 1024;
/// Few real scripts have more than one name, or one expression, in this many bytes.
const BYTES_PER_NAME: usize = 16;

struct Resolver<'a> {
    out: Analysis<'a>,
    class: Class<'a>,
    dialect: Dialect,
    /// The class, with the struct or state whose declaration is being resolved.
    scope: Scope<'a>,
    /// What the function's `return` gives, and where that is declared.
    result: Option<(Ty<'a>, Span)>,
    locals: Locals<'a>,
    /// The function's statements, or `None` outside one.
    code: Option<&'a [Statement]>,
    /// The function's labels, from its first `goto` on.
    labels: Option<HashMap<&'a Name, &'a Ident>>,
    /// Why the class or an outer class may have members that the model does not show.
    class_gap: Option<Gap>,
    /// Whether this is a constant's value or an array's size, where any class's enum may be named.
    is_constant: bool,
    /// Whether a type may stand for a value here, as it may in a few of Unreal 227's forms.
    takes_types: bool,
    /// The overload that each operator has got, by the types of its first and last operands.
    choices: HashMap<(&'a Name, FunctionKind, [Ty<'a>; 2]), Choice<'a>>,
    /// The operations whose first operand is being resolved.
    spine: Vec<&'a Expr>,
    /// The operator right before the `?` of a conditional whose test is being resolved.
    before_question: Option<(&'a Binary, &'a Conditional)>,
    /// If given, only the bodies and defaults that hold one of these offsets are resolved.
    focus: Option<&'a [u32]>,
    /// How many operands or subobjects enclose the node that is being resolved.
    depth: usize,
}

impl<'a> Analysis<'a> {
    /// `tree` is the class's script, or the fragment that it stands for.
    pub(crate) fn new(class: Class<'a>, tree: &'a impl EntryPoint) -> Self {
        let whole = class.source().span();
        let mut resolver = Resolver::new(class.scope());
        resolver.out = Self::empty(class, whole.range().len().min(1 << 18) / BYTES_PER_NAME);
        match tree.content() {
            Content::Declarations => resolver.declarations(tree),
            Content::Statements(code) => resolver.body(whole, |resolver| resolver.statements(code)),
            Content::Expression(value) => _ = resolver.expression(value, Some(Ty::UNKNOWN)),
            Content::Defaults(lines) => resolver.defaults(lines),
        }
        resolver.out
    }

    /// An analysis of only those bodies and defaults that hold one of some sorted offsets.
    pub(crate) fn around(
        class: Class<'a>,
        file: &'a ast::File,
        offsets: Option<&'a [u32]>,
    ) -> Self {
        let mut resolver = Resolver { focus: offsets, ..Resolver::new(class.scope()) };
        resolver.declarations(file);
        resolver.out
    }

    /// [`around`](Self::around), for a reader who takes each declaration as soon as it is resolved.
    /// Earlier nodes are then forgotten, so that a huge script's tables still fit the cache. The
    /// result answers only by offset.
    pub(crate) fn in_steps(
        class: Class<'a>,
        file: &'a ast::File,
        offsets: Option<&'a [u32]>,
        mut read: impl FnMut(&'a ast::Declaration, &Self),
    ) -> Self {
        let mut resolver = Resolver { focus: offsets, ..Resolver::new(class.scope()) };
        for declaration in &file.declarations {
            resolver.declarations(declaration);
            read(declaration, &resolver.out);
            if resolver.out.targets.len() > NAMES_PER_STEP {
                let old = std::mem::replace(&mut resolver.out, Self::empty(class, NAMES_PER_STEP));
                resolver.out.bodies = old.bodies;
            }
        }
        resolver.out
    }

    /// An expression that is not in the tree, as if it stood in a function or in a state's code.
    pub(crate) fn of_probe(
        class: Class<'a>,
        (state, function): (Option<&'a ast::State>, Option<&'a ast::Function>),
        probe: Option<&'a Expr>,
    ) -> Self {
        let mut resolver = Resolver::new(class.scope());
        resolver.scope.state = state.and_then(|state| class.state(&state.name.text));
        resolver.body(Span::new(0, u32::MAX), |resolver| {
            function.into_iter().for_each(|function| resolver.variables_of(function));
            for member in state.iter().flat_map(|state| &state.members) {
                if let ast::Declaration::Local(local) = member {
                    resolver.local(local);
                }
            }
            probe.into_iter().for_each(|probe| _ = resolver.expression(probe, Some(Ty::UNKNOWN)));
        });
        resolver.out
    }

    pub(super) fn of_constant(scope: Scope<'a>, expression: &'a Expr) -> Self {
        let mut resolver = Resolver::new(scope);
        resolver.constant(expression);
        resolver.out
    }

    /// One value of a config file.
    pub(crate) fn of_setting(class: Class<'a>, var: Var<'a>, value: &'a DefaultValue) -> Self {
        let mut resolver = Resolver::new(class.scope());
        Importer::new(class.scope(), &mut resolver).setting(var, value);
        resolver.out
    }
}

impl<'a> Resolver<'a> {
    fn new(scope: Scope<'a>) -> Self {
        let class = scope.class;
        Self {
            out: Analysis::empty(class, 0),
            class,
            dialect: class.dialect(),
            scope,
            result: None,
            locals: Locals::default(),
            code: None,
            labels: None,
            class_gap: class.scope_gaps().first(),
            is_constant: false,
            takes_types: false,
            choices: HashMap::default(),
            spine: Vec::new(),
            before_question: None,
            focus: None,
            depth: 0,
        }
    }

    fn is_in_focus(&self, span: Span) -> bool {
        self.focus.is_none_or(|offsets| span.holds_any(offsets))
    }

    #[inline(always)]
    fn refer<T>(&mut self, node: &T, target: impl Into<Target<'a>>) {
        self.out.targets.insert(node, target.into());
    }

    #[inline]
    fn refer_to_member(&mut self, word: &Ident, member: Symbol<'a>) {
        let is_guarded = member.has(Flag::Private) || member.has(Flag::Protected);
        self.out.names_guarded_member |=
            is_guarded && member.class() != self.class || member.has(Flag::Deprecated);
        self.refer(word, member);
    }

    fn refer_if_found<T>(&mut self, node: &T, symbol: Option<Symbol<'a>>) {
        symbol.into_iter().for_each(|symbol| self.refer(node, symbol));
    }

    /// What a lookup found. An absent name is recorded as a miss, and an unknown name as a gap.
    #[inline]
    fn require<T>(&mut self, lookup: Lookup<T>, word: &Ident, sought: Sought<'a>) -> Option<T> {
        match lookup {
            Lookup::Found(found) => return Some(found),
            Lookup::Absent => self.miss(word, sought),
            Lookup::Unknown(gap) => self.note_gap(Some(gap), word.span),
        }
        None
    }

    /// A macro that was not found may declare a local of any name.
    fn unless_local<T>(&self, lookup: Lookup<T>) -> Lookup<T> {
        lookup.or_gap(|| self.locals.may_be_hidden.then_some(Gap::UnreadText))
    }

    /// Whether the model shows every declaration that could put a word in scope. If not, notes the
    /// gap.
    fn surely_lacks(&mut self, word: &Ident) -> bool {
        let gap =
            self.unless_local(Lookup::<()>::of(None, || self.scope.gap_for(&word.text))).gap();
        self.note_gap(gap, word.span);
        gap.is_none()
    }

    fn note_gap(&mut self, gap: Option<Gap>, span: Span) {
        self.out.gaps.add(gap);
        self.out.past_limit = self.out.past_limit.or((gap == Some(Gap::Limit)).then_some(span));
    }

    fn class_named(&self, package: Option<&str>, name: &Name) -> Option<Symbol<'a>> {
        self.class.find_class(package, name).found().map(Symbol::Class)
    }

    fn miss(&mut self, word: &Ident, sought: Sought<'a>) {
        self.miss_at(&word.text, word.span, sought);
    }

    fn miss_at(&mut self, name: &Name, span: Span, sought: Sought<'a>) {
        self.note_miss(Miss { name: name.clone(), qualifier: None, span, sought });
    }

    #[cold]
    fn note_miss(&mut self, miss: Miss<'a>) {
        match miss.name.contains('`') {
            true => self.out.gaps.add(Gap::UnreadText),
            false => self.out.misses.push(miss),
        }
    }

    /// Resolves a value in a place that calls for a type.
    fn convert_to(&mut self, value: &'a Expr, wanted: Ty<'a>, site: Site<'a>) -> Ty<'a> {
        let is_text = matches!(site, Site::Argument { parameter, .. }
            if wanted.builtin() == Some(Builtin::String) && parameter.has(Flag::Coerce));
        let found =
            self.operand(value, if is_text { Use::Text } else { Use::Value(Some(wanted)) }).ty();
        self.note_conversion(Conversion { value, found, wanted, site });
        found
    }

    fn note_conversion(&mut self, conversion: Conversion<'a>) {
        let Conversion { found, wanted, .. } = conversion;
        if found != wanted && !found.is_unknown() && !wanted.is_unknown() {
            self.out.conversions.push(conversion);
            let gap = gap_of_ancestors(found).or(gap_of_ancestors(wanted));
            let gap = gap.filter(|_| fit(found, wanted, self.dialect) == Fit::Unknown);
            self.note_gap(gap, conversion.value.span());
        }
    }
}

/// A name in quotes or in the defaults, as a word to report on.
fn literal_word(name: &Name, span: Span) -> Ident {
    Ident { span, text: name.clone() }
}
