-- Theorems about functions on `Z`, for proofs to cite.
Precis Function_Laws;
    Theorem Range_Length:
        For all T: SSet, For all F: Z -> T, For all m, n: Z,
            |Iterated_Concatenation(m, n, Stringify_Z_Entity(F))| = max(0, n - m + 1);
    Theorem Range_Splits:
        For all T: SSet, For all F: Z -> Str(T), For all m, k, n: Z,
            m - 1 <= k <= n implies
                Iterated_Concatenation(m, n, F) =
                    Iterated_Concatenation(m, k, F) o Iterated_Concatenation(k + 1, n, F);
    Theorem Change_Outside_Range:
        For all T: SSet, For all F, G: Z -> T, For all i, m, n: Z,
            Eq_Except_On(F, G, i) and (i < m or n < i) implies
                Iterated_Concatenation(m, n, Stringify_Z_Entity(F)) =
                    Iterated_Concatenation(m, n, Stringify_Z_Entity(G));
    Theorem Count_Splits:
        For all T: SSet, For all F: Z -> T, For all x: T, For all m, k, n: Z,
            m - 1 <= k <= n implies
                Occ_Ct_In_Range(F, x, m, n) =
                    Occ_Ct_In_Range(F, x, m, k) + Occ_Ct_In_Range(F, x, k + 1, n);
    Theorem Sum_Splits:
        For all f: Z -> Z, For all m, k, n: Z,
            m - 1 <= k <= n implies
                (Sum i: Z where m <= i <= n, f(i)) =
                    (Sum i: Z where m <= i <= k, f(i)) + (Sum i: Z where k + 1 <= i <= n, f(i));
    Theorem Sums_Add:
        For all f, g: Z -> Z, For all m, n: Z,
            (Sum i: Z where m <= i <= n, f(i) + g(i)) =
                (Sum i: Z where m <= i <= n, f(i)) + (Sum i: Z where m <= i <= n, g(i));
    Theorem Sum_Is_Monotone:
        For all f, g: Z -> Z, For all m, n: Z,
            (For all i: Z, m <= i <= n implies f(i) <= g(i)) implies
                (Sum i: Z where m <= i <= n, f(i)) <= (Sum i: Z where m <= i <= n, g(i));
end Function_Laws;
