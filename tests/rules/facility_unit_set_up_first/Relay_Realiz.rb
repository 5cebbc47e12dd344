Realization Relay_Realiz for Five_Template;
    uses Store;
    Procedure Five(): Integer;
        Five := Fives.Five();
    end Five;
end Relay_Realiz;
