Precis Definitions;
    Definition Distance(i, j: Z): N = max(i - j, j - i);
        -- breaks definition: Definition Distance(i, j: Z): N = i - j;
    Definition Factorial(n: N): N = if n = 0 then 1 else n * Factorial(n - 1);
        -- breaks definition: Definition Factorial(n: N): N = Factorial(n) + 1;
        -- breaks definition: Definition Factorial(n: N): N = if n = 0 then 1 else Factorial(n + 1);
        decreasing n;
    Implicit Definition Half(k: Z): Z is 2 * Half(k) <= k < 2 * Half(k) + 2;
        -- breaks definition: Implicit Definition Half(k: Z): Z is 2 * Half(k) = k;
    Inductive Definition Twos(n: N): N is
        (i.) Twos(0) = 1; -- breaks definition: (i.) Twos(0) = -1;
        (ii.) Twos(n + 1) = 2 * Twos(n);
    Definition Rank(k: Z): N;
    Definition Same(n: N): Z = n;

    Theorem Unfolded: Factorial(3) = 6 and Twos(2) = 4 and Half(-3) = -2;
        -- breaks theorem: Theorem Unfolded: Factorial(3) = 7;
    Theorem No_Body: 0 <= Rank(1); -- breaks theorem: Theorem No_Body: Rank(1) = Rank(2);
    Theorem Domain: Same(1) = 1; -- breaks theorem: Theorem Domain: Same(-1) = -1;
end Definitions;
