-- The idea: a and b have the same common divisors as b and a mod b.
Proofs Arguments for Common_Divisors;
    Theorem Combination:
        For all d, a, b, q, c: Z,
            Goes_Into(d, a) and Goes_Into(d, b) and c = a + q * b implies Goes_Into(d, c);
    Proof
        Choose i, j: Z such that a = d * i and b = d * j;
        Witness i + q * j; -- rejects E0206: By Euclid_Is_Right(1, 1);
    end Combination;

    Proof of Euclid_Is_Right;
        Induction on b;
        Case b = 0 then
            Have a = a * 1 and b = a * 0;
        end;
        Otherwise
            By Induction(b, a mod b);
            By Combination(Euclid(a, b), a mod b, b, a / b, a);
            Have For all d: Z, Goes_Into(d, a) and Goes_Into(d, b) implies d <= Euclid(a, b);
            Proof
                By Combination(d, a, b, -(a / b), a mod b);
            end;
        end;
    end Euclid_Is_Right;
    -- rejects E0204: end Euclid_Is_Right; Proof of Euclid_Is_Right; end;
    -- rejects E0202: end Euclid_Is_Right; Proof of Euclid_Is_Wrong; end;
    -- rejects E0205: end Euclid_Is_Right; Definition One: Z = 1;
end Arguments;
