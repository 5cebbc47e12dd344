-- What a function gives outside its domain is of no type, not even of a generic one.
Precis Stray_Results;
    Theorem Inside: For all T: SSet, For all f: N -> T, There exists x: T such that x = f(1);
    -- breaks theorem: Theorem Outside: For all T: SSet, For all f: N -> T, There exists x: T such that x = f(-1);
    Theorem Alike: For all f: N -> N, For all g: N -> Z, (For all n: N, f(n) = g(n)) implies <f> = <g>;

    Definition Starts(f: N -> (T: SSet), x: T): B = f(0) = x;
    Theorem Unfolds: For all f: N -> N, Starts(f, f(0));

    Definition Before(f: Z -> Z): Z = f(-1);
    Theorem Equals_For_Equals: Before(lambda (n: N).(n)) = Before(lambda (n: N).(|n|));
    -- breaks theorem: Theorem Known: Before(lambda (n: N).(n)) = -1;
end Stray_Results;
