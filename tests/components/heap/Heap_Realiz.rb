Realization Heap_Realiz for Minimum_Template;
    Definition Bag(A: Z -> Z, n: Z): Multiset(Z) =
        Multiset_Of(Iterated_Concatenation(1, n, Stringify_Z_Entity(A)));

    Type Pool is represented by Record
            Cells: Array 1..Max_Size of Integer;
            Count: Integer;
        end;
        convention 0 <= P.Count <= Max_Size and
            (For all k: Z, 2 <= k <= P.Count implies P.Cells(k / 2) <= P.Cells(k));
        correspondence Conc.P = Bag(P.Cells, P.Count);
    end;

    Procedure Add(evaluates X: Integer; updates P: Pool);
        Var Place: Integer;

        P.Count := P.Count + 1;
        Place := P.Count;
        P.Cells[Place] := X;
        While Place > 1 and X < P.Cells[Place / 2]
            maintaining 1 <= Place <= P.Count and P.Cells(Place) = X and
                Bag(P.Cells, P.Count) = Bag(#P.Cells, #P.Count) + Multiset_Of(<X>) and
                (For all k: Z, 2 <= k <= P.Count and k /= Place implies P.Cells(k / 2) <= P.Cells(k)) and
                (For all k: Z, 4 <= k <= P.Count and k / 2 = Place implies P.Cells(k / 4) <= P.Cells(k));
            decreasing Place;
        do
            P.Cells[Place] :=: P.Cells[Place / 2]; -- breaks invariant: P.Cells[Place / 2] := X;
            Place := Place / 2;
        end;
    end Add;

    Procedure Least(restores P: Pool): Integer;
        Least := P.Cells[1]; -- breaks ensures: Least := P.Cells[P.Count];
    end Least;
end Heap_Realiz;
