Precis Mathematical_Types;
    Theorem Integers_Are_Unbounded: There exists i: Z such that i > max_int;
    Theorem Naturals: For all n: N, 0 <= n; -- breaks theorem: Theorem Naturals: For all n: Z, 0 <= n;
    Theorem Subtraction: For all m, n: N, m - n + n = m;
        -- breaks theorem: Theorem Subtraction: For all m, n: N, 0 <= m - n;
    Theorem Finite: For all S: Set(Z), Is_Finite(S);
        -- breaks theorem: Theorem Finite: For all S: Powerset(Z), Is_Finite(S);
    Theorem Growth: For all S: Set(Z), 1 is_not_in S implies ||S union {1}|| = ||S|| + 1;
        -- breaks theorem: Theorem Growth: For all S: Powerset(Z), 1 is_not_in S implies ||S union {1}|| = ||S|| + 1;

    Theorem Clipped: Prt_Btwn(-1, 2, <5> o <6> o <7>) = <5> o <6> and Prt_Btwn(1, 9, <5> o <6>) = <6>;
    Theorem From_Zero: Element_At(1, <5> o <6>) = 6 and Substring(<5> o <6> o <7>, 1, 1) = <6>;
        -- breaks theorem: Theorem From_Zero: Element_At(1, <5> o <6>) = 5;
        -- rejects E0301: Theorem From_Zero: <5> o 6 = <5>;

    Theorem Unspecified: For all i, j: Z, i = j implies i / 0 = j / 0;
        -- breaks theorem: Theorem Unspecified: 1 / 0 = 0;
        -- breaks theorem: Theorem Unspecified: 1 mod 0 = 1;
        -- breaks theorem: Theorem Unspecified: DeString(<1> o <2>) = 1;
        -- rejects E0101: Theorem Unspecified: true and true or false;
        -- rejects E0205: Theorem Unspecified: For all i: Z, #i = i;
end Mathematical_Types;
