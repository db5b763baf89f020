//! Lays a change over a value, within a bound on the steps.

use foldhash::HashMap;

use super::values::{are_equal, null_of, weight};
use crate::ast::{LiteralValue, Name};
use crate::limits;
use crate::model::{ArrayKind, Scope, Struct, Symbol, Triple, Value, Var};
use crate::semantic::import::{Action, Change, Importer, Patch};
use crate::source::Dialect;

/// Work of this many steps is in proportion to the line that asks for it, so it goes on past the limit.
const FREE_STEPS: usize = 64;

#[derive(Default)]
pub(super) struct Applier {
    pub steps: usize,
    /// The defaults of each struct so far and their weight, by its address. They are unknown while
    /// they are being worked out, which ends a ring of structs.
    structs: HashMap<usize, (Value, usize)>,
    /// How many structs and values are open.
    depth: usize,
}

impl Applier {
    pub fn after(steps: usize) -> Self {
        Self { steps, ..Self::default() }
    }

    /// Counts steps, and says whether the limit allows them.
    fn spend(&mut self, steps: usize) -> bool {
        let is_allowed = steps <= FREE_STEPS || self.steps.max(steps) <= limits::CONTENTS;
        if steps > FREE_STEPS {
            self.steps = (self.steps + steps.min(limits::CONTENTS + 1)).min(2 * limits::CONTENTS);
        }
        is_allowed
    }

    pub fn copy(&mut self, value: &Value) -> Value {
        if self.spend(weight(value)) { value.clone() } else { Value::Unknown }
    }

    /// What a variable holds before any line sets it.
    pub fn initial(&mut self, var: Option<Var<'_>>) -> Value {
        if var.and_then(Var::array).is_some() {
            Value::Array(Vec::new())
        } else {
            self.element(var)
        }
    }

    /// What a plain variable or a new element holds. From UE3 on, a struct has defaults of its own.
    pub fn element(&mut self, var: Option<Var<'_>>) -> Value {
        let of_struct =
            |var: Var<'_>| var.class().dialect() >= Dialect::Ue3 && Triple::of(var).is_none();
        match var.filter(|&var| of_struct(var)).and_then(|var| var.ty().element_struct()) {
            Some(Symbol::Struct(declared)) => self.of_struct(declared),
            _ => null_of(var),
        }
    }

    pub fn of_struct(&mut self, declared: Struct<'_>) -> Value {
        let address = std::ptr::from_ref(declared.data).addr();
        if !self.structs.contains_key(&address) {
            self.structs.insert(address, (Value::Unknown, 1));
            let value = self.deeper(|applier| applier.new_struct(declared));
            let steps = weight(&value);
            self.structs.insert(address, (value, steps));
        }
        match self.spend(self.structs[&address].1) {
            true => self.structs[&address].0.clone(),
            false => Value::Unknown,
        }
    }

    fn new_struct(&mut self, declared: Struct<'_>) -> Value {
        let mut value =
            declared.parent().map_or(Value::Struct(Vec::new()), |it| self.of_struct(it));
        for var in declared.vars().filter(|var| !var.is_dynamic()) {
            if let (Some(own), Value::Struct(members)) = (self.implied(var), &mut value) {
                members.push((var.key().clone(), own));
            }
        }
        let (class, owner) = (declared.class, Symbol::Struct(declared));
        #[cfg(feature = "packages")]
        if class.source().compiled_as().is_some() {
            let changes = crate::semantic::import::compiled::of_struct(declared);
            return changes.map_or(Value::Unknown, |changes| self.members(None, value, &changes));
        }
        let (defaults, dialect) = (&declared.data.defaults, class.dialect());
        let is_skipped = class.data().skips_defaults && !defaults.is_empty();
        if is_skipped || defaults.has_macro(dialect) {
            return Value::Unknown;
        }
        let mut observer = ();
        let mut importer =
            Importer::new(Scope { owner: Some(declared), ..class.scope() }, &mut observer);
        let changes =
            defaults.entries(dialect).iter().filter_map(|it| importer.line(it, Some(owner)));
        self.members(None, value, &Vec::from_iter(changes))
    }

    /// The value that a struct's defaults give a variable, if they set anything.
    pub fn implied(&mut self, var: Var<'_>) -> Option<Value> {
        var.ty().element_struct().filter(|_| !var.is_dynamic() && Triple::of(var).is_none())?;
        let own = Some(self.element(Some(var))).filter(|it| *it != Value::Struct(Vec::new()))?;
        let Some(ArrayKind::Static) = var.array() else { return Some(own) };
        let size = var.size().and_then(|size| usize::try_from(size).ok());
        let size = size.filter(|&size| self.spend(size.saturating_mul(weight(&own))));
        Some(size.map_or(Value::Unknown, |size| Value::Array(vec![own; size])))
    }

    fn deeper(&mut self, work: impl FnOnce(&mut Self) -> Value) -> Value {
        if self.depth > 2 * limits::NESTING {
            return Value::Unknown;
        }
        self.depth += 1;
        let value = work(self);
        self.depth -= 1;
        value
    }

    pub fn apply(&mut self, var: Option<Var<'_>>, old: Value, action: &Action<'_>) -> Value {
        let mut elements = match (action, old) {
            (Action::Set(patch), old) => return self.patched(var, old, patch),
            (_, Value::Array(elements)) => elements,
            (Action::SetAt(..), _) => match var.map(|var| (var.array(), var.size())) {
                Some((Some(ArrayKind::Static), Some(size @ 1..))) if self.spend(size as usize) => {
                    vec![Value::Unknown; size as usize]
                }
                None => Vec::new(),
                Some(_) => return Value::Unknown,
            },
            _ => return Value::Unknown,
        };
        let is_known = self.change_elements(var, &mut elements, action).is_some();
        if is_known { Value::Array(elements) } else { Value::Unknown }
    }

    fn change_elements(
        &mut self,
        var: Option<Var<'_>>,
        elements: &mut Vec<Value>,
        action: &Action<'_>,
    ) -> Option<()> {
        match action {
            Action::SetAt(index, patch) => {
                self.pad(var, elements, index + 1, patch)?;
                let old = std::mem::replace(&mut elements[*index], Value::Unknown);
                elements[*index] = self.patched(var, old, patch);
            }
            Action::Add(patch) => elements.push(self.new_element(var, patch)),
            Action::RemoveAt(index) if *index < elements.len() => {
                self.spend(elements.len() - index).then(|| elements.remove(*index))?;
            }
            Action::Remove(patch) => {
                let mut found = self.find(var, elements, patch)?.into_iter();
                elements.retain(|_| found.next() != Some(true));
            }
            Action::Replace(old, new) => {
                let (found, new) = (self.find(var, elements, old)?, self.new_element(var, new));
                let count = found.iter().filter(|&&is_old| is_old).count();
                self.spend(count.saturating_mul(weight(&new))).then_some(())?;
                let old = elements.iter_mut().zip(found).filter(|&(_, is_old)| is_old);
                old.for_each(|(element, _)| element.clone_from(&new));
            }
            Action::RemoveAt(_) | Action::Set(_) => {}
        }
        Some(())
    }

    /// Where the type is not given, the new element may show the null value.
    fn pad(
        &mut self,
        var: Option<Var<'_>>,
        elements: &mut Vec<Value>,
        length: usize,
        new: &Patch<'_>,
    ) -> Option<()> {
        let Some(count @ 1..) = length.checked_sub(elements.len()) else { return Some(()) };
        let null = match (self.element(var), new) {
            (Value::Unknown, _) if var.is_some_and(|var| var.ty().is_known()) => Value::Unknown,
            (Value::Unknown, Patch::Members(_)) => Value::Struct(Vec::new()),
            (Value::Unknown, Patch::Literal(LiteralValue::Object(_) | LiteralValue::None)) => {
                LiteralValue::None.into()
            }
            (null, _) => null,
        };
        self.spend(count.saturating_mul(weight(&null))).then(|| elements.resize(length, null))
    }

    /// Whether each element equals a value.
    fn find(
        &mut self,
        var: Option<Var<'_>>,
        elements: &[Value],
        patch: &Patch<'_>,
    ) -> Option<Vec<bool>> {
        if matches!(patch, Patch::Keep) {
            return Some(Vec::new());
        }
        let wanted = self.new_element(var, patch);
        self.spend(elements.len().saturating_mul(weight(&wanted))).then_some(())?;
        self.spend(elements.iter().map(weight).sum()).then_some(())?;
        elements.iter().map(|element| are_equal(var, element, &wanted)).collect()
    }

    fn new_element(&mut self, var: Option<Var<'_>>, patch: &Patch<'_>) -> Value {
        let null = if let Patch::Literal(_) = patch { Value::Unknown } else { self.element(var) };
        self.patched(var, null, patch)
    }

    pub fn patched(&mut self, var: Option<Var<'_>>, old: Value, patch: &Patch<'_>) -> Value {
        match patch {
            Patch::Keep => old,
            Patch::Unknown => Value::Unknown,
            Patch::Literal(literal) => literal.clone().into(),
            Patch::List(elements) => self.deeper(|applier| {
                Value::Array(elements.iter().map(|it| applier.new_element(var, it)).collect())
            }),
            Patch::Members(changes) => self.deeper(|applier| applier.members(var, old, changes)),
        }
    }

    /// Changes some members of a struct. If its value was unknown, each other member stays so.
    fn members(&mut self, var: Option<Var<'_>>, old: Value, changes: &[Change<'_>]) -> Value {
        let unknown = |name: &str| (Name::new(name), Value::Unknown);
        // A package names the struct, even if the variable's class is not given.
        let of_changes = || changes.iter().find_map(|change| change.key?.as_var()?.owner());
        let declared =
            var.and_then(|var| var.ty().element_struct()?.as_struct()).or_else(of_changes);
        let triple = var.and_then(Triple::of);
        let mut members = match (old, triple, declared) {
            (Value::Struct(members), ..) => members,
            (Value::Literal(literal), Some(_), _) => Vec::from_iter(
                Triple::split(&literal).into_iter().flatten().map(|(k, v)| (k.into(), v.into())),
            ),
            (_, Some(triple), _) => triple.members().map(unknown).into(),
            (_, _, Some(declared)) => {
                let all = declared.lineage().flat_map(Struct::vars);
                Vec::from_iter(all.map(|member| unknown(member.name())))
            }
            _ => Vec::new(),
        };
        for change in changes.iter().filter(|change| !change.is_void()) {
            if !self.spend(members.len() / 8) {
                return Value::Unknown;
            }
            let member = change.key.and_then(Symbol::as_var);
            let place =
                members.iter().position(|(name, _)| *name == change.name).unwrap_or_else(|| {
                    members.push((change.name.clone(), self.initial(member)));
                    members.len() - 1
                });
            let old = std::mem::replace(&mut members[place].1, Value::Unknown);
            members[place].1 = self.apply(member, old, &change.action);
        }
        triple.and_then(|triple| joined(triple, &members)).unwrap_or(Value::Struct(members))
    }
}

/// A vector or a rotator, if all its members are known.
fn joined(triple: Triple, members: &[(Name, Value)]) -> Option<Value> {
    let mut whole = Value::Literal(triple.null());
    let known = &members[..members.len().min(3)];
    known.iter().all(|(name, value)| whole.set_member(name, value.clone())).then_some(whole)
}
