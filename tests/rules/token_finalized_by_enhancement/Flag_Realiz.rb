Realization Flag_Realiz for Token_Template;
    Shared Variables
        Var Flag: Boolean;
        correspondence Conc.Made = Flag;
        initialization Flag := false; end;
    end;
    Type Token is represented by Integer;
        correspondence Conc.t = t;
        finalization Flag := true; end;
    end;
    Procedure Was_Made(): Boolean;
        Was_Made := Flag;
    end Was_Made;
end Flag_Realiz;
