Realization Index_Realiz for Label_Template;
    Type Label is represented by Integer;
        convention L = 1;
        correspondence Conc.L = 0;
        initialization L := 1; end;
        finalization Write_Line("finalized"); end;
    end;

    Procedure Show(updates L: Label);
        Var A: Array 1..2 of Integer;

        A[L] := 5;
        Write_Line(A[1]);
    end Show;
end Index_Realiz;
