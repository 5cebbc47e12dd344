-- What a facility chooses need not meet the convention, whose meaning moves with `Floor`.
Realization Moving_Realiz for Number_Template;
    Shared Variables Var Floor: Integer; end;
    Type Number is represented by Integer;
        convention n = Floor;
        correspondence Conc.n = 0;
        initialization n := Floor; end;
    end;
    Facility P is Probe_Template(Integer) realized by Probe_Realiz;

    Operation Tie();
        ensures For all s: Str(Number), s = Empty_String implies P::Top(s) = Floor;
    Procedure
    end Tie; -- fails: ensures
end Moving_Realiz;
