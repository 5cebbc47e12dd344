-- Generic code may not see the state that making one of its entries changes.
Realization Plain_Realiz for Holder_Template;
    uses Integer_Theory; -- rejects E0404: uses Public_Tokens;

    Type Holder is represented by Integer;
        correspondence Conc.H = H;
    end;

    Procedure Is_Steady(): Boolean;
    end Is_Steady;
end Plain_Realiz;
