Realization Stored_Realiz for Label_Template;
    Facility Lists is Dynamic_Array_Template(Integer) realized by Std_Dynamic_Array_Realiz;
    Type Label is represented by Integer;
        correspondence Conc.L = 0;
        initialization L := 7; Write_Line("made"); end;
        finalization Write_Line("finalized"); end;
    end;

    Procedure Show(updates L: Label);
        Var A: Dynamic_Array;

        Append(L, A);
        Remove_Last(L, A);
        Write_Line(L);
    end Show;
end Stored_Realiz;
