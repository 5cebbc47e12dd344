//! Later stages word their messages for the Clemson dialect. This gives them Ohio State's terms.

use crate::Dialect;

impl Dialect {
    /// Puts this dialect's terms into a message whose keywords, in backquotes, are Clemson's.
    pub fn reword(self, message: &str) -> String {
        if self == Dialect::Clemson {
            return message.to_owned();
        }
        let pieces = message.split('`').enumerate().map(|(index, piece)| match piece {
            _ if index % 2 == 0 => piece.replace("concept", "contract").replace("précis", "theory"),
            _ => match QUOTED.iter().find(|(clemson, _)| *clemson == piece) {
                Some((_, ohio_state)) => (*ohio_state).to_owned(),
                None => piece.replace("::", ".").replace("Conc.", "conc."),
            },
        });
        pieces.collect::<Vec<_>>().join("`")
    }
}

/// What messages quote of the Clemson dialect, and its counterpart.
const QUOTED: &[(&str, &str)] = &[
    ("Operation Name(...); Procedure ... end Name;", "local procedure Name (...) ... end Name"),
    ("Operation Main();", "procedure Main ()"),
    ("Type", "type"),
    ("Record", "(...)"),
    ("Array", "array"),
    ("Induction", "induction"),
    ("Length(Q) = 0", "Length (q) = 0"),
    ("decreasing", "decreases"),
    ("maintaining", "maintains"),
    ("decreasing |Q|;", "decreases |q|"),
    ("Confirm", "confirm"),
    ("Presume", "presume"),
    ("For all", "for all"),
    ("There exists", "there exists"),
    ("There exists unique", "there exists unique"),
    ("(T: SSet)", "(T: type)"),
    ("For all T: SSet", "for all T: type"),
    ("||S||", "|s|"),
    ("Proof", "proof"),
    ("Proof of", "proof of"),
    ("Proofs", "proofs"),
    ("Witness", "witness"),
    ("Otherwise", "otherwise"),
    ("Case", "case"),
    ("By", "by"),
    ("By Name(x, y);", "by Name(x, y)"),
    ("Induction on ...;", "induction on ..."),
    ("By Induction(...);", "by induction(...)"),
];
