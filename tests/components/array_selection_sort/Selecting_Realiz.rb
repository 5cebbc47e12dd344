Realization Selecting_Realiz(
        Operation In_Order(restores E, F: Entry): Boolean;
            ensures In_Order = LEQV(E, F);
    ) for Array_Sorting_Capability of Static_Array_Template;

    Operation Index_Of_Least(restores A: Static_Array; evaluates From: Integer): Integer;
        requires Lower_Bound <= From <= Upper_Bound;
        ensures From <= Index_Of_Least <= Upper_Bound and
            (For all k: Z, From <= k <= Upper_Bound implies LEQV(A(Index_Of_Least), A(k)));
    Procedure
        Var Seen: Integer;

        Index_Of_Least := From;
        Seen := From;
        While Seen < Upper_Bound
            maintaining From <= Index_Of_Least <= Seen <= Upper_Bound and
                (For all k: Z, From <= k <= Seen implies LEQV(A(Index_Of_Least), A(k)));
            decreasing Upper_Bound - Seen;
        do
            Seen := Seen + 1;
            If not In_Order(A[Index_Of_Least], A[Seen]) then
                -- breaks invariant: If In_Order(A[Index_Of_Least], A[Seen]) then
                Index_Of_Least := Seen;
            end;
        end;
    end Index_Of_Least;

    Procedure Sort(updates A: Static_Array);
        Var Next: Integer;

        Next := Lower_Bound;
        While Next < Upper_Bound
            maintaining Lower_Bound <= Next <= Upper_Bound and
                (For all i, j: Z, Lower_Bound <= i < Next and i < j <= Upper_Bound implies
                    LEQV(A(i), A(j))) and
                (For all x: Entry, Occ_Ct_In_Range(A, x, Lower_Bound, Upper_Bound) =
                    Occ_Ct_In_Range(#A, x, Lower_Bound, Upper_Bound));
            decreasing Upper_Bound - Next;
        do
            Swap_Two_Entries(A, Next, Index_Of_Least(A, Next));
                -- breaks invariant: Swap_Two_Entries(A, Next, Index_Of_Least(A, Next + 1));
            Next := Next + 1;
        end;
    end Sort;
end Selecting_Realiz;
