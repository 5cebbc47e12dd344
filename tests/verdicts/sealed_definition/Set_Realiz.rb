-- Inside its realization, a `Number` need not meet the convention. To a facility, it does.
Realization Set_Realiz for Number_Template;
    Type Number is represented by Integer; convention n >= 0; correspondence Conc.n = n; end;
    Facility P is Probe_Template(Integer) realized by Probe_Realiz;

    Theorem Member: For all T: SSet, For all s: Powerset(T), For all x: T,
        P::Has_All(s) implies x is_in s;
    Theorem All: P::Has_All({y: Number | y >= 0}); -- fails: theorem
    Theorem First: For all x: Number, For all s: Str(Number), P::Top(<x> o s) = x;
end Set_Realiz;
