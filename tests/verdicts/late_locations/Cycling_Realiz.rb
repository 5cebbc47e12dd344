Realization Cycling_Realiz for Cycling of Location_Linking_Template_1;
    Procedure Cycle();
        Var P: Position;

        Take_New_Location(P);
        Abandon_Location(P);
    end Cycle;
end Cycling_Realiz;
