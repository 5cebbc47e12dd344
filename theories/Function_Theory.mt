-- Functions on Z, which model arrays. A range includes both its ends.
Precis Function_Theory;
    uses String_Theory;

    Definition Stringify_Z_Entity(F: Z -> (T: SSet)): Z -> Str(T) = lambda (i: Z).(<F(i)>);
    Definition Stringify_Mod_Z_Entity(m: Z, F: Z -> (T: SSet)): Z -> Str(T) =
        lambda (i: Z).(<F(i mod m)>);

    Definition Eq_Except_On(F: Z -> (T: SSet), G: Z -> T, i: Z): B =
        For all k: Z, k /= i implies F(k) = G(k);
    Definition Occ_Ct_In_Range(F: Z -> (T: SSet), x: T, low, high: Z): N =
        Occurs_Ct(x, Iterated_Concatenation(low, high, Stringify_Z_Entity(F)));
    Definition Is_Ordered(F: Z -> (T: SSet), low, high: Z, f: T * T -> B): B =
        For all i: Z, low <= i < high implies f(F(i), F(i + 1));
    -- Some entry in the range is equivalent to x.
    Definition Exists_Between(F: Z -> (T: SSet), x: T, low, high: Z, f: T * T -> B): B =
        There exists i: Z such that low <= i <= high and f(F(i), x) and f(x, F(i));
end Function_Theory;
