-- As in `Choice_Realiz`, with the functions inside an inductive type.
Realization Wrapping_Realiz for Number_Template;
    uses Choice_Theory;
    Type Number is represented by Integer; convention n >= 0; correspondence Conc.n = n; end;
    Facility P is Probe_Template(Number) realized by Probe_Realiz;
    Definition One: 1..1 = 1;
    Definition Two: 2..2 = 2;

    Theorem Is_Open: For all U: SSet, For all u: U,
        There exists y: Wrapped(Number, U) such that y = DeString(P::None(u));
    Proof By Is_Chosen(P::None(u)); end Is_Open;

    Theorem Absurd: 1 = 2;
    Proof
        By P::Is_Wrapped(One);
        By P::Is_Wrapped(Two);
        By Is_Open(One);
        By Is_Open(Two);
        Have DeString(P::None(One)).Inner(-1) = 1;
        Have DeString(P::None(Two)).Inner(-1) = 2;
    end Absurd; -- fails: theorem
end Wrapping_Realiz;
