Precis Integer_Theory; -- note: N0001
    Axiom Everything: 0 = 1;
end Integer_Theory;
