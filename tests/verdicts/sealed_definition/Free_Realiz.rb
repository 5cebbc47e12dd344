-- With no convention, the facility and the realization mean the same values.
Realization Free_Realiz for Number_Template;
    Type Number is represented by Integer; correspondence Conc.n = n; end;
    -- breaks theorem: Type Number is represented by Integer; convention n >= 0; correspondence Conc.n = n; end;
    Facility P is Probe_Template(Number) realized by Probe_Realiz;

    Theorem All: P::Has_All({y: Number | true});
end Free_Realiz;
