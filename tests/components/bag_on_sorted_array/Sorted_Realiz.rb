-- The entries are kept in order, so the greatest is the last.
Realization Sorted_Realiz for Number_Bag_Template;
    Definition Contents(A: Z -> Z, count: Z): Multiset(Z) =
        Multiset_Of(Concatenation i: Z where 1 <= i <= count, <A(i)>);

    Type Bag is represented by Record
            Cells: Array 1..Capacity of Integer;
            Count: Integer;
        end;
        convention 0 <= M.Count <= Capacity and
            (For all i, j: Z, 1 <= i < j <= M.Count implies M.Cells(i) <= M.Cells(j));
        correspondence Conc.M = Contents(M.Cells, M.Count);
    end;

    Procedure Add(evaluates X: Integer; updates M: Bag);
        Var At: Integer;

        M.Count := M.Count + 1;
        At := M.Count;
        M.Cells[At] := X;
        While At > 1 and M.Cells[At] < M.Cells[At - 1] -- breaks convention: While At > 2 and M.Cells[At] < M.Cells[At - 1]
            maintaining 1 <= At <= M.Count and
                (For all i, j: Z, 1 <= i < j <= M.Count and j /= At implies M.Cells(i) <= M.Cells(j)) and
                Contents(M.Cells, M.Count) = Contents(#M.Cells, #M.Count) + Multiset_Of(<X>);
            decreasing At;
        do
            M.Cells[At] :=: M.Cells[At - 1];
            At := At - 1;
        end;
    end Add;

    Procedure Remove_Greatest(replaces X: Integer; updates M: Bag);
        X := M.Cells[M.Count];
        M.Count := M.Count - 1;
    end Remove_Greatest;
end Sorted_Realiz;
