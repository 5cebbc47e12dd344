-- `DeString` of an empty string is some value of the entries' type. If that is a function, nothing
-- is known of it outside its domain.
Precis Chosen_Functions;
    Definition One: 1..1 = 1;
    Definition Two: 2..2 = 2;
    Theorem Is_Of_Type: For all T: SSet, For all s: Str(T),
        There exists y: T such that y = DeString(s);

    Definition None(s: Str(T: SSet), u: (U: SSet)): Str(T -> U) = Empty_String;
    Definition Gives(s: Str(T: SSet), u: (U: SSet), x: T): B = DeString(None(s, u))(x) = u;
    Theorem Gives_One: For all T: SSet, For all s: Str(T), For all x: T, Gives(s, One, x);
    Proof By Is_Of_Type(None(s, One)); end Gives_One;
    Theorem Gives_Two: For all T: SSet, For all s: Str(T), For all x: T, Gives(s, Two, x);
    Proof By Is_Of_Type(None(s, Two)); end Gives_Two;

    -- It ends for each `x` of `T`, and so must not be unfolded at any other.
    Definition Loop(s: Str(T: SSet), x: T): Z =
        if Gives(s, One, x) and Gives(s, Two, x) then 0 else Loop(s, x) + 1;
        decreasing 0;
    Definition Naturals: Str(N) = Empty_String;
    Theorem Beyond: Loop(Naturals, -1) = 0; -- fails: theorem
end Chosen_Functions;
