-- Outside its domain, a function's value need not be of its result type, and equal functions agree.
Precis Outside_The_Domain;
    Definition Peek(f: N -> Z): Z = f(-1);
    Definition Shift(k: Z): N -> Z = lambda (i: Z).(i + k);
    Implicit Definition Itself(x: (T: SSet)): T is Itself(x) = x;

    Theorem Lands: For all f: N -> N, 0 <= f(1);
        -- breaks theorem: Theorem Lands: For all f: N -> N, 0 <= f(-1);
    Theorem Alike: Peek(lambda (i: N).(i)) = Peek(lambda (i: N).(i));
        -- breaks theorem: Theorem Alike: Peek(lambda (i: N).(i)) /= Peek(lambda (i: N).(|i|));
    Definition At(f: (T: SSet) -> Z, x: T): Z = f(x);
    Theorem Inside: At(lambda (i: N).(i), 1) = 1;
        -- breaks theorem: Theorem Inside: At(lambda (i: N).(i), -1) = -1;
    Theorem In_Place: (lambda (i: N).(i))(1) = 1;
        -- breaks theorem: Theorem In_Place: (lambda (i: N).(i))(-1) = -1;
    Theorem Shifted: Shift(1)(1) = 2;
        -- breaks theorem: Theorem Shifted: Itself(Shift(0))(-1) = 5 and Itself(Shift(1))(-1) = 5;
end Outside_The_Domain;
