//! Reads a single value as its variable's type. The engine imports text, so the rules of code do not apply.

use super::numbers::starts_number;
use super::{Destination, Fault, Importer, Observer, Patch, Unfit};
use crate::ast::{Builtin, DefaultValue, LiteralValue, Name, ObjectRef, ValueForm};
use crate::decl::Kinds;
use crate::model::{ClassRef, Enum, Kind, Symbol, Ty};
use crate::semantic::{Fit, fit, type_of_literal};
use crate::source::{Dialect, Sign};
use crate::syntax::lex::words::is_word_byte;

impl<'a, O: Observer<'a>> Importer<'a, '_, O> {
    pub(super) fn scalar(&mut self, value: &'a DefaultValue, to: Destination<'a>) -> Patch<'a> {
        let named = value.literal().and_then(|literal| self.named_by(literal, to.ty));
        self.observer.value(value, to, named);
        if self.is_surely_ue1()
            && let Some(patch) = self.after_blank(value, to)
        {
            return patch;
        }
        match to.ty.kind {
            Kind::Builtin(Builtin::String) => self.string(value, to, named),
            Kind::Builtin(Builtin::Name) => self.name(value, to, named),
            _ if value.form == ValueForm::Empty => Patch::Keep,
            Kind::Builtin(Builtin::Bool) => self.truth(value, to, named),
            Kind::Builtin(number) => self.number(value, to, number, named),
            Kind::Enum(declared) => self.enum_value(value, to, declared, named),
            Kind::Struct(_) if text_of(value).is_empty() => Patch::Keep,
            Kind::Struct(_) => self.unfit(value, to, Unfit::Members),
            Kind::Delegate(_) => Patch::Literal(match (named, value.literal()) {
                (Some(function), Some(LiteralValue::Identifier(_))) => word(function.name()),
                (_, Some(LiteralValue::String(text))) => word(text),
                _ => as_written(value),
            }),
            Kind::Object(_) | Kind::Asset(_) | Kind::Class(_) => self.object(value, to),
            _ => match named {
                Some(Symbol::Const(_)) => self.constant(value, to, named).into(),
                _ if to.key.is_some() && self.names_subobject(value) => self.object(value, to),
                _ => Patch::Literal(as_written(value)),
            },
        }
    }

    /// UE1 reads a string, a name or an enum's value as one token, and a blank is a token too.
    fn after_blank(&mut self, value: &'a DefaultValue, to: Destination<'a>) -> Option<Patch<'a>> {
        (!self.is_config && blanks_at_equals(value).1).then_some(())?;
        let patch = match to.ty.kind {
            Kind::Builtin(Builtin::String) => Patch::Literal(" ".into()),
            Kind::Builtin(Builtin::Name) => Patch::Literal(Name::new(" ").into()),
            Kind::Enum(_) => Patch::Keep,
            _ => return None,
        };
        self.refuse(value.span, to, Fault::BlankAfterEquals);
        (!self.is_227()).then_some(patch)
    }

    /// What a word or a dotted word names. The type settles between namesakes.
    fn named_by(&self, literal: &LiteralValue, ty: Ty<'a>) -> Option<Symbol<'a>> {
        let (package, word) = match literal {
            LiteralValue::Identifier(word) => (None, word),
            LiteralValue::Object(dotted) if dotted.class.is_none() => match &dotted.path[..] {
                [package, word] => (Some(package.as_str()), word),
                _ => return None,
            },
            _ => return None,
        };
        let (scope, class) = (self.scope, self.scope.class);
        let constant =
            || Some(scope.named_in_defaults(literal)?.0).filter(|it| it.as_var().is_none());
        let of_class = || class.find_class(package, word).found().map(Symbol::Class);
        match ty.kind {
            Kind::Enum(own) => {
                own.value_named(word).found().map(Symbol::EnumValue).or_else(constant)
            }
            Kind::Delegate(_) => class.function_named(word).found().map(Symbol::Function),
            Kind::Class(_) => of_class(),
            Kind::Builtin(Builtin::Name | Builtin::String) => (package.is_none())
                .then(|| scope.near_constant(word).found())?
                .filter(|symbol| matches!(symbol, Symbol::Const(_))),
            Kind::Builtin(_) => constant(),
            Kind::Unknown => constant().or_else(of_class),
            _ => None,
        }
    }

    /// Only UE3 and Unreal 227 look words up.
    pub(super) fn reads_constants(&self) -> bool {
        self.dialect >= Dialect::Ue3 || self.is_227()
    }

    /// The value of a word that names a constant or an enum's value. An early compiler reads 0.
    pub(super) fn constant(
        &mut self,
        value: &'a DefaultValue,
        to: Destination<'a>,
        named: Option<Symbol<'a>>,
    ) -> Option<LiteralValue> {
        if self.dialect < Dialect::Ue3 {
            let constant = if let Some(Symbol::Const(it)) = named { Some(it) } else { None };
            self.refuse(value.span, to, Fault::EarlyConstant(constant));
        }
        let last = value.raw.rsplit('.').next().unwrap_or_default();
        if self.reads_constants() { named?.constant_value(&last.into()) } else { Some(0.into()) }
    }

    #[cold]
    pub(super) fn unfit(
        &mut self,
        value: &'a DefaultValue,
        to: Destination<'a>,
        unfit: Unfit,
    ) -> Patch<'a> {
        self.refuse(value.span, to, Fault::Unfit(value, unfit))
    }

    /// Text for a number that is no number, and names nothing in scope.
    #[cold]
    pub(super) fn unresolved(
        &mut self,
        value: &'a DefaultValue,
        to: Destination<'a>,
        unfit: Unfit,
    ) -> Patch<'a> {
        let class = self.scope.class;
        let kinds = Kinds::CONST | Kinds::ENUMERATOR | Kinds::HIDDEN;
        match value.literal() {
            _ if value.form == ValueForm::Macro => {}
            // UE2 looks up no word, so it does not matter what an absent class declares.
            _ if self.dialect == Dialect::Ue2 && !self.is_config => {
                return self.unfit(value, to, unfit);
            }
            // Unreal 227 works out constant expressions.
            None if value.form == ValueForm::Text && self.is_227() => {}
            Some(LiteralValue::Object(dotted)) if dotted.class.is_none() && !self.is_config => {
                self.refuse(value.span, to, Fault::UnseenWord(value));
            }
            Some(LiteralValue::Identifier(word)) if self.is_config && word.contains('_') => {}
            Some(LiteralValue::Identifier(word)) if !self.is_config => {
                if class.gaps().first().is_none() && !class.model().is_declared(word, kinds) {
                    if !word.contains('_') {
                        return self.unfit(value, to, unfit);
                    }
                    self.refuse(value.span, to, Fault::UnseenWord(value));
                }
            }
            _ => return self.unfit(value, to, unfit),
        }
        Patch::Unknown
    }

    fn string(
        &mut self,
        value: &'a DefaultValue,
        to: Destination<'a>,
        named: Option<Symbol<'a>>,
    ) -> Patch<'a> {
        Patch::Literal(match value.literal() {
            // A config file's string needs no quotes, and without them is all of its text.
            _ if self.is_config && !value.raw.starts_with('"') => value.raw.as_str().into(),
            Some(string @ LiteralValue::String(_)) => string.clone(),
            _ if named.is_some() => match self.constant(value, to, named) {
                Some(string @ LiteralValue::String(_)) => string,
                _ => text_of(value).into(),
            },
            _ if self.is_surely_ue1() && !self.is_227() => self.token(value, to).into(),
            _ => text_of(value).into(),
        })
    }

    /// UE3 does, and the shipped code of Tribes: Vengeance relies on it.
    fn reads_single_quotes(&self) -> bool {
        let root = || self.scope.class.find_class(None, &"Object".into()).found();
        self.dialect >= Dialect::Ue3
            || root().is_some_and(|it| it.data().signs.has(Sign::Vengeance))
    }

    /// Text without quotes ends after its first word, or else after its first character.
    fn token(&mut self, value: &'a DefaultValue, to: Destination<'a>) -> &'a str {
        let text = text_of(value);
        let length = text.bytes().take_while(|&it| is_word_byte(it) || it == b'-').count();
        let length = length.max(text.chars().next().map_or(0, char::len_utf8));
        if length < text.len() {
            self.unfit(value, to, Unfit::Quoted);
        }
        &text[..length]
    }

    fn name(
        &mut self,
        value: &'a DefaultValue,
        to: Destination<'a>,
        named: Option<Symbol<'a>>,
    ) -> Patch<'a> {
        let constant = named.filter(|_| !self.is_config && self.reads_constants());
        let constant = constant.and_then(|it| it.constant_value(&it.name().into()));
        Patch::Literal(LiteralValue::Name(match constant.as_ref().or(value.literal()) {
            Some(LiteralValue::Name(name)) if constant.is_some() || self.reads_single_quotes() => {
                name.clone()
            }
            Some(LiteralValue::Name(_)) => {
                if let Some(LiteralValue::Name(name)) = value.literal() {
                    self.refuse(value.span, to, Fault::SingleQuotes(name));
                }
                Name::new("'")
            }
            Some(LiteralValue::String(text)) => Name::new(text),
            _ if self.is_config => {
                value.raw.split(';').next().unwrap_or_default().trim_end().into()
            }
            _ => self.token(value, to).into(),
        }))
    }

    fn truth(
        &mut self,
        value: &'a DefaultValue,
        to: Destination<'a>,
        named: Option<Symbol<'a>>,
    ) -> Patch<'a> {
        if let Some(truth @ LiteralValue::Bool(_)) = value.literal() {
            return Patch::Literal(truth.clone());
        }
        let first = text_of(value).split(|next: char| !next.is_ascii_alphanumeric()).next();
        // `Yes` and `No` are UE3's.
        let spellings = &[["0", "1"], ["false", "true"], ["no", "yes"]]
            [..if self.dialect >= Dialect::Ue3 { 3 } else { 2 }];
        let is_written = |word: &&str| first.is_some_and(|first| word.eq_ignore_ascii_case(first));
        match spellings.iter().find_map(|pair| pair.iter().position(is_written)) {
            Some(place) => Patch::Literal((place == 1).into()),
            None if named.is_some() && !self.is_config => match self.constant(value, to, named) {
                Some(truth @ LiteralValue::Bool(_)) => Patch::Literal(truth),
                _ if !self.reads_constants() => Patch::Keep,
                Some(LiteralValue::Int(number @ (0 | 1))) => Patch::Literal((number == 1).into()),
                Some(_) => self.unfit(value, to, Unfit::Truth),
                None => Patch::Unknown,
            },
            None => self.unresolved(value, to, Unfit::Truth),
        }
    }

    fn enum_value(
        &mut self,
        value: &'a DefaultValue,
        to: Destination<'a>,
        declared: Enum<'a>,
        named: Option<Symbol<'a>>,
    ) -> Patch<'a> {
        let own = if let Some(Symbol::EnumValue(it)) = named { Some(it) } else { None };
        let own = own.filter(|it| it.enumeration() == declared);
        let (span, is_early) = (value.span, self.dialect < Dialect::Ue3);
        let number = match (value.literal(), own) {
            (Some(LiteralValue::Identifier(_)), Some(own)) => {
                return Patch::Literal(word(own.name()));
            }
            (_, Some(own)) => return self.refuse(span, to, Fault::QualifiedEnumValue(own)),
            (Some(LiteralValue::Identifier(written)), _) => match named {
                _ if declared.data.gap.is_some() => return Patch::Unknown,
                _ if declared.has_max_named(written) && is_early => {
                    return self.refuse(span, to, Fault::EarlyMax(declared, written));
                }
                _ if declared.has_max_named(written) => Some(declared.count() as i32),
                Some(constant @ Symbol::Const(_)) if !is_early => {
                    match constant.constant_value(written).map(|it| it.whole_number()) {
                        Some(None) => return self.unfit(value, to, Unfit::EnumValue),
                        number => number.flatten(),
                    }
                }
                _ => {
                    let is_open = !self.is_config && !self.scope.class.is_known_below_object();
                    let may_be_constant = !is_early && named.is_none() && is_open;
                    let fault = Fault::NoEnumValue { declared, word: written, may_be_constant };
                    let nothing = self.refuse(span, to, fault);
                    return if may_be_constant { Patch::Unknown } else { nothing };
                }
            },
            (Some(LiteralValue::Int(_) | LiteralValue::Float(_)), _) => {
                value.literal().and_then(LiteralValue::whole_number)
            }
            _ => {
                return match declared.value(text_of(value)) {
                    Some(own) => Patch::Literal(word(own.name())),
                    None if declared.data.gap.is_some() => Patch::Unknown,
                    None => self.unfit(value, to, Unfit::EnumValue),
                };
            }
        };
        let Some(number) = number.filter(|_| declared.known_count().is_some()) else {
            return Patch::Unknown;
        };
        match declared.value_at(number) {
            Some(meant) if is_early => self.refuse(span, to, Fault::NumberAsEnum(meant)),
            None if is_early => self.unfit(value, to, Unfit::EnumValue),
            _ => Patch::Literal(declared.literal_at(number & 0xFF)),
        }
    }

    fn names_subobject(&self, value: &DefaultValue) -> bool {
        let defaults = &self.scope.class.data().defaults;
        defaults.class_of_subobject(&text_of(value).into(), self.dialect).is_some()
    }

    fn object(&mut self, value: &'a DefaultValue, to: Destination<'a>) -> Patch<'a> {
        let text = text_of(value);
        let object = match value.literal() {
            Some(literal @ LiteralValue::Object(_)) => match self.unrelated(literal, to.ty) {
                Some(fault @ Fault::UnrelatedObject { is_stored: false, .. }) => {
                    return self.refuse(value.span, to, fault);
                }
                fault => {
                    fault.map(|fault| self.refuse(value.span, to, fault));
                    literal.clone()
                }
            },
            Some(LiteralValue::Bool(_) | LiteralValue::SelfRef) => {
                return self.unfit(value, to, Unfit::Object);
            }
            Some(LiteralValue::Int(_) | LiteralValue::Float(_))
                if starts_number(text) && !self.names_subobject(value) =>
            {
                return self.unfit(value, to, Unfit::Object);
            }
            Some(LiteralValue::Identifier(name)) => object_in(name),
            _ => object_in(text),
        };
        Patch::Literal(match object {
            LiteralValue::Object(named) if named.path == ["None"] => LiteralValue::None,
            other => other,
        })
    }

    /// UE1 checks no object's class, and no engine the limit of a `class<T>`. Shipped code relies on both.
    fn unrelated(&self, literal: &LiteralValue, wanted: Ty<'a>) -> Option<Fault<'a>> {
        let found = type_of_literal(self.scope.class, literal);
        let is_intrinsic = matches!(found.kind, Kind::Asset(ClassRef::Intrinsic(_)))
            || matches!(wanted.kind, Kind::Object(ClassRef::Intrinsic(_)));
        // The engine loads the object by its path, whatever class is written before that.
        let is_loaded = is_intrinsic && !matches!(wanted.kind, Kind::Class(_));
        let is_stored = self.dialect == Dialect::Ue1
            || matches!((found.kind, wanted.kind), (Kind::Class(_), Kind::Class(_)));
        (!is_loaded && fit(found, wanted, self.dialect) == Fit::Never)
            .then_some(Fault::UnrelatedObject { found, is_stored })
    }
}

/// A value's text without its quotes or braces.
pub(super) fn text_of(value: &DefaultValue) -> &str {
    match value.literal() {
        Some(LiteralValue::String(text)) => text.trim_ascii(),
        _ => value.raw.trim_start_matches('{').trim_end_matches('}').trim_ascii(),
    }
}

/// Whether white space stands before the `=` of a value, and after it.
pub(super) fn blanks_at_equals(value: &DefaultValue) -> (bool, bool) {
    let (text, part) = value.raw.place();
    let before = text.get(..part.start as usize).unwrap_or_default();
    let Some(key) = before.trim_end_matches([' ', '\t']).strip_suffix('=') else {
        return (false, false);
    };
    (key.ends_with([' ', '\t']), key.len() + 1 < before.len())
}

/// The value of a variable whose type is not given.
fn as_written(value: &DefaultValue) -> LiteralValue {
    value.literal().cloned().unwrap_or_else(|| word(text_of(value)))
}

fn word(text: &str) -> LiteralValue {
    LiteralValue::Identifier(Name::new(text))
}

/// `Box`, `Pack.Box` or `Mesh'Pack.Box'`
fn object_in(text: &str) -> LiteralValue {
    let (class, path) = text.split_once('\'').unwrap_or(("", text));
    let class = Some(class.trim_ascii()).filter(|class| !class.is_empty()).map(Name::new);
    LiteralValue::Object(ObjectRef::parse(class, path.split('\'').next().unwrap_or(path)))
}
