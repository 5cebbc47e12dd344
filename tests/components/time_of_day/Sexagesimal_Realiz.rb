Realization Sexagesimal_Realiz for Time_Template;
    Type Time is represented by Record H, M, S: Integer; end;
        convention 0 <= T.H < 24 and 0 <= T.M < 60 and 0 <= T.S < 60;
        correspondence Conc.T = 3600 * T.H + 60 * T.M + T.S;
    end;

    Procedure Advance(updates T: Time; evaluates Seconds: Integer);
        T.S := T.S + Seconds;
        T.M := T.M + T.S / 60;
        T.H := (T.H + T.M / 60) mod 24; -- breaks ensures: T.H := (T.H + T.M / 60) mod 12;
        T.M := T.M mod 60;
        T.S := T.S mod 60;
    end Advance;

    Procedure Is_Before(restores T, U: Time): Boolean;
        Is_Before := T.H < U.H or (T.H = U.H and (T.M < U.M or (T.M = U.M and T.S < U.S)));
            -- breaks ensures: Is_Before := T.H < U.H or T.M < U.M or T.S < U.S;
    end Is_Before;

    Procedure Hour(restores T: Time): Integer;
        Hour := T.H;
    end Hour;
end Sexagesimal_Realiz;
