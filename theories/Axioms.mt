-- What the primitives of the logic mean. Beside these, only logic with equality and choice, and
-- linear arithmetic, are taken for granted. The tests evaluate each axiom on small values.
Precis Axioms;
    -- Integers. Every kind of induction comes from the first.
    Axiom Least_Natural:
        For all P: Z -> B, For all n: N,
            P(n) implies
                There exists least: N such that
                    least <= n and P(least) and (For all k: N, k < least implies not P(k));
    Axiom Product_Step: For all a, b: Z, a * (b + 1) = a * b + a;
    Axiom Absolute_Value: For all a: Z, |a| = (if a < 0 then -a else a);
    Axiom Division:
        For all a, b: Z,
            b /= 0 implies
                a = b * (a / b) + a rem b and |a rem b| < |b| and (a < 0 implies a rem b <= 0) and
                (a >= 0 implies a rem b >= 0);
    Axiom Modulo:
        For all a, b: Z, b /= 0 implies a mod b = (if a rem b < 0 then a rem b + |b| else a rem b);
    Axiom Power: For all a: Z, For all n: N, a ** 0 = 1 and a ** (n + 1) = a * a ** n;
    Axiom Range_Sum:
        For all f: Z -> Z, For all m, n: Z,
            (Sum i: Z where m <= i <= n, f(i)) =
                (if n < m then 0 else (Sum i: Z where m <= i <= n - 1, f(i)) + f(n));

    -- Functions.
    Axiom Equal_Functions:
        For all T, U: SSet, For all f, g: T -> U, (For all x: T, f(x) = g(x)) implies f = g;

    -- A string is known by its length and its entries.
    Axiom Length_Is_Natural: For all T: SSet, For all s: Str(T), 0 <= |s|;
    Axiom Equal_Strings:
        For all T: SSet, For all s, t: Str(T),
            |s| = |t| and
            (For all i: Z, 0 <= i < |s| implies Element_At(i, s) = Element_At(i, t)) implies
                s = t;
    Axiom Empty: For all T: SSet, For all s: Str(T), s = Empty_String implies |s| = 0;
    Axiom Unit: For all T: SSet, For all x: T, |<x>| = 1 and Element_At(0, <x>) = x;
    Axiom Concatenation_Entries:
        For all T: SSet, For all s, t: Str(T), For all i: Z,
            |s o t| = |s| + |t| and
            (0 <= i < |s| implies Element_At(i, s o t) = Element_At(i, s)) and
            (0 <= i < |t| implies Element_At(|s| + i, s o t) = Element_At(i, t));
    Axiom Reversal:
        For all T: SSet, For all s: Str(T), For all i: Z,
            |Reverse(s)| = |s| and
            (0 <= i < |s| implies Element_At(i, Reverse(s)) = Element_At(|s| - 1 - i, s));
    Axiom Part:
        For all T: SSet, For all s: Str(T), For all m, n, i: Z,
            |Prt_Btwn(m, n, s)| = max(0, min(n, |s|) - max(m, 0)) and
            (0 <= i < |Prt_Btwn(m, n, s)| implies
                Element_At(i, Prt_Btwn(m, n, s)) = Element_At(max(m, 0) + i, s));
    Axiom Range_Concatenation:
        For all T: SSet, For all F: Z -> Str(T), For all m, n: Z,
            Iterated_Concatenation(m, n, F) =
                (if n < m then Empty_String else Iterated_Concatenation(m, n - 1, F) o F(n));
    Axiom Occurrences:
        For all T: SSet, For all x, y: T, For all s: Str(T),
            (|s| = 0 implies Occurs_Ct(x, s) = 0) and
            Occurs_Ct(x, s o <y>) = Occurs_Ct(x, s) + (if x = y then 1 else 0);
    Axiom Substrings:
        For all T: SSet, For all a, b: Str(T),
            Is_Substring(a, b) iff
                (There exists i: Z such that 0 <= i <= |b| - |a| and Prt_Btwn(i, i + |a|, b) = a);
    Axiom Permutations:
        For all T: SSet, For all a, b: Str(T),
            Is_Permutation(a, b) iff (For all x: T, Occurs_Ct(x, a) = Occurs_Ct(x, b));
    Axiom Universal_Relation:
        For all T: SSet, For all a, b: Str(T), For all f: T * T -> B,
            Is_Universally_Related(a, b, f) iff
                (For all i, j: Z,
                    0 <= i < |a| and 0 <= j < |b| implies f(Element_At(i, a), Element_At(j, b)));
    Axiom Conformity:
        For all T: SSet, For all s: Str(T), For all f: T * T -> B,
            Is_Conformal_With(f, s) iff
                (For all i, j: Z, 0 <= i < j < |s| implies f(Element_At(i, s), Element_At(j, s)));

    -- A set is known by its members.
    Axiom Equal_Sets:
        For all T: SSet, For all S, R: Powerset(T),
            (For all x: T, x is_in S iff x is_in R) implies S = R;
    Axiom Members:
        For all T: SSet, For all S, R: Powerset(T), For all x, y: T, For all s: Str(T),
            x is_not_in Empty_Set and (x is_in {y} iff x = y) and
            (x is_in S union R iff x is_in S or x is_in R) and
            (x is_in S intersection R iff x is_in S and x is_in R) and
            (x is_in S without R iff x is_in S and x is_not_in R) and
            (x is_in Entries(s) iff Occurs_Ct(x, s) > 0);
    Axiom Subsets:
        For all T: SSet, For all S, R: Powerset(T),
            S is_subset_of R iff (For all x: T, x is_in S implies x is_in R);
    Axiom Finite_Sets:
        For all T: SSet, For all S: Powerset(T), For all x: T,
            (S = Empty_Set implies Is_Finite(S) and ||S|| = 0) and
            (Is_Finite(S) iff Is_Finite(S union {x})) and
            (Is_Finite(S) and x is_not_in S implies 0 <= ||S|| and ||S union {x}|| = ||S|| + 1);
    Axiom Finite_Subsets:
        For all T: SSet, For all S: Powerset(T), For all R: Set(T),
            S is_subset_of R implies Is_Finite(S);

    -- A multiset is known by its counts.
    Axiom Equal_Multisets:
        For all T: SSet, For all M, L: Multiset(T),
            (For all x: T, Multiplicity(x, M) = Multiplicity(x, L)) implies M = L;
    Axiom Counts:
        For all T: SSet, For all M, L: Multiset(T), For all x: T, For all s: Str(T),
            Multiplicity(x, Multiset_Of(s)) = Occurs_Ct(x, s) and
            Multiplicity(x, M + L) = Multiplicity(x, M) + Multiplicity(x, L) and
            Multiplicity(x, M without L) = max(0, Multiplicity(x, M) - Multiplicity(x, L));
    Axiom Multiset_Size: For all T: SSet, For all s: Str(T), ||Multiset_Of(s)|| = |s|;
end Axioms;
