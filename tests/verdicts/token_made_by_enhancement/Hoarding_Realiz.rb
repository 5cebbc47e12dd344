-- A client takes `Made` to be false once the whole facility is set up.
Realization Hoarding_Realiz for Idling_Capability of Token_Template; -- fails: restores
    Var Spare: Token;

    Procedure Idle();
    end Idle;
end Hoarding_Realiz;
