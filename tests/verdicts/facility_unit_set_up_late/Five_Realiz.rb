Realization Five_Realiz for Five_Template;
    Shared Variables
        Var K: Integer;
        convention K = 5;
        initialization K := 5; end;
    end;
    Procedure Five(): Integer;
        Five := K;
    end Five;
end Five_Realiz;
