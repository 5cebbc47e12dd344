-- Divisors, and Euclid's way to the greatest common one.
Precis Divisibility_Theory;
    Definition Divides(d, n: Z): B = There exists k: Z such that n = d * k;
    -- Every common divisor divides it.
    Definition Is_GCD(g, a, b: Z): B =
        Divides(g, a) and Divides(g, b) and
        (For all d: Z, Divides(d, a) and Divides(d, b) implies Divides(d, g));
    Definition GCD(a, b: N): N = if b = 0 then a else GCD(b, a mod b);
        decreasing b;

    Theorem Divides_Itself_And_Zero: For all d: Z, Divides(d, d) and Divides(d, 0);
    Proof
        Have d = d * 1 and 0 = d * 0;
    end Divides_Itself_And_Zero;

    Theorem Divides_Combination:
        For all d, a, b, q, c: Z,
            Divides(d, a) and Divides(d, b) and c = a + q * b implies Divides(d, c);
    Proof
        Choose i, j: Z such that a = d * i and b = d * j;
        Witness i + q * j;
    end Divides_Combination;

    Theorem Divisors_Are_No_Greater: For all d, n: Z, n > 0 and Divides(d, n) implies d <= n;

    Theorem Euclid: For all a, b: N, Is_GCD(GCD(a, b), a, b);
    Proof
        Induction on b;
        Case b = 0 then
            By Divides_Itself_And_Zero(a);
        end;
        Otherwise
            By Induction(b, a mod b);
            By Divides_Combination(GCD(a, b), a mod b, b, a / b, a);
            Have For all d: Z, Divides(d, a) and Divides(d, b) implies Divides(d, GCD(a, b));
            Proof
                By Divides_Combination(d, a, b, -(a / b), a mod b);
            end;
        end;
    end Euclid;
end Divisibility_Theory;
