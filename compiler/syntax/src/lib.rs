//! Tokens, parsers and syntax trees. This layer knows nothing of names, types or queries.

pub mod ast;
pub mod concrete;
mod dialect;
mod glance;
mod lexer;
pub mod limits;
mod parser;
mod problem;
pub mod sections;
mod spelling;
mod token;
mod wording;

pub use ast::{Name, Span};
pub use dialect::Dialect;
pub use glance::{is_headed, is_ruby};

use problem::Problem;

/// Reads one unit. Any text gives a tree, which holds what could be read and the errors met.
pub fn parse(text: &str) -> ast::Tree {
    let refusal = |problem| ast::Tree {
        errors: vec![wording::error(problem, Span::default(), Dialect::default())],
        ..Default::default()
    };
    if text.len() > limits::FILE_BYTES {
        return refusal(Problem::FileTooLarge);
    }
    let (mut tokens, comments, mut errors) = lexer::lex(text);
    if tokens.kinds.len() > limits::TOKENS {
        return refusal(Problem::TooManyTokens);
    }
    let mut reading = parser::read(&tokens);
    errors.extend(spelling::repair(&mut tokens, &mut reading));

    // A kind of file that is not read has just that one fault.
    if let Some(&failure) = reading.failures.first().filter(|first| first.problem.is_foreign()) {
        errors = vec![wording::explain(failure, &tokens)];
    } else {
        let told = reading.failures.iter().filter(|failure| !tokens.follows_fault(failure.at));
        errors.extend(told.take(limits::ERRORS).map(|&failure| wording::explain(failure, &tokens)));
    }
    errors.extend(limits::prune(&mut reading.exprs));
    errors.sort_by_key(|error| error.span.start);
    errors.truncate(limits::ERRORS);
    ast::Tree {
        dialect: tokens.dialect,
        unit: reading.unit,
        exprs: reading.exprs,
        comments,
        errors,
    }
}
