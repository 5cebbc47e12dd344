-- The correspondence gives the set member by member.
Realization Flags_Realiz for Digits_Template;
    Type Digits is represented by Record Is_Out: Array 0..9 of Boolean; end;
        correspondence For all k: N, (k is_in Conc.D) = (k <= 9 and not D.Is_Out(k));
            -- stops R0116: correspondence For all k: N, (k is_in Conc.D) = (k <= 9 and D.Is_Out(k));
    end;

    Procedure Add(evaluates I: Integer; updates D: Digits);
        D.Is_Out[I] := False(); -- stops R0102: D.Is_Out[9 - I] := False();
    end Add;
end Flags_Realiz;
