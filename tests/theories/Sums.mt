Precis Sums;
    Inductive Definition Triangle(n: N): N is
        (i.) Triangle(0) = 0;
        -- breaks theorem: (i.) Triangle(0) = 1;
        (ii.) Triangle(n + 1) = Triangle(n) + n + 1;
    Inductive Definition Fib(n: N): N is
        (i.) Fib(0) = 0;
        (ii.) Fib(1) = 1;
        -- breaks definition: (ii.) Fib(2) = 1;
        -- rejects E0102:
        (iii.) Fib(n + 2) = Fib(n + 1) + Fib(n);
    Definition Sum_Of(f: Z -> Z, n: N): Z = if n = 0 then 0 else Sum_Of(f, n - 1) + f(n);
    Definition Factorial(n: N): N = if n = 0 then 1 else n * Factorial(n - 1);

    Theorem First_Numbers: For all n: N, 2 * Triangle(n) = n * (n + 1);
    Theorem Odd_Numbers: For all n: N, Sum_Of(lambda (i: Z).(2 * i - 1), n) = n * n;
    Theorem Fib_Below_Power: For all n: N, Fib(n) < 2 ** n;
    Theorem Factorial_Is_Positive: For all n: N, Factorial(n) >= 1;
end Sums;
