//! Comments and blank lines.

use crate::formats;

#[test]
fn comments_stay_beside_or_above_their_code() {
    formats(
        "\n\n  -- Top.  \n\n\nFacility F;   -- Beside.\n\n\n\n-- Above.\nOperation Main();\n\
         -- How.\nProcedure\nIf a then\n-- Nothing.\nelse\n(* Leads. *) Go(); (* Trails. *) Go();\n\
         -- Last.\nend;\nend Main; end F; -- After.\n\n\n   (* Below. *)",
        "\
-- Top.

Facility F; -- Beside.

    -- Above.
    Operation Main();
    -- How.
    Procedure
        If a then
            -- Nothing.
        else
            (* Leads. *) Go(); (* Trails. *)
            Go();
            -- Last.
        end;
    end Main;
end F; -- After.

(* Below. *)
",
    );
}

#[test]
fn comments_inside_an_assertion_keep_their_lines() {
    formats(
        "Concept C; Operation P(); requires a and -- One.\nb -- Two.\nand c and\n-- Three.\nd;\n\
         ensures F(x(* Why. *),y)\n\n= 0; end C;",
        "\
Concept C;
    Operation P();
        requires a and -- One.
            b -- Two.
            and c and
            -- Three.
            d;
        ensures F(x (* Why. *), y) = 0;
end C;
",
    );
}

#[test]
fn the_inside_of_a_comment_is_not_laid_out() {
    let long = "word ".repeat(30) + "end";
    formats(
        &format!("Precis P;\n(* A  drawing:\n\t/\\\n *)\nTheorem T: true; --{long}\nend P;"),
        &format!(
            "Precis P;\n    (* A  drawing:\n\t/\\\n *)\n    Theorem T: true; --{long}\nend P;\n"
        ),
    );
}
