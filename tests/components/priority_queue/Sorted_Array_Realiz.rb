-- The entries descend, so the least is the last.
Realization Sorted_Array_Realiz(
        Operation In_Order(restores E, F: Entry): Boolean;
            ensures In_Order = LEQV(E, F);
    ) for Prioritizer_Template;

    Definition Bag(A: Z -> Entry, n: Z): Multiset(Entry) =
        Multiset_Of(Iterated_Concatenation(1, n, Stringify_Z_Entity(A)));

    Type Prioritizer is represented by Record
            Cells: Array 1..Max_Size of Entry;
            Count: Integer;
        end;
        convention 0 <= P.Count <= Max_Size and
            (For all i, j: Z, 1 <= i < j <= P.Count implies LEQV(P.Cells(j), P.Cells(i)));
        correspondence Conc.P = Bag(P.Cells, P.Count);
    end;

    Procedure Add(alters E: Entry; updates P: Prioritizer);
        Var Place: Integer;

        P.Count := P.Count + 1;
        Place := P.Count;
        P.Cells[Place] :=: E;
        While Place > 1 and not In_Order(P.Cells[Place], P.Cells[Place - 1])
            -- breaks convention: While Place > 2 and not In_Order(P.Cells[Place], P.Cells[Place - 1])
            maintaining 1 <= Place <= P.Count and
                Bag(P.Cells, P.Count) = Bag(#P.Cells, #P.Count) + Multiset_Of(<#E>) and
                (For all i, j: Z, 1 <= i < j <= P.Count and j /= Place implies LEQV(P.Cells(j), P.Cells(i)));
            decreasing Place;
        do
            P.Cells[Place] :=: P.Cells[Place - 1];
            Place := Place - 1;
        end;
    end Add;

    Procedure Remove_Least(replaces E: Entry; updates P: Prioritizer);
        E :=: P.Cells[P.Count]; -- breaks ensures: E :=: P.Cells[1];
        P.Count := P.Count - 1;
    end Remove_Least;
end Sorted_Array_Realiz;
