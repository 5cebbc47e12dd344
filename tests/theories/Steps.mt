-- Each kind of step, and each way to get it wrong.
Precis Steps;
    Definition Is_Even(n: Z): B = There exists k: Z such that n = 2 * k;
    Definition Twice(n: N): N = if n = 0 then 0 else Twice(n - 1) + 2;

    Theorem Positive_Square: For all a: Z, a > 0 implies a * a > 0;

    Theorem Even_Sum:
        For all a, b: Z, Is_Even(a) and Is_Even(b) implies There exists c: Z such that a + b = 2 * c;
    Proof
        Choose i: Z such that a = 2 * i; -- breaks step: Choose i: Z such that a = 4 * i;
        -- breaks step: Choose i: N such that a = 2 * i;
        Choose j: Z such that b = 2 * j;
        Chain a + b
            = 2 * i + 2 * j -- breaks step: = 2 * i + j
            = 2 * (i + j); -- rejects E0101: ;;
        Witness i + j; -- breaks theorem: Witness i;
        -- rejects E0301: Witness i, j;
        -- rejects E0301: Witness <i>;
    end Even_Sum;

    Theorem Some_Natural: For all a: Z, There exists n: N such that n >= a;
    Proof
        Witness |a|; -- breaks step: Witness a;
    end Some_Natural;

    Theorem Square_Or_Zero: For all a: Z, a = 0 or a * a > 0;
    Proof
        Case a > 0 then
            By Positive_Square(a); -- breaks step: By Positive_Square(a - 1);
            -- rejects E0301: By Positive_Square;
            -- rejects E0202: By Negative_Square(a);
            -- rejects E0206: By Square_Or_Zero(a);
            -- rejects E0206: By Doubles(0);
            -- rejects E0205: By Induction(a);
            -- rejects E0205: Witness a;
            -- rejects E0205: Induction on a;
        end;
        Otherwise
            Suppose a < 0 then
                By Positive_Square(-a);
                Have a * a > 0;
            end;
            Have a < 0 implies a * a > 0; -- breaks step: Have a * a > 0;
        end;
    end Square_Or_Zero;

    Theorem Doubles: For all n: N, Twice(n) = 2 * n; -- breaks theorem: Theorem Doubles: For all n: N, Twice(n) = 3 * n;
    Proof
        Induction on n; -- breaks step: Induction on -n;
        Case n > 0 then -- breaks step: Case n >= 0 then
            By Induction(n - 1); -- breaks step: By Induction(n);
            -- breaks step: By Induction(n + 1);
        end;
    end Doubles;

    -- A chosen variable ends with its block, and a nested claim has a proof of its own.
    Theorem Evens_Are_Not_Odd: For all n: Z, Is_Even(n) implies not Is_Even(n + 1);
    Proof
        Have For all m: Z, Is_Even(m) implies m mod 2 = 0;
        Proof
            Choose k: Z such that m = 2 * k;
        end;
        Have n mod 2 = 0; -- rejects E0202: Have n = 2 * k;
        -- rejects E0202: Have m mod 2 = 0;
        -- rejects E0205: Otherwise end;
        -- rejects E0101: Hence n mod 2 = 0;
        Suppose Is_Even(n + 1) then
            Have (n + 1) mod 2 = 0;
            Have false;
        end;
    end Evens_Are_Not_Odd;

    -- The measures are compared in order.
    Definition Climb(m, n: N): N =
        if m = 0 then n + 1 else if n = 0 then Climb(m - 1, 1) else Climb(m - 1, Climb(m, n - 1));
        decreasing m, n;
    Theorem Climbs: For all m, n: N, Climb(m, n) > n;
    Proof
        Induction on m, n; -- breaks step: Induction on n, m;
        Case m > 0 and n = 0 then
            By Induction(m - 1, 1);
        end;
        Case m > 0 and n > 0 then
            By Induction(m, n - 1);
            By Induction(m - 1, Climb(m, n - 1));
        end;
    end Climbs;
end Steps;
