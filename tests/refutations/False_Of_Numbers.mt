Precis False_Of_Numbers;
    Inductive Definition Triangle(n: N): N is
        (i.) Triangle(0) = 0;
        (ii.) Triangle(n + 1) = Triangle(n) + n + 1;
    Inductive Definition Fib(n: N): N is
        (i.) Fib(0) = 0;
        (ii.) Fib(1) = 1;
        (iii.) Fib(n + 2) = Fib(n + 1) + Fib(n);
    Definition Factorial(n: N): N = if n = 0 then 1 else n * Factorial(n - 1);
    Definition Gcd(a, b: N): N = if b = 0 then a else Gcd(b, a mod b);
        decreasing b;
    Definition Divides(d, n: Z): B = There exists k: Z such that n = d * k;
    Definition Is_Prime(p: Z): B = 1 < p and (For all d: Z, 1 < d < p implies p mod d /= 0);
    Definition Is_Greatest_Divisor(g, a, b: Z): B =
        Divides(g, a) and Divides(g, b) and (For all d: Z, Divides(d, a) and Divides(d, b) implies d <= g);
    Definition Repeat(f: Z -> Z, n: N, x: Z): Z = if n = 0 then x else f(Repeat(f, n - 1, x));
        decreasing n;
    Definition Is_Monotone(f: Z -> Z): B = For all i, j: Z, i <= j implies f(i) <= f(j);
    Definition Is_Injective(f: (T: SSet) -> (U: SSet)): B = For all x, y: T, f(x) = f(y) implies x = y;
    Implicit Definition Opposite(k: Z): Z is Opposite(k) + k = 0;

    Theorem Wrong_Sum: -- refuted: theorem
        For all n: N, 2 * Triangle(n) = n * (n - 1);
    Theorem Slow_Fib: -- refuted: theorem
        For all n: N, Fib(n) <= n * n;
    Theorem Slow_Factorial: -- refuted: theorem
        For all n: N, Factorial(n) <= 3 ** n;
    Theorem Sum_Of_Squares: -- refuted: theorem
        For all n: N, (Sum i: Z where 1 <= i <= n, i * i) = Triangle(n) * n;
    Theorem Gcd_Is_Positive: -- refuted: theorem
        For all a, b: N, 0 < Gcd(a, b);
    Theorem Gcd_Distributes: -- refuted: theorem
        For all a, b, c: N, Gcd(a, b * c) = Gcd(a, b) * Gcd(a, c);
    Theorem Gcd_Is_Least: -- refuted: theorem
        For all a, b: N, 0 < a and 0 < b implies Is_Greatest_Divisor(min(a, b), a, b);
    Theorem Only_Units_Are_Greatest: -- refuted: theorem
        For all g, a, b: N, Is_Greatest_Divisor(g, a, b) implies g = 1;
    Theorem Divides_A_Factor: -- refuted: theorem
        For all d, a, b: N, Divides(d, a * b) implies Divides(d, a) or Divides(d, b);
    Theorem Division_Is_Symmetric: -- refuted: theorem
        For all a, b: Z, Divides(a, b) implies Divides(b, a);
    Theorem Primes_Are_Odd: -- refuted: theorem
        For all p: Z, Is_Prime(p) implies p mod 2 = 1;
    Theorem No_Right_Triangles: -- refuted: theorem
        For all a, b, c: N, 0 < a and 0 < b implies a * a + b * b /= c * c;
    Theorem Powers_Add: -- refuted: theorem
        For all a, b, n: N, (a + b) ** n = a ** n + b ** n;
    Theorem Twice_Is_Once: -- refuted: theorem
        For all f: Z -> Z, For all x: Z, Repeat(f, 2, x) = Repeat(f, 1, x);
    Theorem Repeats_Grow: -- refuted: theorem
        For all f: Z -> Z, For all n: N, For all x: Z, Is_Monotone(f) implies x <= Repeat(f, n, x);
    Theorem Monotone_Is_Injective: -- refuted: theorem
        For all f: Z -> Z, Is_Monotone(f) implies Is_Injective(f);
    Theorem Injective_Is_Identity: -- refuted: theorem
        For all T: SSet, For all f: T -> T, For all x: T, Is_Injective(f) implies f(x) = x;
    Theorem Opposite_Is_Negative: -- refuted: theorem
        For all k: Z, Opposite(k) < 0;
    Theorem Every_Number_Is_A_Square: -- refuted: theorem
        For all n: N, There exists k: Z such that k * k = n;
end False_Of_Numbers;
