-- An inferred type holds all its values, and a type is bound only at the head of a theorem.
Precis Type_Variables;
    Definition One: N = 1;

    Theorem Inferred: Holds_For_Each(<One> o <2>, Non_Negative);
        -- breaks theorem: Theorem Inferred: Holds_For_Each(<One> o <-1>, Non_Negative);
    Theorem Bound: For all T: SSet, (For all x, y: T, x = y) implies
        (For all x, y: T, <x> = <y>);
            -- rejects E0102: (For all T: SSet, For all x, y: T, x = y);
end Type_Variables;
