Realization Lending_Realiz for Idling_Capability of Token_Template; -- fails: restores
    Facility Purses is Stack_Template(Token, 3) realized by Array_Realiz;

    Procedure Idle();
    end Idle;
end Lending_Realiz;
