//! Conditions in the languages of other provers. Each is stated so that it is valid there exactly
//! when it is valid in the logic: what is unspecified here stays unspecified.

mod isabelle;
mod names;
mod scope;
pub mod smt;

use resolvent_logic::{Goal, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    SmtLib,
    Isabelle,
}

/// Any number of conditions, as one file.
pub struct Document(Body);

enum Body {
    SmtLib(String),
    Isabelle(Box<isabelle::Theory>),
}

impl Document {
    pub fn new(language: Language) -> Document {
        Document(match language {
            Language::SmtLib => Body::SmtLib(String::new()),
            Language::Isabelle => Body::Isabelle(Box::default()),
        })
    }

    /// `name` and `comment` may be any text. An assumption has no goal, and gives only its comment.
    pub fn add(&mut self, name: &str, comment: &str, problem: &Problem, goal: Option<&Goal>) {
        let comment = names::comment(comment);
        match &mut self.0 {
            Body::SmtLib(text) => {
                *text += &format!("; {comment}\n");
                text.extend(goal.map(|goal| smt::section(problem, goal)));
                text.push('\n');
            }
            Body::Isabelle(theory) => theory.add(name, &comment, problem, goal),
        }
    }

    /// What no later condition can change. A theory has nothing such, for its imports come first.
    pub fn take_finished(&mut self) -> String {
        match &mut self.0 {
            Body::SmtLib(text) => std::mem::take(text),
            Body::Isabelle(_) => String::new(),
        }
    }

    pub fn finish(self) -> String {
        match self.0 {
            Body::SmtLib(text) => text,
            Body::Isabelle(theory) => theory.finish(),
        }
    }
}
