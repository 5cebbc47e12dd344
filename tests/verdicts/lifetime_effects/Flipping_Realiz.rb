Realization Flipping_Realiz for Token_Template;
    Shared Variables
        Var Is_Up: Boolean;
        Var Latest: Integer;
        correspondence Conc.Flag = Is_Up and Conc.Last = Latest;
    end;

    Type Token is represented by Integer;
        correspondence Conc.T = T;
        initialization Is_Up := not Is_Up; end;
    end;

    Type Note is represented by Integer;
        correspondence Conc.X = X;
        finalization Latest := X; end;
    end;

    Procedure Flag_Is_Up(): Boolean;
        Flag_Is_Up := Is_Up;
    end Flag_Is_Up;

    Procedure Set(updates X: Note; evaluates I: Integer);
        X :=: I;
    end Set;
end Flipping_Realiz;
