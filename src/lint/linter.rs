//! What all rules share, and what keeps a syntax error from causing reports about names and types.

use crate::ast::{Declaration, Name};
use crate::diagnostic::{Code, Finding, Findings, Level, Levels};
use crate::model::Class;
use crate::parse::Doubts;
use crate::semantic::Analysis;
use crate::source::{Dialect, Span};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Options<'a> {
    pub levels: &'a Levels,
    pub checks_types: bool,
    /// Whether every class that the code may name is given.
    pub is_complete: bool,
    /// Whether the dialect is UE3 only for lack of any sign.
    pub is_dialect_assumed: bool,
    pub uses_227: bool,
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub findings: Vec<Finding>,
    /// The absent types that the text needs.
    pub missing: Vec<Name>,
}

pub(super) struct Linter<'a> {
    pub analysis: &'a Analysis<'a>,
    pub class: Class<'a>,
    pub dialect: Dialect,
    pub doubts: &'a Doubts,
    pub options: Options<'a>,
    /// What holds however the code around it is meant.
    pub findings: Findings,
    /// What rests on names and types.
    typed: Findings,
}

impl<'a> Linter<'a> {
    pub fn new(analysis: &'a Analysis<'a>, doubts: &'a Doubts, options: Options<'a>) -> Self {
        let (class, findings, typed) = (analysis.class(), Findings::default(), Findings::default());
        Self { analysis, class, dialect: class.dialect(), doubts, options, findings, typed }
    }

    /// Reports what rests on names and types.
    #[inline]
    pub fn report(&mut self, finding: impl Into<Option<Finding>>) {
        if let Some(finding) = finding.into().filter(|_| self.options.checks_types) {
            self.typed.push(finding);
        }
    }

    /// Far past the report limit, working a finding out is wasted time.
    pub fn has_room(&self) -> bool {
        self.typed.len() < 2 * crate::limits::REPORTS
    }

    /// Marks what Unreal 227 allows. Only the engine's classes show which UE1 a mod is for.
    pub fn unless_227(&self, finding: Finding) -> Finding {
        match self.class.model().root() {
            Some(_) => finding.fine_in_227(),
            None => finding.fine_in_227().level_in(Dialect::Ue1, Level::Warning),
        }
    }

    pub fn finish(self, members: &[Declaration], missing: Vec<Name>) -> Outcome {
        let (mut findings, mut broken) = (self.findings.into_vec(), Vec::new());
        if self.doubts.slips().iter().any(|&(_, code)| code == Code::MisplacedDeclaration)
            || !self.doubts.slips().is_empty() && members.is_empty()
        {
            return Outcome { findings, missing };
        }
        note_broken(members, self.doubts, &mut broken);
        // The engine's own classes leave no doubt about the generation.
        let model = self.class.model();
        let is_sure =
            !self.options.is_dialect_assumed && model.root().is_some() && model.has_actor();
        for mut finding in self.typed.into_vec() {
            finding = if is_sure { finding.settled_in(self.dialect) } else { finding };
            match finding.span.start {
                at if Span::any_holds(&broken, at) => {}
                at if self.doubts.is_assumed(at) => findings.push(finding.at_most(Level::Warning)),
                _ => findings.push(finding),
            }
        }
        Outcome { findings, missing }
    }
}

/// The declarations that hold a syntax error, or have a broken neighbour that may hold a part of them.
fn note_broken(members: &[Declaration], doubts: &Doubts, broken: &mut Vec<Span>) {
    let mut follows_slip = false;
    for (place, member) in members.iter().enumerate().filter(|_| !doubts.slips().is_empty()) {
        let is_cut =
            follows_slip || matches!(members.get(place + 1), Some(Declaration::Invalid(_)));
        match member {
            Declaration::State(state) if !is_cut && !state.members.is_empty() => {
                let last = &state.members[state.members.len() - 1];
                let head = Span::new(state.span.start, state.members[0].span().start);
                let code = Span::new(last.span().end, state.span.end);
                match doubts.has_slip_in(head) {
                    true => broken.push(state.span),
                    false => note_broken(&state.members, doubts, broken),
                }
                broken.extend(doubts.has_slip_in(code).then_some(code));
            }
            _ if is_cut || doubts.has_slip_in(member.span()) => broken.push(member.span()),
            _ => {}
        }
        follows_slip = matches!(member, Declaration::Invalid(_))
            || doubts.has_slip_in(Span::at(member.span().end));
    }
}
