//! The syntax tree. Expressions live in an arena; spellings that mean the same are already one.

use dashu_int::IBig;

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Definition(Definition),
    Theorem(Theorem),
    /// `Proof of` the theorem of this name, in a unit of proofs.
    Proof(Ident, Proof),
    InductiveType(InductiveType),
    Family(Family),
    Type(TypeDeclaration),
    Facility(Facility),
    /// A contract, with the procedure that follows it at once if there is one.
    Operation(Operation, Option<Body>),
    /// A procedure that repeats its signature; the `Operation` has no contract.
    Procedure(Operation, Body),
    /// A concept's own variable (`Var` or `Abstract_Var`, in a `Shared Variables` block or not).
    AbstractVariable(MathVariable),
    /// A realization's or facility's own variable.
    Variable(Variable),
    Constraint(ExprId),
    Convention(ExprId),
    Correspondence(ExprId),
    /// `Facility_Initialization`, or the `initialization` of a `Shared Variables` block.
    Initialization(Special),
    Finalization(Special),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    /// An infix or prefix operator is named by its spelling, and a numeral by its digits. Outfix
    /// brackets are named `|_|`, `||_||` and `<_>`.
    pub name: Ident,
    pub parameters: Vec<MathVariable>,
    pub result: ExprId,
    pub body: DefinitionBody,
    /// `decreasing m;` after a recursive definition.
    pub decreasing: Option<ExprId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DefinitionBody {
    None,
    Direct(ExprId),
    Implicit(ExprId),
    /// An equation for each case.
    Inductive(Vec<ExprId>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theorem {
    /// The label, or the keyword if there is none.
    pub name: Ident,
    pub is_axiom: bool,
    pub statement: ExprId,
    pub proof: Option<Proof>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub steps: Vec<Step>,
    /// The closing `end`.
    pub end: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub kind: StepKind,
    /// The step's first word, or all of it if it holds no other steps.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// Several measures are one `Tuple`.
    Induction(ExprId),
    Have(ExprId, Option<Proof>),
    /// The links, each of which shares an operand with the next and spans its operator and right side.
    Chain(Vec<ExprId>),
    Suppose(ExprId, Proof),
    /// `Otherwise` has no condition.
    Case(Option<ExprId>, Proof),
    /// Read as the `There exists` that it must prove.
    Choose(ExprId),
    Witness(Vec<ExprId>),
    /// The name of a theorem, or a call of it.
    By(ExprId),
    /// Text that was skipped after a syntax error.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InductiveType {
    pub name: Ident,
    pub parameters: Vec<MathVariable>,
    pub constructors: Vec<Constructor>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constructor {
    pub name: Ident,
    pub fields: Vec<MathVariable>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    pub name: Ident,
    pub model: ExprId,
    pub exemplar: Ident,
    pub constraint: Option<ExprId>,
    pub initialization: Option<Special>,
    pub finalization: Option<Special>,
    /// A `math subtype` with a constraint, which only mathematics can name.
    pub is_mathematical: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeDeclaration {
    pub name: Ident,
    pub ty: Type,
    /// In place of the family's.
    pub exemplar: Option<Ident>,
    /// `owns members of pool`.
    pub owns: Option<(ExprId, ExprId)>,
    pub convention: Option<ExprId>,
    pub correspondence: Option<ExprId>,
    /// The abstract value that `correspondence function` gives.
    pub abstraction: Option<ExprId>,
    pub initialization: Option<Special>,
    pub finalization: Option<Special>,
}

/// An initialization or finalization: a contract in a concept, and code elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Special {
    pub keyword: Span,
    pub contract: Contract,
    pub body: Option<Body>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeKind {
    /// The qualifier is written with `.` or `::`.
    Named(Option<Ident>, Ident),
    Record(Vec<Variable>),
    Array {
        lower: ExprId,
        upper: ExprId,
        entry: Box<Type>,
    },
    /// The mathematical type of an `Aux_Var`.
    Auxiliary(ExprId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: Ident,
    pub ty: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MathVariable {
    pub name: Ident,
    pub ty: ExprId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facility {
    pub name: Ident,
    /// The concept first, then each enhancement.
    pub parts: Vec<FacilityPart>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FacilityPart {
    pub specification: Instantiation,
    pub externally: bool,
    pub realization: Instantiation,
    /// The only one that there is, is meant. `realization` then repeats the specification's name.
    pub is_realization_omitted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instantiation {
    pub name: Ident,
    /// Program expressions; a type, definition or operation is a name, qualified or not.
    pub arguments: Vec<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Updates,
    Replaces,
    Alters,
    Clears,
    Restores,
    Preserves,
    Evaluates,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    pub name: Ident,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
    pub contract: Contract,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub mode: Mode,
    pub name: Ident,
    pub ty: Type,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contract {
    /// `affects X` is `updates X`. Each is a name, qualified or not.
    pub affects: Vec<(Mode, ExprId)>,
    pub requires: Option<ExprId>,
    pub ensures: Option<ExprId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body {
    /// Several metrics, with or without parentheses round them, are one `Tuple`.
    pub decreasing: Option<ExprId>,
    pub variables: Vec<Variable>,
    pub statements: Vec<Statement>,
    /// The closing `end`.
    pub end: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StatementKind {
    /// At the head of an arm or of a loop's body, and in scope to its end.
    Variables(Vec<Variable>),
    Swap(ExprId, ExprId),
    Assign(ExprId, ExprId),
    /// Any program expression that stands alone; only a call is well formed.
    Call(ExprId),
    If {
        condition: ExprId,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    While(Loop),
    /// `Aux_Code`, whose expressions are mathematics.
    Auxiliary(Vec<Statement>),
    Confirm(ExprId),
    Presume(ExprId),
    Remember,
    Forget,
    /// Text that was skipped after a syntax error.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loop {
    pub condition: ExprId,
    pub changing: Option<Vec<ExprId>>,
    pub maintaining: Option<ExprId>,
    /// As in [`Body`].
    pub decreasing: Option<ExprId>,
    pub body: Vec<Statement>,
    pub end: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExprId(pub u32);

/// A program expression, an assertion or a mathematical type. Parentheses leave no node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExprKind {
    /// Never negative: a minus sign is `Unary`.
    Integer(IBig),
    Character(char),
    Text(String),
    /// Also `true`, `false`, `Conc`, `B`, `Z`, `Str` and the like.
    Name(Name),
    /// `Facility::Name`.
    Qualified(Ident, Ident),
    /// `a.b`: a field, or a qualified name.
    Field(ExprId, Ident),
    Call(ExprId, Vec<ExprId>),
    /// `A[i]`. It is read in assertions too.
    Index(ExprId, ExprId),
    /// `#` covers a whole primary with its fields: `#P.Rem` is `Old(Field(P, Rem))`. It stops before
    /// an argument list: `#A(i)` is `Call(Old(A), [i])`.
    Old(ExprId),
    Unary(UnaryOp, ExprId),
    /// A chain `a < b <= c` is `And(a < b, b <= c)`, with `b` shared. The span is the operator's.
    Binary(BinaryOp, Span, ExprId, ExprId),
    /// `op +`.
    Operator(BinaryOp),
    /// `if c then a else b`, and `{{a if c; b otherwise;}}`. Arms are (condition, value).
    Cases {
        arms: Vec<(ExprId, ExprId)>,
        otherwise: Option<ExprId>,
    },
    /// A set builder has its predicate as `body`.
    Bind {
        binder: Binder,
        variables: Vec<MathVariable>,
        condition: Option<ExprId>,
        body: ExprId,
    },
    Set(Vec<ExprId>),
    Tuple(Vec<ExprId>),
    CartesianProduct(Vec<MathVariable>),
    /// `(x : T)`; in a signature, `(T : SSet)` binds a type.
    Typed(ExprId, ExprId),
    /// Text that was skipped after a syntax error.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Not,
    Negate,
    /// `|x|`.
    Bars,
    /// `||x||`.
    DoubleBars,
    /// `<x>`.
    Angles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    /// Only at the top of a clause.
    WhichEntails,
    Implies,
    Iff,
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    IsIn,
    IsNotIn,
    IsSubsetOf,
    IsNotSubsetOf,
    IsProperSubsetOf,
    IsNotProperSubsetOf,
    IsSubstringOf,
    IsNotSubstringOf,
    IsPrefixOf,
    IsNotPrefixOf,
    IsSuffixOf,
    IsNotSuffixOf,
    Range,
    Arrow,
    Plus,
    Minus,
    Concatenate,
    Union,
    Intersection,
    /// `without` and `~`.
    Without,
    Times,
    /// `/` and `div`.
    Divide,
    Mod,
    Rem,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binder {
    ForAll,
    Exists,
    ExistsUnique,
    Lambda,
    SetOf,
    Sum,
    Concatenation,
}
