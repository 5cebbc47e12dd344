-- An unknown function that gives functions is a value of its type.
Precis Curried;
    Definition Row(n: Z): N -> N;
    Definition Rows: Z -> (N -> N) = Row; -- breaks definition: Definition Rows: Z -> (N -> (1..9)) = Row;
    Theorem Is_Natural: For all n: N, Row(0)(n) >= 0;
    -- breaks theorem: Theorem Is_Natural: For all n: Z, Row(0)(n) >= 0;
end Curried;
