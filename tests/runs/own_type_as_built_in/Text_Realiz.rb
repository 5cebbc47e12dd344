Realization Text_Realiz for Label_Template;
    Type Label is represented by Char_Str;
        correspondence Conc.L = 0;
        initialization L := "made"; end;
        finalization Write_Line("finalized"); end;
    end;

    Procedure Show(updates L: Label);
        Write_Line(L);
        Write_Line(Length(L));
    end Show;
end Text_Realiz;
