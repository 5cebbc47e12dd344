Realization Parity_Realiz for Switch_Template;
    Var Parity: Integer;
    convention 0 <= Parity <= 1;
    correspondence Conc.Is_On = (Parity = 1);
        -- breaks initialization: correspondence Conc.Is_On = (Parity = 0);

    Procedure Toggle();
        Parity := 1 - Parity; -- breaks ensures: Parity := 1;
    end Toggle;

    Procedure Reading(): Boolean;
        Reading := Parity = 1;
    end Reading;
end Parity_Realiz;
