//! Lowers a script's declarations to [`ClassData`], and marks what a syntax error, an unknown macro
//! or a dropped branch leaves uncertain.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::class::*;
use super::docs::trailing_comments;
use super::flags::{Flag, Flags};
use super::gap::Gap;
use crate::ast::{self, Declaration, Ident, Modifier, Name, Node, Path, Statement, Tree, Type};
use crate::diagnostic::Code;
use crate::source::{Dialect, Source, Span};
use crate::syntax::lex::scan::{declared_names, words_outside_comments};
use crate::syntax::lex::words::{Role, Word};
use crate::syntax::parse::{Neighbor, UnreliableRegions};

/// A struct with more variables than this gets an index of them.
const SEARCHED_VARS: usize = 32;

struct Lowering<'a> {
    data: ClassData,
    unreliable: &'a UnreliableRegions,
    /// The names that dropped branches declare too, perhaps in another way.
    declared_twice: HashSet<Name>,
    /// Why a part of the current declaration may lie outside its node.
    lost_part: Option<Gap>,
}

impl ClassData {
    pub fn lower(
        source: Source,
        declarations: Vec<Declaration>,
        unreliable: &UnreliableRegions,
    ) -> Self {
        let data = Self {
            package: source.package(),
            source,
            is_reference: false,
            header: None,
            enums: Vec::new(),
            consts: Vec::new(),
            structs: Vec::new(),
            vars: Vec::new(),
            functions: Vec::new(),
            states: Vec::new(),
            imports: Vec::new(),
            directives: Vec::new(),
            defaults: Default::default(),
            hidden_names: Vec::new(),
            exported: None,
            gaps: Default::default(),
            defaults_gap: None,
            skips_defaults: false,
            is_dialect_given: false,
            signs: Default::default(),
            type_count: 0,
            comments: Default::default(),
        };
        let declared_twice = HashSet::default();
        let mut lowering = Lowering { data, unreliable, declared_twice, lost_part: None };
        lowering.note_unparsed_text(&declarations);
        lowering.add_all(declarations, None, None);
        let mut data = lowering.data;
        data.gaps.add(unreliable.lacks_include().then_some(Gap::UnreadText));
        data.note_file_name();
        data.mark_duplicates();
        data.vars.shrink_to_fit();
        data.functions.shrink_to_fit();
        data
    }

    /// Code may mean either of two members of one name, and lookups find the first.
    fn mark_duplicates(&mut self) {
        let mut first = HashMap::<(&Name, Option<u32>), &mut Option<Gap>>::default();
        first.reserve(self.vars.len() + self.functions.len());
        let vars =
            self.vars.iter_mut().map(|var| ((&var.declarator.name.text, None), &mut var.gap));
        let functions = (self.functions.iter_mut())
            .filter(|data| !data.declared.kind.is_operator() && !data.flags.has(Flag::Overloaded))
            .map(|data| ((&data.declared.name.text, data.state), &mut data.gap));
        for (name, gap) in vars.chain(functions) {
            match first.entry(name) {
                Entry::Vacant(place) => _ = place.insert(gap),
                Entry::Occupied(mut earlier) => {
                    *gap = Some(Gap::BrokenDeclaration);
                    **earlier.get_mut() = *gap;
                }
            }
        }
    }

    /// Other classes know this one by its file's name, whatever its header has made of that.
    fn note_file_name(&mut self) {
        let is_lost = |name: &&str| self.header.as_ref().is_none_or(|it| it.name.text != *name);
        self.hidden_names.extend(self.source.class_name().filter(is_lost).map(Name::new));
    }
}

impl Lowering<'_> {
    fn note_unparsed_text(&mut self, declarations: &[Declaration]) {
        let Self { data, unreliable, declared_twice, .. } = self;
        if unreliable.syntax_errors().is_empty() && unreliable.dropped().is_empty() {
            return;
        }
        let bodies = bodies_of(declarations);
        let is_in_body = |at: u32| Span::any_holds(&bodies, at);
        let mut hidden = HashSet::default();
        for branch in unreliable.dropped().iter().filter(|branch| !is_in_body(branch.span.start)) {
            hidden.extend(words_outside_comments(&branch.text).map(Name::new));
            let outermost = declared_names(&branch.text).filter(|&(_, depth)| depth <= 0);
            declared_twice.extend(outermost.map(|(name, _)| Name::new(name)));
        }
        let may_hide_member = |&(at, code): &(u32, Code)| match code {
            Code::MissingSemicolon => false,
            Code::MisplacedDeclaration | Code::UnmatchedBrace | Code::UnterminatedComment => true,
            _ => !is_in_body(at),
        };
        if unreliable.syntax_errors().iter().any(may_hide_member) {
            data.gaps.add(Gap::BrokenDeclaration);
            hidden.extend(words_outside_comments(data.source.content()).map(Name::new));
        }
        data.hidden_names.extend(hidden);
        data.hidden_names.sort_unstable_by(|a, b| a.as_str().cmp(b));
    }

    /// Why a part of the text in a span may be missing.
    fn gap_in(&self, span: Span) -> Option<Gap> {
        let broken = self.unreliable.has_error_in(span).then_some(Gap::BrokenDeclaration);
        broken.or(unread_if(!self.unreliable.dropped_in(span).is_empty()))
    }

    fn gap_of_member(&self, name: &Ident, span: Span) -> Option<Gap> {
        let depends_on_flag = self.unreliable.lacks_flag()
            && self.unreliable.is_assumed(span.start)
            || !self.declared_twice.is_empty() && self.declared_twice.contains(&name.text);
        self.lost_part.or(self.gap_in(span)).or(unread_if(depends_on_flag))
    }

    /// Whether a branch that was dropped between two declarations may be the start of the second.
    fn may_hide_modifier(&self, between: Span) -> bool {
        let last = self.unreliable.dropped_in(between).last();
        let word = last.and_then(|branch| words_outside_comments(&branch.text).last());
        word.is_some_and(|word| Word::of(word.as_bytes()).modifies(Role::Function))
    }

    /// Notes that the class, or else a struct or a state, may have a member of any name.
    fn note_hidden_member(&mut self, owner: Option<u32>, state: Option<u32>, gap: Gap) {
        match (owner, state) {
            (Some(owner), _) => _ = self.data.structs[owner as usize].gap.get_or_insert(gap),
            (_, Some(state)) => _ = self.data.states[state as usize].gap.get_or_insert(gap),
            _ => self.data.gaps.add(gap),
        }
    }

    /// Adds the members of the class, or else of the struct `owner` or of a state.
    fn add_all(&mut self, declarations: Vec<Declaration>, owner: Option<u32>, state: Option<u32>) {
        let mut neighbors = self.unreliable.neighbors(&declarations).into_iter();
        let mut previous_end = None;
        for declaration in declarations {
            let span = declaration.span();
            let between = previous_end.replace(span.end).map(|end| Span::new(end, span.start));
            self.lost_part = match neighbors.next().unwrap_or(Neighbor::Sound) {
                Neighbor::Sound => unread_if(between.is_some_and(|it| self.may_hide_modifier(it))),
                _ => Some(Gap::BrokenDeclaration),
            };
            match (declaration, state) {
                (Declaration::Const(constant), _) => self.add_const(*constant, owner),
                (Declaration::Function(function), _) => self.add_function(function, state),
                (Declaration::Directive(line), _) => self.data.directives.push(line),
                (Declaration::Macro(_), _) => {
                    self.note_hidden_member(owner, state, Gap::UnreadText)
                }
                (Declaration::Invalid(_), _) => {
                    self.note_hidden_member(owner, state, Gap::BrokenDeclaration)
                }
                (other, Some(state)) => {
                    self.data.states[state as usize].declared.members.push(other)
                }
                (Declaration::Class(header), _) => _ = self.data.header.get_or_insert(header),
                (Declaration::Enum(declared), _) => _ = self.add_enum(*declared),
                (Declaration::Struct(declared), _) => _ = self.add_struct(*declared),
                (Declaration::Var(var), _) => self.add_var(*var, owner),
                (Declaration::BitMask(mask), _) => self.add_all(mask.members, owner, None),
                (Declaration::State(state), _) => self.add_state(*state),
                (Declaration::Import(import), _) => self.data.imports.push(*import),
                (Declaration::Defaults(block), _) => match owner {
                    Some(owner) => self.data.structs[owner as usize].defaults.add(block),
                    None => {
                        self.data.defaults_gap = self.data.defaults_gap.or(self.gap_in(block.span));
                        self.data.defaults.add(block)
                    }
                },
                _ => {}
            }
        }
    }

    fn add_const(&mut self, declared: ast::Const, owner: Option<u32>) {
        let gap = self.gap_of_member(&declared.name, declared.span);
        let ClassData { structs, consts, .. } = &mut self.data;
        if let Some(owner) = owner {
            let name = declared.name.text.clone();
            structs[owner as usize].consts.entry(name).or_insert(consts.len());
        }
        consts.push(ConstData { declared, owner, gap });
    }

    /// A constant in a function belongs to the class.
    fn add_consts_among(&mut self, code: &[Statement]) {
        for node in code.descendants() {
            if let Node::Const(constant) = node {
                self.add_const(constant.clone(), None);
            }
        }
    }

    fn add_enum(&mut self, mut declared: ast::Enum) -> Ident {
        declared.values.shrink_to_fit();
        let max_names = [Dialect::Ue2, Dialect::Ue3].map(|it| implicit_max(&declared, it));
        let has_macro = declared.values.iter().any(|value| value.name.is_macro());
        let gap = self.gap_in(declared.span).or(unread_if(has_macro));
        let (name, index) = (declared.name.clone(), self.data.enums.len() as u32);
        self.data.enums.push(EnumData { declared, index, max_names, has_macro, gap });
        name
    }

    fn add_struct(&mut self, mut declared: ast::Struct) -> Ident {
        let (name, members) = (declared.name.clone(), std::mem::take(&mut declared.members));
        let (index, gap) = (self.data.structs.len() as u32, self.gap_in(declared.span));
        let (vars, defaults, vars_by_name, consts) = Default::default();
        let parent_number = self.next_type_number();
        let data = StructData {
            declared,
            index,
            vars,
            defaults,
            vars_by_name,
            consts,
            parent_number,
            gap,
        };
        self.data.structs.push(data);
        self.add_all(members, Some(index), None);
        let StructData { vars, vars_by_name, .. } = &mut self.data.structs[index as usize];
        vars.shrink_to_fit();
        if vars.len() > SEARCHED_VARS {
            let names = vars.iter().map(|var| var.declarator.name.text.clone());
            vars_by_name.extend(names.zip(0..vars.len()).rev());
        }
        name
    }

    fn add_var(&mut self, mut var: ast::Var, owner: Option<u32>) {
        let mut comments = trailing_comments(&var, &self.data.source);
        let declarators = std::mem::take(&mut var.declarators);
        let gap = (self.gap_in(var.span))
            .or_else(|| declarators.iter().find_map(|one| self.gap_of_member(&one.name, one.span)))
            .or(unread_if(has_macro(&var.modifiers)));
        // In `var Pawn Enemy Target;` what was taken for the type may be a name.
        let is_odd = |word: &Modifier| !Word::of(word.name.text.as_bytes()).modifies(Role::Var);
        if let Type::Named(path) = &var.ty
            && var.modifiers.last().is_some_and(is_odd)
        {
            self.data.hidden_names.push(path.name.text.clone());
        }
        if declarators.iter().any(|declarator| declarator.name.is_macro()) {
            self.note_hidden_member(owner, None, Gap::UnreadText);
        }
        var.ty = self.by_name(var.ty);
        var.modifiers.shrink_to_fit();
        let (typed, head) = (self.typed(&var.modifiers, &var.ty), Arc::new(var));
        let ClassData { vars, structs, .. } = &mut self.data;
        let vars = owner.map_or(vars, |owner| &mut structs[owner as usize].vars);
        for declarator in declarators {
            let typed = Typed { is_static_array: declarator.size.is_some(), ..typed };
            let (trailing_comment, head) = (comments.pop().flatten(), head.clone());
            vars.push(VarData { declarator, trailing_comment, head, typed, owner, gap });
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

    fn typed(&mut self, modifiers: &[Modifier], ty: &Type) -> Typed {
        let builtin = ty.builtin();
        let number = if builtin.is_some() { 0 } else { self.next_type_number() };
        Typed { flags: Flags::of(modifiers), builtin, is_static_array: false, number }
    }

    fn next_type_number(&mut self) -> u32 {
        self.data.type_count += 1;
        self.data.type_count - 1
    }

    fn add_function(&mut self, mut declared: Box<ast::Function>, state: Option<u32>) {
        let statements = declared.body.as_mut().map(|body| std::mem::take(&mut body.statements));
        self.add_consts_among(statements.as_deref().unwrap_or_default());
        self.data.gaps.add(unread_if(declared.name.is_macro()));
        let is_of_macro = has_macro(&declared.modifiers)
            || (declared.parameters.iter())
                .any(|one| one.declarator.name.is_macro() || has_macro(&one.modifiers));
        let gap = self.gap_of_member(&declared.name, signature_of(&declared));
        let gap = gap.or(unread_if(is_of_macro));
        declared.parameters.shrink_to_fit();
        declared.modifiers.shrink_to_fit();
        let result = declared.return_type.as_ref().map(|ty| self.typed(&[], ty));
        let parameter = |one: &ast::Parameter| {
            let typed = self.typed(&one.modifiers, &one.ty);
            let flags = typed.flags.with(Flag::Optional, one.default.is_some());
            Typed { flags, is_static_array: one.declarator.size.is_some(), ..typed }
        };
        let parameters = declared.parameters.iter().map(parameter).collect();
        let (index, flags) = (self.data.functions.len() as u32, Flags::of(&declared.modifiers));
        let data = FunctionData { declared, index, flags, result, parameters, state, gap };
        self.data.functions.push(data);
    }

    fn add_state(&mut self, mut declared: ast::State) {
        let members = std::mem::take(&mut declared.members);
        let (code, mut labels) = (std::mem::take(&mut declared.code), Vec::new());
        let mut has_macro = declared.header_macro.is_some();
        for node in code.descendants() {
            match node {
                Node::Label(label) => labels.push(label.name.clone()),
                Node::MacroCall(_) => has_macro = true,
                _ => {}
            }
        }
        // A label or a state that starts with `@` goes by the value of a constant.
        has_macro |= labels.iter().any(|label| label.text.starts_with('@'));
        self.data.gaps.add(unread_if(declared.name.text.starts_with('@')));
        let gap = self.gap_in(declared.span).or(unread_if(has_macro));
        let (index, first) = (self.data.states.len(), self.data.functions.len());
        let functions = first..first;
        self.data.states.push(StateData { declared, index: index as u32, functions, labels, gap });
        self.add_all(members, None, Some(index as u32));
        self.data.states[index].functions.end = self.data.functions.len();
        self.add_consts_among(&code);
    }
}

fn unread_if(is_unread: bool) -> Option<Gap> {
    is_unread.then_some(Gap::UnreadText)
}

fn has_macro(modifiers: &[Modifier]) -> bool {
    modifiers.iter().any(|word| word.name.is_macro())
}

fn signature_of(function: &ast::Function) -> Span {
    let end = function.body.as_ref().map_or(function.span.end, |body| body.span.start);
    Span::new(function.span.start, end)
}

/// The parts of a text that declare no member, in order.
fn bodies_of(declarations: &[Declaration]) -> Vec<Span> {
    let of_one = |declaration: &Declaration| match declaration {
        Declaration::Function(function) => function.body.iter().map(|body| body.span).collect(),
        Declaration::State(state) => {
            let code =
                state.code.first().map(|first| Span::new(first.span().start, state.span.end));
            bodies_of(&state.members).into_iter().chain(code).collect()
        }
        Declaration::Replication(block) => vec![block.span],
        Declaration::Defaults(block) => vec![block.span],
        _ => Vec::new(),
    };
    declarations.iter().flat_map(of_one).collect()
}
