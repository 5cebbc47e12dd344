Precis Operators;
    Inductive Type Parity is Even | Odd;

    -- One operator has one definition, however it is spelled.
    Definition (a: Parity) div (b: Parity): Parity = a;
    Definition (a: Parity) ~ (b: Parity): Parity = b;
    Definition -(a: Parity): Parity = Odd;
    Theorem Defined: Even div Odd = Even and Even / Odd = Even and Even without Odd = -Even;
        -- breaks theorem: Theorem Defined: Even div Odd = Even ~ Odd;

    Definition (m: N) + (n: N): Z = m - n; -- warning: W0210
    Definition (a: Parity) = (b: Parity): B = true; -- warning: W0210
    Definition |(s: Str(Z))|: N = 0; -- warning: W0210
    Definition false: B = true; -- warning: W0210
    Definition N: SSet = Z; -- warning: W0210
    Theorem Unchanged: 2 + 2 = 4 and Even /= Odd and |<1>| = 1 and (For all n: N, n >= 0);
        -- breaks theorem: Theorem Unchanged: 2 + 2 = 0 or Even = Odd or |<1>| = 0 or false;
end Operators;
