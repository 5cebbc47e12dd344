Precis Ranges_And_Patterns;
    -- A variable that ranges over a set takes all its members, whatever type the first one has.
    Definition One: N = 1;
    Theorem Both: For all p: {(One, One), (-1, -1)}, p = (One, One) or p = (-1, -1);
    -- breaks theorem: Theorem First: For all p: {(One, One), (-1, -1)}, p = (One, One);

    -- Variables that are declared together have one range, which sees none of them.
    Definition Top: Z = 3;
    Theorem Together: For all Top, j: 1..Top, j <= 3;
    -- breaks theorem: Theorem Together: For all Top, j: 1..Top, j <= Top;
    Theorem In_Turn: For all Top: 1..Top, For all j: 1..Top, j <= Top;

    -- A sum takes only the values of its variable's type.
    Theorem Inside: (Sum i: Z where max_int < i <= max_int + 1, {1}) = 1;
    -- breaks theorem: Theorem Inside: (Sum i: Integer where max_int < i <= max_int + 1, {1}) = 1;
    Theorem Cut: For all n: Z, max_int <= n implies (Sum i: Integer where max_int <= i <= n, {1}) = 1;
    Theorem Scaled: For all n: Integer, For all f: Z -> Z,
        (Sum i: Integer where 1 <= i <= n, {2 * f(i)}) = 2 * (Sum i: Integer where 1 <= i <= n, {f(i)});

    -- A case says exactly what it seems to say, or is refused.
    Inductive Definition Trues(s: Str(B)): N is
        (i.) Trues(Empty_String) = 0;
        (ii.) Trues(s o <b>) = Trues(s) + (if b then 1 else 0); -- rejects E0102: (ii.) Trues(s o <true>) = 1;
    Inductive Definition Pred(n: N): Z is
        (i.) Pred(0) = 7; -- breaks definition: (i.) Pred(-1) = 7;
        (ii.) For all n: N, Pred(n + 1) = n; -- rejects E0102: (ii.) For all n: 0..5, Pred(n + 1) = n;

    -- One symbol serves strings of all integers, and still gives naturals for naturals.
    Inductive Definition Backward(s: Str(T: SSet)): Str(T) is
        (i.) Backward(Empty_String) = Empty_String;
        (ii.) Backward(t o <x>) = <x> o Backward(t);
    Definition Back(s: Str(N)): Str(N) = Backward(s);
    -- breaks definition: Definition Back(s: Str(Z)): Str(N) = Backward(s);

    Definition Divides(d, n: Z): B = There exists k: Z such that n = d * k;
    Definition Is_Even(n: Z): B = Divides(2, n);
    Theorem Even_Square: For all n: Z, Is_Even(4 * n * n);
    Proof
        Witness 2 * n * n; -- breaks theorem: Witness n * n;
    end Even_Square;
end Ranges_And_Patterns;
