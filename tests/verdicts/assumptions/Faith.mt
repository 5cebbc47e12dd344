Precis Faith;
    Definition Luck: Z;
    Axiom Lucky: Luck = 7; -- assumed: assumption
end Faith;
