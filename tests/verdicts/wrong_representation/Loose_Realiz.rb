Realization Loose_Realiz for Percent_Template;
    Type Percent is represented by Record Rest: Integer; end; -- refuted: constraint
        -- refuted: initialization
        convention 0 <= P.Rest;
        correspondence Conc.P = 100 - P.Rest;
    end;

    Procedure Fill(updates P: Percent);
        P.Rest := P.Rest - 1;
    end Fill; -- refuted: convention
end Loose_Realiz;
