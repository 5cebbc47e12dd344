-- Theorems about sets, for proofs to cite.
Precis Set_Laws;
    Theorem Intersection_Over_Union:
        For all T: SSet, For all A, C, D: Powerset(T),
            A intersection (C union D) = (A intersection C) union (A intersection D);
    Theorem Without_Union:
        For all T: SSet, For all A, C, D: Powerset(T),
            A without (C union D) = (A without C) intersection (A without D);
    Theorem Subset_Is_Antisymmetric:
        For all T: SSet, For all A, C: Powerset(T),
            A is_subset_of C and C is_subset_of A implies A = C;
    Theorem Subset_Of_Finite:
        For all T: SSet, For all A: Powerset(T), For all C: Set(T),
            A is_subset_of C implies Is_Finite(A) and ||A|| <= ||C||;
    Theorem Inclusion_Exclusion:
        For all T: SSet, For all A, C: Set(T), ||A union C|| + ||A intersection C|| = ||A|| + ||C||;
    Theorem Size_Of_Difference:
        For all T: SSet, For all A, C: Set(T), ||A without C|| = ||A|| - ||A intersection C||;
    Theorem Size_Of_Range: For all m, n: Z, m <= n implies ||m..n|| = n - m + 1;
    Theorem Entries_Are_Few: For all T: SSet, For all s: Str(T), ||Entries(s)|| <= |s|;
    Theorem Finite_Sets_Can_Be_Listed:
        For all T: SSet, For all A: Set(T), There exists s: Str(T) such that
            Entries(s) = A and |s| = ||A||;
    Proof
        Induction on A;
        Case A = Empty_Set then
            Witness Empty_String;
        end;
        Otherwise
            Choose x: T such that x is_in A;
            By Induction(A without {x});
            Choose s: Str(T) such that Entries(s) = A without {x} and |s| = ||A without {x}||;
            Witness s o <x>;
        end;
    end Finite_Sets_Can_Be_Listed;
    Theorem Greatest_Member:
        For all A: Set(Z),
            A /= Empty_Set implies
                There exists m: Z such that m is_in A and (For all x: Z, x is_in A implies x <= m);
    Proof
        Induction on A;
        Choose x: Z such that x is_in A;
        Case A = {x} then
            Witness x;
        end;
        Otherwise
            By Induction(A without {x});
            Choose m: Z such that
                m is_in A without {x} and (For all y: Z, y is_in A without {x} implies y <= m);
            Witness max(m, x);
        end;
    end Greatest_Member;
end Set_Laws;
