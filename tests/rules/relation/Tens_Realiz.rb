-- For every incoming abstract value, some outgoing one must meet the contract.
Realization Tens_Realiz for Estimate_Template;
    Type Estimate is represented by Record Tens: Integer; end;
        correspondence 10 * E.Tens <= Conc.E < 10 * E.Tens + 10;
    end;

    Procedure Raise(updates E: Estimate);
        E.Tens := E.Tens + 1;
    end Raise;

    Procedure Is_Large(restores E: Estimate): Boolean;
        Is_Large := E.Tens >= 5;
    end Is_Large;
end Tens_Realiz;
