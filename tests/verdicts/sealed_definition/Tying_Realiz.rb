-- A theorem about every type may not tie the facility's choice to the realization's.
Realization Tying_Realiz for Number_Template;
    Type Number is represented by Integer; convention n >= 0; correspondence Conc.n = n; end;
    Facility P is Probe_Template(Number) realized by Probe_Realiz;

    Theorem Same: For all T: SSet, For all s: Str(T), P::Top(s) = Element_At(0, s);
    Theorem Tied: For all s: Str(Number), s = Empty_String implies Element_At(0, s) >= 0;
    Proof
        By Same(s);
        By P::Top_Is_Of_Type(s);
    end Tied; -- fails: theorem
end Tying_Realiz;
