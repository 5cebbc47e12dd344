-- The members of `{x: S | true}` have the type of those of `S`, and no wider one.
Precis Set_Within_A_Set;
    Definition Has_All(s: Powerset(T: SSet)): B = For all y: T, y is_in s;

    Theorem Whole: For all T: SSet, For all S: Powerset(T),
        (For all y: T, y is_in S) implies Has_All({x: S | true});

    Theorem Wrong: -1 is_in {x: {n: N | true} | true};
    Proof
        By Whole({n: N | true});
    end Wrong; -- refuted: theorem
end Set_Within_A_Set;
