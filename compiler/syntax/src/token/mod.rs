//! The kinds of token, and their spellings in both dialects. A kind is a token's role in either.

mod sequence;

pub use sequence::Tokens;

/// The words of one dialect.
pub(crate) struct Vocabulary {
    /// Each under its usual spelling.
    pub keywords: &'static [(Kind, &'static str)],
    pub kind_of: fn(&str) -> Kind,
}

macro_rules! vocabulary {
    ($($kind:ident [$($usual:literal $(, $other:literal)*)?])*) => {
        Vocabulary {
            keywords: &[$($((Kind::$kind, $usual),)?)*],
            kind_of: |word| match word {
                $($($usual $(| $other)* => Kind::$kind,)?)*
                _ => Kind::Name,
            },
        }
    };
}

macro_rules! kinds {
    (
        symbols { $($symbol:ident = $mark:literal,)* }
        reserved { $($reserved:ident: $clemson_word:tt $ohio_state_word:tt,)* }
        contextual { $($contextual:ident: $clemson_name:tt $ohio_state_name:tt,)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            Name,
            Integer,
            Character,
            Text,
            EndOfFile,
            $($symbol,)*
            $($reserved,)*
            $($contextual,)*
        }

        pub(crate) const SYMBOLS: &[(Kind, &str)] = &[$((Kind::$symbol, $mark),)*];
        pub(crate) const CLEMSON: Vocabulary =
            vocabulary!($($reserved $clemson_word)* $($contextual $clemson_name)*);
        pub(crate) const OHIO_STATE: Vocabulary =
            vocabulary!($($reserved $ohio_state_word)* $($contextual $ohio_state_name)*);

        impl Kind {
            /// Whether it can name something. A contextual keyword can.
            pub fn is_name(self) -> bool {
                matches!(self, Kind::Name $(| Kind::$contextual)*)
            }

            pub fn is_reserved(self) -> bool {
                matches!(self, $(Kind::$reserved)|*)
            }
        }
    };
}

// A keyword has its Clemson spellings and then its Ohio State ones, the usual one first.
kinds! {
    symbols {
        Semicolon = ";",
        Comma = ",",
        Colon = ":",
        DoubleColon = "::",
        Dot = ".",
        DoubleDot = "..",
        Assign = ":=",
        Swap = ":=:",
        OpenParen = "(",
        CloseParen = ")",
        OpenBracket = "[",
        CloseBracket = "]",
        OpenBrace = "{",
        CloseBrace = "}",
        Bar = "|",
        Hash = "#",
        Equal = "=",
        NotEqual = "/=",
        Less = "<",
        LessEqual = "<=",
        Greater = ">",
        Arrow = "->",
        Plus = "+",
        Minus = "-",
        Star = "*",
        DoubleStar = "**",
        Slash = "/",
        Tilde = "~",
    }
    reserved {
        And: ["and"] ["and"],
        Or: ["or"] ["or"],
        Not: ["not"] ["not"],
        Implies: ["implies"] ["implies"],
        Iff: ["iff"] ["iff"],
        Mod: ["mod"] ["mod"],
        Concatenate: ["o"] [],
        IsIn: ["is_in"] [],
        IsNotIn: ["is_not_in"] [],
        IsSubsetOf: ["is_subset_of"] [],
        IsNotSubsetOf: ["is_not_subset_of"] [],
        IsProperSubsetOf: ["is_proper_subset_of"] [],
        IsNotProperSubsetOf: ["is_not_proper_subset_of"] [],
        IsSubstringOf: ["is_substring_of"] [],
        IsNotSubstringOf: ["is_not_substring_of"] [],
        WhichEntails: ["which_entails"] [],
        Lambda: ["lambda"] ["lambda"],
        CartProd: ["Cart_Prod"] [],
        If: ["If", "if"] ["if"],
        Then: ["then"] ["then"],
        Else: ["else"] ["else"],
        While: ["While"] ["while"],
        Do: ["do"] ["do"],
        End: ["end"] ["end"],
        Changing: ["changing"] ["changing"],
        Maintaining: ["maintaining"] ["maintains"],
        Decreasing: ["decreasing"] ["decreases"],
        Requires: ["requires"] ["requires"],
        Ensures: ["ensures"] ["ensures"],
        Confirm: ["Confirm"] ["confirm"],
        Presume: ["Presume"] ["presume"],
        Var: ["Var"] ["variable"],
        Operation: ["Operation"] [],
        Procedure: ["Procedure"] ["procedure"],
        Recursive: ["Recursive"] [],
        Definition: ["Definition"] ["definition"],
        Function: [] ["function"],
        Loop: [] ["loop"],
    }
    contextual {
        Precis: ["Precis", "Précis", "Theory"] ["theory"],
        Concept: ["Concept"] ["contract"],
        Enhancement: ["Enhancement"] [],
        Realization: ["Realization"] ["realization"],
        Facility: ["Facility"] ["facility"],
        Shared: ["Shared"] [],
        Variables: ["Variables"] [],
        Uses: ["uses"] ["uses"],
        For: ["for", "For"] ["for"],
        Of: ["of"] ["of"],
        Is: ["is"] ["is"],
        By: ["by", "By"] ["by"],
        WithProfile: ["with_profile"] [],
        Realized: ["realized"] ["realized", "implemented"],
        Enhanced: ["enhanced"] ["enhanced"],
        Externally: ["externally"] ["externally"],
        Type: ["Type", "type"] ["type"],
        Family: ["Family", "family"] [],
        Modeled: ["modeled", "modelled"] ["modeled", "modelled"],
        Represented: ["represented"] ["represented"],
        Exemplar: ["exemplar"] ["exemplar"],
        Constraint: ["constraint", "Constraint", "constraints", "Constraints"] ["constraint"],
        Convention: ["convention", "Convention", "conventions", "Conventions"] ["convention"],
        Correspondence: ["correspondence", "Correspondence"] ["correspondence"],
        Involves: ["involves"] [],
        Owns: ["owns"] [],
        Initialization: ["initialization", "Facility_Initialization"] ["initialization"],
        Finalization: ["finalization", "Facility_Finalization"] ["finalization"],
        Record: ["Record"] [],
        Array: ["Array"] ["array"],
        AbstractVar: ["Abstract_Var"] [],
        AuxVar: ["Aux_Var"] [],
        AuxCode: ["Aux_Code"] [],
        Oper: ["Oper", "operation"] [],
        Proc: ["Proc"] [],
        Def: ["Def", "definition", "Defines", "defines"] [],
        Implicit: ["Implicit"] [],
        Inductive: ["Inductive"] [],
        Categorical: ["Categorical"] [],
        Math: ["Math"] ["math"],
        Theorem: ["Theorem", "Corollary", "Lemma", "Property"] ["theorem", "lemma", "corollary"],
        Axiom: ["Axiom"] ["axiom"],
        Proofs: ["Proofs"] ["proofs"],
        Proof: ["Proof"] ["proof"],
        Induction: ["Induction"] ["induction"],
        On: ["on"] ["on"],
        Have: ["Have"] ["have"],
        Chain: ["Chain"] ["chain"],
        Suppose: ["Suppose"] ["suppose"],
        Choose: ["Choose"] ["choose"],
        Witness: ["Witness"] ["witness"],
        Updates: ["updates", "upd", "reassigns"] ["updates"],
        Replaces: ["replaces", "rpl"] ["replaces"],
        Alters: ["alters", "alt"] ["alters"],
        Clears: ["clears", "clr"] ["clears"],
        Restores: ["restores", "rest"] ["restores"],
        Preserves: ["preserves", "pres"] ["preserves"],
        Evaluates: ["evaluates", "eval"] ["evaluates"],
        Affects: ["affects"] ["affects"],
        Remember: ["Remember"] [],
        Forget: ["Forget"] [],
        Case: ["Case"] ["case"],
        All: ["all"] ["all"],
        There: ["There", "there"] ["there"],
        Exists: ["exists"] ["exists"],
        Unique: ["unique"] ["unique"],
        Where: ["where"] ["where"],
        Such: ["such"] ["such"],
        That: ["that"] ["that"],
        Otherwise: ["otherwise", "Otherwise"] ["otherwise"],
        Op: ["op"] [],
        Sum: ["Sum", "Big_Sum"] ["sum"],
        Concatenation: ["Concatenation", "Big_Concatenation"] ["concatenation"],
        OtherBinder: ["Big_Union", "Big_Intersection", "Big_Product"] [],
        Rem: ["rem"] ["rem"],
        Div: ["div"] ["div"],
        Union: ["union"] ["union"],
        Intersection: ["intersection", "intersect"] ["intersection", "intersect"],
        Without: ["without"] [],
        Program: [] ["program"],
        Enhances: [] ["enhances"],
        Implements: [] ["implements"],
        Representation: [] ["representation"],
        Relation: [] ["relation"],
        Control: [] ["control"],
        Local: [] ["local"],
        Subtype: [] ["subtype"],
        Satisfies: [] ["satisfies"],
        Restriction: [] ["restriction"],
        Finite: [] ["finite"],
        Tuple: [] ["tuple"],
        From: [] ["from"],
        To: [] ["to"],
        In: [] ["in"],
        Proper: [] ["proper"],
        Subset: [] ["subset"],
        Substring: [] ["substring"],
        Prefix: [] ["prefix"],
        Suffix: [] ["suffix"],
    }
}
