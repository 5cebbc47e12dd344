-- Theorems about strings, for proofs to cite.
Precis String_Laws;
    Theorem Concatenation_Is_Associative:
        For all T: SSet, For all a, b, c: Str(T), (a o b) o c = a o (b o c);
    Theorem Empty_Is_Neutral:
        For all T: SSet, For all a: Str(T), a o Empty_String = a and Empty_String o a = a;
    Theorem Left_Cancellation:
        For all T: SSet, For all a, b, c: Str(T), a o b = a o c implies b = c;
    Theorem Right_Cancellation:
        For all T: SSet, For all a, b, c: Str(T), b o a = c o a implies b = c;
    Theorem Reverse_Twice: For all T: SSet, For all a: Str(T), Reverse(Reverse(a)) = a;
    Theorem Reverse_Of_Concatenation:
        For all T: SSet, For all a, b: Str(T), Reverse(a o b) = Reverse(b) o Reverse(a);
    Theorem Cut_Anywhere:
        For all T: SSet, For all a: Str(T), For all i: Z,
            Prt_Btwn(0, i, a) o Prt_Btwn(i, |a|, a) = a;
    Theorem Occurrences_Add:
        For all T: SSet, For all a, b: Str(T), For all x: T,
            Occurs_Ct(x, a o b) = Occurs_Ct(x, a) + Occurs_Ct(x, b);
    Theorem Substring_Is_Transitive:
        For all T: SSet, For all a, b, c: Str(T),
            Is_Substring(a, b) and Is_Substring(b, c) implies Is_Substring(a, c);
    Proof
        Choose i: Z such that 0 <= i <= |b| - |a| and Prt_Btwn(i, i + |a|, b) = a;
        Choose j: Z such that 0 <= j <= |c| - |b| and Prt_Btwn(j, j + |b|, c) = b;
        Have Prt_Btwn(i + j, i + j + |a|, c) = a;
    end Substring_Is_Transitive;
    Theorem Permutation_Is_Transitive:
        For all T: SSet, For all a, b, c: Str(T),
            Is_Permutation(a, b) and Is_Permutation(b, c) implies Is_Permutation(a, c);
    Theorem Permutation_Keeps_Length:
        For all T: SSet, For all a, b: Str(T), Is_Permutation(a, b) implies |a| = |b|;
    Theorem Reverse_Is_Permutation:
        For all T: SSet, For all a: Str(T), Is_Permutation(Reverse(a), a);
    Theorem Conformal_Concatenation:
        For all T: SSet, For all a, b: Str(T), For all f: T * T -> B,
            Is_Conformal_With(f, a o b) iff
                Is_Conformal_With(f, a) and Is_Conformal_With(f, b) and
                Is_Universally_Related(a, b, f);
    Theorem Map_Keeps_Length:
        For all T, U: SSet, For all a: Str(T), For all f: T -> U, |Map(a, f)| = |a|;
    Theorem Map_Of_Concatenation:
        For all T, U: SSet, For all a, b: Str(T), For all f: T -> U,
            Map(a o b, f) = Map(a, f) o Map(b, f);
    Theorem Fold_Of_Concatenation:
        For all A, T: SSet, For all f: A * T -> A, For all start: A, For all a, b: Str(T),
            Fold_String_Right(f, start, a o b) =
                Fold_String_Right(f, Fold_String_Right(f, start, a), b);
end String_Laws;
