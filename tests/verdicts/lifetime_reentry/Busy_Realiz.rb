Realization Busy_Realiz for Worker_Template;
    Shared Variables
        Var Pending: Integer;
        convention Pending = 0;
    end;

    Operation Make_Entry();
    Procedure
        Var E: Entry;
    end Make_Entry;

    Procedure Work();
        Pending := 7;
        Make_Entry();
        Pending := 0;
    end Work;

    Procedure Load(): Integer;
        Load := Pending;
    end Load;
end Busy_Realiz;
