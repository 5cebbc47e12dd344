//! Splits text into tokens and comments.
//!
//! `||`, `{{` and `>=` are each two tokens, since `||a| - 1|`, `{{1}, {2}}` and `<x>=S` need them
//! apart.

use logos::{FilterResult, Lexer, Logos};

use crate::ast::{Span, SyntaxError};
use crate::problem::Problem;
use crate::token::{Kind, Tokens};
use crate::{Dialect, limits, wording};

/// The tokens, the comments, and the text that is neither.
pub fn lex(source: &str) -> (Tokens<'_>, Vec<Span>, Vec<SyntaxError>) {
    let expected = source.len() / 5;
    let (kinds, spans) = (Vec::with_capacity(expected), Vec::with_capacity(expected));
    let dialect = Dialect::of(source);
    let mut tokens = Tokens { dialect, source, kinds, spans, after_faults: Vec::new() };
    let (mut comments, mut errors) = (Vec::new(), Vec::new());
    for (lexeme, range) in Lexeme::lexer_with_extras(source, dialect).spanned() {
        let span = Span { start: range.start as u32, end: range.end as u32 };
        let (kind, problem) = match lexeme {
            Ok(Lexeme::Token(kind)) => (Some(kind), None),
            Ok(Lexeme::Comment) => {
                comments.push(span);
                continue;
            }
            Err(Fault(kind, problem)) => (kind, Some(problem)),
        };
        if let Some(kind) = kind {
            tokens.kinds.push(kind);
            tokens.spans.push(span);
        }
        if let Some(problem) = problem {
            let next = tokens.kinds.len();
            if !tokens.follows_fault(next) {
                tokens.after_faults.push(next);
                if errors.len() < limits::ERRORS {
                    errors.push(wording::error(problem, span, dialect));
                }
            }
        }
    }
    (tokens, comments, errors)
}

/// The text of each token, up to the first fault.
pub fn leading_tokens(source: &str) -> impl Iterator<Item = &str> {
    let lexemes = Lexeme::lexer(source).spanned();
    let tokens = lexemes.filter(|(lexeme, _)| !matches!(lexeme, Ok(Lexeme::Comment)));
    tokens.map_while(|(lexeme, range)| lexeme.ok().map(|_| &source[range]))
}

/// Wrong text, and the token that it was most likely meant for.
#[derive(Clone, Debug, PartialEq)]
struct Fault(Option<Kind>, Problem);

impl Default for Fault {
    fn default() -> Self {
        Fault(None, Problem::StrayCharacter)
    }
}

#[derive(Logos)]
#[logos(error = Fault, extras = Dialect)]
#[logos(skip r"[ \t\r\n\x0C]+")]
enum Lexeme {
    #[regex("[A-Za-z_]", word)]
    #[regex(r"[^\x00-\x7F]", beyond_ascii)]
    #[regex("[0-9]+", integer)]
    #[token("\"", text)]
    #[token("'", character)]
    #[token(";", semicolon)]
    #[token(",", |_| Kind::Comma)]
    #[token(":", |_| Kind::Colon)]
    #[token("::", |_| Kind::DoubleColon)]
    #[token(".", |_| Kind::Dot)]
    #[token("..", |_| Kind::DoubleDot)]
    #[token(":=", |_| Kind::Assign)]
    #[token(":=:", |_| Kind::Swap)]
    #[token("(", |_| Kind::OpenParen)]
    #[token(")", |_| Kind::CloseParen)]
    #[token("[", |_| Kind::OpenBracket)]
    #[token("]", |_| Kind::CloseBracket)]
    #[token("{", |_| Kind::OpenBrace)]
    #[token("}", |_| Kind::CloseBrace)]
    #[token("|", |_| Kind::Bar)]
    #[token("#", |_| Kind::Hash)]
    #[token("=", |_| Kind::Equal)]
    #[token("/=", |_| Kind::NotEqual)]
    #[token("<", |_| Kind::Less)]
    #[token("<=", |_| Kind::LessEqual)]
    #[token(">", |_| Kind::Greater)]
    #[token("->", |_| Kind::Arrow)]
    #[token("+", |_| Kind::Plus)]
    #[token("-", |_| Kind::Minus)]
    #[token("*", |_| Kind::Star)]
    #[token("**", |_| Kind::DoubleStar)]
    #[token("/", |_| Kind::Slash)]
    #[token("~", |_| Kind::Tilde)]
    #[token("==", |_| meant(Kind::Equal))]
    #[token("!=", |_| meant(Kind::NotEqual))]
    #[token("!", |_| meant(Kind::Not))]
    #[token("&", |_| meant(Kind::And))]
    #[token("&&", |_| meant(Kind::And))]
    #[token("%", |_| meant(Kind::Mod))]
    #[token("^", |_| meant(Kind::DoubleStar))]
    #[token("\\", |lexer| lexer.extras.pick(meant(Kind::Without), Ok(Kind::Without)))]
    #[token("//", foreign_comment)]
    #[token("/*", foreign_comment)]
    Token(Kind),
    #[token("--", line_comment)]
    #[token("(*", block_comment)]
    Comment,
}

type Lexed<T> = Result<T, Fault>;

fn meant(kind: Kind) -> Lexed<Kind> {
    Err(Fault(Some(kind), Problem::ForeignSymbol(kind)))
}

fn semicolon(lexer: &mut Lexer<Lexeme>) -> Lexed<Kind> {
    lexer.extras.pick(Ok(Kind::Semicolon), Err(Fault(None, Problem::StraySemicolon)))
}

fn word(lexer: &mut Lexer<Lexeme>) -> Kind {
    let rest = lexer.remainder();
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let plain = rest.bytes().take_while(is_plain).count();
    let is_accent = |letter| ('\u{300}'..='\u{36F}').contains(&letter);
    let continues = |letter: char| letter.is_alphanumeric() || letter == '_' || is_accent(letter);
    lexer.bump(rest[plain..].find(|letter| !continues(letter)).map_or(rest.len(), |n| plain + n));
    lexer.extras.kind_of(lexer.slice())
}

fn beyond_ascii(lexer: &mut Lexer<Lexeme>) -> FilterResult<Kind, Fault> {
    let kind = match lexer.slice().chars().next().unwrap_or_default() {
        '\u{FEFF}' | '\u{200B}' => return FilterResult::Skip,
        space if space.is_whitespace() => return FilterResult::Skip,
        letter if letter.is_alphabetic() => Ok(word(lexer)),
        '“' | '”' => {
            close_on_line(lexer, &['”', '"']);
            Err(Fault(Some(Kind::Text), Problem::CurlyQuotes))
        }
        '≠' => meant(Kind::NotEqual),
        '≤' => meant(Kind::LessEqual),
        '−' | '–' => meant(Kind::Minus),
        '∧' => meant(Kind::And),
        '∨' => meant(Kind::Or),
        '¬' => meant(Kind::Not),
        '∘' | '◦' => meant(Kind::Concatenate),
        '∈' => meant(Kind::IsIn),
        '∪' => meant(Kind::Union),
        '∩' => meant(Kind::Intersection),
        _ => Err(Fault::default()),
    };
    kind.map_or_else(FilterResult::Error, FilterResult::Emit)
}

fn integer(lexer: &mut Lexer<Lexeme>) -> Lexed<Kind> {
    if lexer.slice().len() > limits::LITERAL_DIGITS {
        return Err(Fault(Some(Kind::Integer), Problem::LiteralTooLong));
    }
    Ok(Kind::Integer)
}

fn text(lexer: &mut Lexer<Lexeme>) -> Lexed<Kind> {
    if !close_on_line(lexer, &['"']) {
        return Err(Fault(Some(Kind::Text), Problem::OpenText));
    }
    // A string may end in a backslash, but then no word or string touches it.
    let seems_escaped = |lexer: &Lexer<Lexeme>| lexer.slice().ends_with("\\\"");
    if seems_escaped(lexer)
        && lexer.remainder().starts_with(|next: char| next.is_alphanumeric() || next == '"')
    {
        while close_on_line(lexer, &['"']) && seems_escaped(lexer) {}
        return Err(Fault(Some(Kind::Text), Problem::EscapedQuote));
    }
    Ok(Kind::Text)
}

fn character(lexer: &mut Lexer<Lexeme>) -> Lexed<Kind> {
    let mut rest = lexer.remainder().chars();
    if let (Some(letter), Some('\'')) = (rest.next(), rest.next())
        && !LINE_ENDS.contains(&letter)
    {
        lexer.bump(letter.len_utf8() + 1);
        return Ok(Kind::Character);
    }
    close_on_line(lexer, &['\'']);
    Err(Fault(Some(Kind::Character), Problem::BadCharacter))
}

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Takes the text up to and including one of `closers`, or else the rest of the line.
fn close_on_line(lexer: &mut Lexer<Lexeme>, closers: &[char]) -> bool {
    let rest = lexer.remainder();
    let stop = rest.char_indices().find(|(_, c)| closers.contains(c) || LINE_ENDS.contains(c));
    let (length, is_closed) = match stop {
        Some((at, closer)) if closers.contains(&closer) => (at + closer.len_utf8(), true),
        Some((at, _)) => (at, false),
        None => (rest.len(), false),
    };
    lexer.bump(length);
    is_closed
}

fn line_comment(lexer: &mut Lexer<Lexeme>) {
    let rest = lexer.remainder().bytes();
    lexer.bump(rest.take_while(|byte| !matches!(byte, b'\n' | b'\r')).count());
}

/// Takes the text up to and including `closer`, or else the rest of the file.
fn close_in_file(lexer: &mut Lexer<Lexeme>, closer: &str) -> bool {
    let end = lexer.remainder().find(closer);
    lexer.bump(end.map_or(lexer.remainder().len(), |at| at + closer.len()));
    end.is_some()
}

fn block_comment(lexer: &mut Lexer<Lexeme>) -> Lexed<()> {
    if close_in_file(lexer, "*)") { Ok(()) } else { Err(Fault(None, Problem::OpenComment)) }
}

fn foreign_comment(lexer: &mut Lexer<Lexeme>) -> Lexed<Kind> {
    if lexer.slice() == "//" {
        line_comment(lexer);
    } else {
        close_in_file(lexer, "*/");
    }
    Err(Fault(None, Problem::ForeignComment))
}
