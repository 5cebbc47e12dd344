Precis Second;
    uses First;
    Definition Two: N = One + One; -- rejects E0202: Definition Two: N = Three - 1;
    Definition Three: N = Two + 1;
end Second;
