Realization Probe_Realiz for Probe of Token_Template;
    Var Spare: Token;
    Procedure Poke(); end Poke;
end Probe_Realiz;
