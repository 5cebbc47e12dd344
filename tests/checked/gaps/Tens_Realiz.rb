Realization Tens_Realiz for Estimate_Template;
    Type Estimate is represented by Record Tens: Integer; end;
        convention 0 <= E.Tens;
        correspondence 10 * E.Tens <= Conc.E < 10 * E.Tens + 10;
    end;

    Procedure Lower(updates E: Estimate);
        E.Tens := 0; -- stops R0113: E.Tens := -1;
    end Lower;
end Tens_Realiz;
