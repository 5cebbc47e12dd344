-- There is a `Box` only if some `Thing` meets the convention.
Realization Thing_Realiz for Thing_Template;
    Definition G(n: Z): Z;
    Type Thing is represented by Integer; -- refuted: convention
        convention G(t) > t and G(t) < t;
        correspondence Conc.t = t;
    end;
    Facility Boxes is Box_Template(Thing) realized by Box_Realiz;

    Theorem Some: For all U: SSet, For all s: Str(U), There exists x: U, |s o <x>| > 0;
    Theorem Absurd: For all n: Z, G(n) > n and G(n) < n;
    Proof
        Choose s: Str(Boxes::Box) such that s = Empty_String;
        By Some(s); -- fails: step
    end Absurd;
end Thing_Realiz;
