Precis First;
    uses Integer_Theory; -- rejects E0206: uses Second;
    Definition One: N = 1;
end First;
