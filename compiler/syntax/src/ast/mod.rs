//! The syntax tree. Expressions live in an arena; spellings that mean the same are already one.

mod declaration;
mod expression;
mod operator;
mod statement;
mod theory;

pub use declaration::*;
pub use expression::*;
pub use operator::*;
pub use statement::*;
pub use theory::*;

pub type Name = internment::Intern<str>;

/// Byte offsets into the source text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    pub dialect: crate::Dialect,
    /// `None` if not even the unit's kind and name could be read.
    pub unit: Option<Unit>,
    pub exprs: Vec<Expr>,
    pub comments: Vec<Span>,
    pub errors: Vec<SyntaxError>,
}

impl Tree {
    /// What follows the keywords of an item: its name, or its clause.
    pub fn anchor(&self, item: &Item) -> Span {
        match item {
            Item::Definition(definition) => definition.name.span,
            Item::Theorem(theorem) => theorem.name.span,
            Item::Proof(name, _) => name.span,
            Item::InductiveType(declared) => declared.name.span,
            Item::Family(family) => family.name.span,
            Item::Type(declared) => declared.name.span,
            Item::Facility(facility) => facility.name.span,
            Item::Operation(operation, _) | Item::Procedure(operation, _) => operation.name.span,
            Item::AbstractVariable(variable) => variable.name.span,
            Item::Variable(variable) => variable.name.span,
            Item::Constraint(clause) | Item::Convention(clause) | Item::Correspondence(clause) => {
                self[*clause].span
            }
            Item::Initialization(special) | Item::Finalization(special) => special.keyword,
        }
    }

    /// Whether `test` holds of `expr` or of anything inside it.
    pub fn any(&self, expr: ExprId, test: &impl Fn(&ExprKind) -> bool) -> bool {
        let mut found = test(&self[expr].kind);
        self[expr].kind.for_each_child(|child| found = found || self.any(child, test));
        found
    }

    pub fn unwritten_main(&self) -> Option<Ident> {
        self.unit.as_ref()?.unwritten_main
    }
}

impl std::ops::Index<ExprId> for Tree {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.exprs[id.0 as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub kind: SyntaxErrorKind,
    pub span: Span,
    pub message: String,
    pub hint: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxErrorKind {
    Malformed,
    /// RESOLVE that this compiler does not read.
    Unsupported,
    PastLimit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitKind {
    Precis,
    Proofs,
    Concept,
    Enhancement,
    Realization,
    /// A file that is one facility declaration is a facility of that name with that one item.
    Facility,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    pub kind: UnitKind,
    pub name: Ident,
    pub parameters: Vec<UnitParameter>,
    /// The concept that an enhancement or any realization is for. After `implements` with no `for`,
    /// it may turn out to name an enhancement.
    pub concept: Option<Ident>,
    /// The enhancement that a realization is for.
    pub enhancement: Option<Ident>,
    /// The unit that a unit of proofs is for.
    pub subject: Option<Ident>,
    pub uses: Vec<Ident>,
    pub requires: Option<ExprId>,
    /// From the first word to the end of `requires`.
    pub header: Span,
    pub items: Vec<Item>,
    /// The name of the `Main` that a program's own statements make up. It is not in the text.
    pub unwritten_main: Option<Ident>,
    /// The closing `end`.
    pub end: Span,
}

impl Unit {
    pub(crate) fn named(kind: UnitKind, name: Ident, header: Span) -> Unit {
        Unit {
            kind,
            name,
            parameters: Vec::new(),
            concept: None,
            enhancement: None,
            subject: None,
            uses: Vec::new(),
            requires: None,
            header,
            items: Vec::new(),
            unwritten_main: None,
            end: Span::default(),
        }
    }
}

/// A group of several names gives one parameter for each, here and everywhere else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UnitParameter {
    Type(Ident),
    Constant(Variable),
    /// Has no body.
    Definition(Definition),
    Operation(Operation),
}
