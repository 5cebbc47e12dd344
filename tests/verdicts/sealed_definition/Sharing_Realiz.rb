-- What a facility says of its own choice of a `Number`, it does not say of the realization's.
Realization Sharing_Realiz for Number_Template;
    Type Number is represented by Integer; convention n >= 0; correspondence Conc.n = n; end;
    Facility Plain is Probe_Template(Integer) realized by Probe_Realiz;
    Facility Given is Probe_Template(Number) realized by Probe_Realiz;

    Theorem By_Plain: For all s: Str(Number), s = Empty_String implies DeString(s) >= 0;
    Proof By Plain::Is_Of_Type(s); end By_Plain; -- fails: theorem
    Theorem By_Given: For all s: Str(Number), s = Empty_String implies DeString(s) >= 0;
    Proof By Given::Is_Of_Type(s); end By_Given; -- fails: theorem
    Theorem In_Range: For all s: Str(Number), s = Empty_String implies DeString(s) <= max_int;
    Proof By Plain::Is_Of_Type(s); end In_Range;
end Sharing_Realiz;
