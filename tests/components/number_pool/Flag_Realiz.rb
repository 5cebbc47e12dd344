Realization Flag_Realiz for Number_Pool_Template;
    Type Flags = Array 1..Limit of Boolean;

    Shared Variables
        Var Is_Free: Flags;
        correspondence For all k: Z, (k is_in Conc.Taken) = (1 <= k <= Limit and not Is_Free(k));
    end;

    Procedure Acquire(replaces Number: Integer);
        Number := 1;
        While not Is_Free[Number]
            maintaining 1 <= Number <= Limit and (For all k: Z, 1 <= k < Number implies not Is_Free(k));
            decreasing Limit - Number;
        do
            Number := Number + 1;
        end;
        Is_Free[Number] := False(); -- breaks ensures:
    end Acquire;

    Procedure Release(evaluates Number: Integer);
        Is_Free[Number] := True(); -- breaks ensures: Is_Free[1] := True();
    end Release;

    Procedure Is_Taken(evaluates Number: Integer): Boolean;
        Is_Taken := 1 <= Number and Number <= Limit and not Is_Free[Number];
    end Is_Taken;
end Flag_Realiz;
