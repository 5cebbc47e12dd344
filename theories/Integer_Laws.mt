-- Theorems about integers, for proofs to cite.
Precis Integer_Laws;
    Theorem Distributivity: For all a, b, c: Z, a * (b + c) = a * b + a * c;
    Theorem No_Zero_Divisors: For all a, b: Z, a * b = 0 implies a = 0 or b = 0;
    Theorem Cancellation: For all a, b, c: Z, c /= 0 and a * c = b * c implies a = b;
    Theorem Product_Is_Monotone: For all a, b: Z, For all c: N, a <= b implies a * c <= b * c;
    Theorem Square_Is_Natural: For all a: Z, 0 <= a * a;
    Theorem Triangle_Inequality: For all a, b: Z, |a + b| <= |a| + |b|;
    Theorem Quotient_And_Modulo:
        For all a, b: N, b > 0 implies a = b * (a / b) + a mod b and 0 <= a mod b < b;
    Theorem Unique_Quotient:
        For all a, b, q, r: N, a = b * q + r and r < b implies q = a / b and r = a mod b;
    Theorem Modulo_Of_Multiple:
        For all a, k: Z, For all b: N, b > 0 implies (a + k * b) mod b = a mod b;
    Theorem Power_Of_Sum: For all a: Z, For all m, n: N, a ** (m + n) = a ** m * a ** n;
    Theorem Power_Of_Product: For all a, b: Z, For all n: N, (a * b) ** n = a ** n * b ** n;
    Theorem Power_Is_Positive: For all a, n: N, a > 0 implies a ** n > 0;
    Theorem Powers_Of_Two_Outgrow: For all n: N, n < 2 ** n;
    Theorem Gauss: For all n: N, 2 * (Sum i: Z where 1 <= i <= n, i) = n * (n + 1);
    Theorem Well_Ordering:
        For all P: Z -> B, For all n: N,
            P(n) implies
                There exists least: N such that
                    P(least) and (For all k: N, k < least implies not P(k));
    Proof
        Induction on n;
        Case There exists k: N such that k < n and P(k) then
            Choose k: N such that k < n and P(k);
            By Induction(P, k);
        end;
        Otherwise
            Witness n;
        end;
    end Well_Ordering;
end Integer_Laws;
