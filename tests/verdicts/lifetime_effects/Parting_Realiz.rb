-- A finalization that only declares a variable still runs, and changes state.
Realization Parting_Realiz for Holder_Template;
    Facility Own_Tokens is Token_Template realized by Flipping_Realiz;

    Type Holder is represented by Integer;
        correspondence Conc.H = H;
        finalization
            Var Parting: Token;
        end;
    end;

    Procedure Is_Steady(): Boolean;
        Var H: Holder;

        Is_Steady := Flag_Is_Up();
        Is_Steady := Is_Steady = Flag_Is_Up(); -- breaks ensures: H := 3; Is_Steady := Is_Steady = Flag_Is_Up();
    end Is_Steady;
end Parting_Realiz;
