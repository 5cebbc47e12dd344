Realization Partial_Realiz for Percent_Template;
    Type Percent is represented by Record Halves: Integer; end; -- refuted: correspondence
        convention 0 <= P.Halves <= 200;
        correspondence 2 * Conc.P = P.Halves;
    end;

    Procedure Fill(updates P: Percent);
        P.Halves := 200;
    end Fill;
end Partial_Realiz;
