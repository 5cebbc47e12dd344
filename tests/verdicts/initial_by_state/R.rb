-- Whether 1 is an initial `A` depends on `M`, which neither clause names.
Realization R for C;
    Var M: Integer;
    Type A is represented by Integer;
        convention a = 0 or M = 1;
        correspondence Conc.a = 0;
    end;

    Type W is represented by Integer;
        convention A.Is_Initial(1) implies w = 1; -- error: E0404
        correspondence Conc.w = 0;
        initialization If M = 1 then w := 1; end; end;
    end;
    Definition D: B = A.Is_Initial(1); -- error: E0404
    Procedure Go(); M := 1; end Go;
    Procedure Five(restores w: W): Integer;
        Five := 5;
        If M = 1 and w /= 1 then Five := 0; end;
    end Five;
end R;
