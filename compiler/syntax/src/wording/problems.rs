//! The message and the hint that each problem has wherever it arises.

use super::ohio_state;
use crate::ast::{Span, SyntaxError, SyntaxErrorKind};
use crate::problem::{Phrase, Problem};
use crate::{Dialect, limits};

/// Words a problem as far as it can be without the tokens.
pub fn error(problem: Problem, span: Span, dialect: Dialect) -> SyntaxError {
    use Problem::*;
    use SyntaxErrorKind::{Malformed, PastLimit};
    let make = |kind, message: &str, hint: &str| {
        let hint = dialect.pick(None, ohio_state::hint(problem)).unwrap_or(hint);
        let hint = (!hint.is_empty()).then(|| hint.into());
        SyntaxError { kind, span, message: message.into(), hint }
    };
    let malformed = |message: &str, hint: &str| make(Malformed, message, hint);
    let split = "name some of the parts, with variables, operations or definitions";
    match problem {
        StrayCharacter => malformed("this character has no meaning in RESOLVE", ""),
        ForeignSymbol(kind) => malformed(
            "RESOLVE has no such operator",
            &format!("write `{}`", dialect.spelling(kind)),
        ),
        ForeignComment => malformed(
            "this is not a RESOLVE comment",
            "a comment runs from `--` to the end of the line, or from `(*` to `*)`",
        ),
        CurlyQuotes => malformed("these quotation marks are curly", "write a plain `\"`"),
        OpenText => malformed("this string is not closed", "end it with `\"` on the same line"),
        EscapedQuote => malformed(
            "a string has no escapes, so it cannot hold a `\"`",
            "write that as a character of its own, `'\"'`",
        ),
        OpenComment => malformed("this comment is not closed", "end it with `*)`"),
        BadCharacter => malformed(
            "single quotes hold exactly one character",
            "a string is written in double quotes",
        ),
        Misspelled(keyword) => malformed(
            &format!("expected `{}` in place of this word", dialect.spelling(keyword)),
            "keywords are spelled exactly, capitals included",
        ),
        StraySemicolon => malformed(
            "the Ohio State dialect has no semicolons",
            "nothing ends a statement or a clause, and `,` parts parameters",
        ),
        Expected(kind) => malformed(&format!("expected `{}`", dialect.spelling(kind)), ""),
        Missing(phrase) => {
            let (what, hint) = missing(phrase);
            malformed(&format!("expected {what}"), hint)
        }
        Unclosed(_) => malformed(
            "an `end` is missing",
            "each `If`, `While`, procedure and unit is closed by its own `end;`",
        ),
        WrongClosingName(_) => malformed("this `end` has the wrong name", ""),
        BareEnd(_) => malformed("this `end` does not say what it closes", ""),
        NamedBlockEnd => malformed("nothing follows this `end`", "write just `end;`"),
        StrayEnd => malformed("this `end` closes nothing", "look for an extra `end;` above it"),
        TextAfterUnit => {
            malformed("the unit has ended before this", "each unit has a file of its own")
        }
        RepeatedClause => {
            malformed("this clause is given twice", "write it once; `and` joins conditions")
        }
        RepeatedSignature => malformed(
            "a procedure that follows its contract does not repeat the signature",
            "write just `Procedure`, and then the variables and statements",
        ),
        ContractOnProcedure => malformed(
            "a procedure has no contract of its own",
            "`requires` and `ensures` belong to the `Operation`",
        ),
        NoResult => malformed(
            "this function has no result type",
            "write it after the parameters, as in `: control`, or make this a `procedure`",
        ),
        ProcedureWithResult => malformed("a procedure has no result", "make this a `function`"),
        LocalInContract => {
            malformed("a contract has no local operations", "move this one to the realization")
        }
        HeadlessLoop => malformed(
            "a loop begins with `loop`",
            "write `loop maintains ... decreases ... while ... do ... end loop`",
        ),
        LateVariable => malformed(
            "variables are declared before the first statement",
            "move this to the head of the procedure",
        ),
        EqualForAssign => {
            malformed("`=` compares, and does not assign", "write `:=` to assign, `:=:` to swap")
        }
        NotAStatement => malformed(
            "this is not a statement",
            "write an assignment `X := 1;`, a swap `X :=: Y;` or a call `P();`",
        ),
        MixedConnectives => malformed(
            "these connectives cannot be mixed without parentheses",
            "show what is meant, as in `(a and b) or c` or `a and (b or c)`",
        ),
        ChainedComparison => malformed(
            "these comparisons cannot be chained",
            "join them with `and`, or put one in parentheses, as in `Is_Zero = (i = 0)`",
        ),
        NegatedPower => {
            malformed("this could be read in two ways", "write `-(a ** b)` or `(-a) ** b`")
        }
        MathematicsInCode => malformed(
            "this is mathematics, which only an assertion may use",
            "code calls operations instead, such as `Length(Q)` for `|Q|`",
        ),
        ForeignUnit(what) | Unsupported(what) => {
            make(SyntaxErrorKind::Unsupported, &format!("{what} not supported"), "")
        }
        FileTooLarge => {
            make(PastLimit, &format!("the file is over {} MB", limits::FILE_BYTES >> 20), "")
        }
        TooManyTokens => {
            let message = format!("the file has over {} words and symbols", limits::TOKENS);
            make(PastLimit, &message, "split it into several units")
        }
        LiteralTooLong => {
            make(PastLimit, &format!("this number has over {} digits", limits::LITERAL_DIGITS), "")
        }
        TooDeep => make(PastLimit, &format!("this is nested over {} deep", limits::NESTING), split),
        TooTall => {
            let message = format!("this chains over {} operators", limits::EXPRESSION_HEIGHT);
            make(PastLimit, &message, split)
        }
        TooRepetitive => {
            let message = format!("written out, this has over {} parts", limits::REPEATED_NODES);
            make(PastLimit, &message, split)
        }
    }
}

fn missing(phrase: Phrase) -> (&'static str, &'static str) {
    match phrase {
        Phrase::Unit => (
            "the start of a unit",
            "a file starts with `Concept`, `Enhancement`, `Realization`, `Facility` or `Precis`; \
             in the Ohio State dialect, with `contract`, `realization` or `program`",
        ),
        Phrase::UnitParameter => (
            "a parameter",
            "a unit's parameter starts with `type`, `evaluates`, `Definition` or `Operation`",
        ),
        Phrase::Declaration => (
            "a declaration",
            "a unit holds types, operations, procedures, definitions and facilities",
        ),
        Phrase::Name => ("a name", ""),
        Phrase::Type => ("a type", ""),
        Phrase::Boundary => ("an operator or the end of the line", ""),
        Phrase::MathType => (
            "a mathematical type",
            "such as `integer`, `string of Item`, `finite set of Item` or `(x: integer, y: Item)`",
        ),
        Phrase::QuantifiedBody => (
            "the body of the quantifier",
            "write `for all x: T (...)`, or `for all x: T where (...) (...)`",
        ),
        Phrase::Mode => (
            "a parameter mode",
            "the modes are `updates`, `replaces`, `alters`, `clears`, `restores`, `preserves` \
             and `evaluates`",
        ),
        Phrase::Statement => ("a statement", ""),
        Phrase::Expression => ("an expression", ""),
        Phrase::Operator => ("an operator", ""),
        Phrase::Relation => ("a relation", "a chain is written `Chain a = b <= c;`"),
        Phrase::Step => (
            "a step of a proof",
            "a step begins with `Have`, `Chain`, `By`, `Suppose`, `Case`, \
                `Otherwise`, `Choose`, `Witness` or `Induction on`",
        ),
        Phrase::CaseCondition => ("`if` or `otherwise`", "write `{{a if c; b otherwise;}}`"),
        Phrase::InductiveCase => ("a case", "the cases are marked `(i.)` and `(ii.)`"),
    }
}
