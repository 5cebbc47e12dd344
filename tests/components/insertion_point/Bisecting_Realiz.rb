Realization Bisecting_Realiz(
        Operation In_Order(restores E, F: Entry): Boolean;
            ensures In_Order = LEQV(E, F);
    ) for Locating_Capability of Static_Array_Template;

    Procedure Place_For(restores Key: Entry; restores A: Static_Array): Integer;
        Var Low, High, Middle: Integer;

        Low := Lower_Bound;
        High := Upper_Bound + 1;
        While Low < High
            maintaining Lower_Bound <= Low <= High <= Upper_Bound + 1 and
                (For all k: Z, Lower_Bound <= k < Low implies not LEQV(Key, A(k))) and
                (For all k: Z, High <= k <= Upper_Bound implies LEQV(Key, A(k)));
            decreasing High - Low;
        do
            Middle := Low + (High - Low) / 2; -- breaks overflow: Middle := (Low + High) / 2;
            If In_Order(Key, A[Middle]) then
                High := Middle;
            else
                Low := Middle + 1; -- breaks decreasing: Low := Middle;
            end;
        end;
        Place_For := Low;
    end Place_For;
end Bisecting_Realiz;
