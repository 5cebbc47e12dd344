Precis Numerals;
    Definition 2: N = 1 + 1;

    Theorem Unchanged: 2 + 2 = 4; -- breaks theorem: Theorem Unchanged: 2 = 3;
end Numerals;
