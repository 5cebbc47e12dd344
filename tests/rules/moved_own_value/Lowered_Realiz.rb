-- A move leaves a value that meets the convention, so that it can be finalized.
Realization Lowered_Realiz for Flag_Template;
    Type Flag is represented by Record Height: Integer; end;
        convention F.Height = 0;
        correspondence Conc.F = false;
        finalization Write_Line(F.Height); end;
    end;

    Operation Drop(evaluates F: Flag);
        requires F.Height = 0; -- breaks convention:
    Procedure
    end Drop;

    Operation Hand_In();
    Procedure
        Var F: Flag;

        Drop(F);
    end Hand_In;
end Lowered_Realiz;
