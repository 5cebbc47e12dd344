Realization Bump_Realiz for Bump_Template;
    uses Store;
    Procedure Bump();
        Set_One();
    end Bump;
end Bump_Realiz;
