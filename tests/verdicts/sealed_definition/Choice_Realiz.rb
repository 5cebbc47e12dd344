-- The facility's functions are on fewer values than the realization's, so each chooses its own.
Realization Choice_Realiz for Number_Template;
    uses Choice_Theory;
    Type Number is represented by Integer; convention n >= 0; correspondence Conc.n = n; end;
    Facility P is Probe_Template(Number) realized by Probe_Realiz;

    Theorem Absurd: 1 = 2;
    Proof
        By P::Is_One();
        By P::Is_Two();
        By Is_Chosen(P::Ones);
        By Is_Chosen(P::Twos);
        Have DeString(P::Ones)(-1) = 1;
        Have DeString(P::Twos)(-1) = 2;
    end Absurd; -- fails: theorem
end Choice_Realiz;
