Realization Shifting_Realiz for Sequence_Template;
    Type Sequence is represented by Record
            Cells: Array 0..Max_Length - 1 of Entry;
            Count: Integer;
        end;
        convention 0 <= S.Count <= Max_Length;
        correspondence Conc.S = (Concatenation i: Z where 0 <= i <= S.Count - 1, <S.Cells(i)>);
    end;

    Procedure Insert(evaluates Place: Integer; alters E: Entry; updates S: Sequence);
        Var Gap: Integer;

        Gap := S.Count;
        While Gap > Place
            maintaining Place <= Gap <= S.Count and
                (For all k: Z, 0 <= k < Gap implies S.Cells(k) = #S.Cells(k)) and
                (For all k: Z, Gap < k <= S.Count implies S.Cells(k) = #S.Cells(k - 1));
            decreasing Gap;
        do
            S.Cells[Gap] :=: S.Cells[Gap - 1];
            Gap := Gap - 1;
        end;
        S.Cells[Place] :=: E; -- breaks ensures: S.Cells[S.Count] :=: E;
        S.Count := S.Count + 1;
    end Insert;

    Procedure Remove(evaluates Place: Integer; replaces E: Entry; updates S: Sequence);
        Var Gap: Integer;

        E :=: S.Cells[Place];
        S.Count := S.Count - 1;
        Gap := Place;
        While Gap < S.Count -- breaks ensures: While Gap < S.Count - 1
            maintaining Place <= Gap <= S.Count and
                (For all k: Z, (0 <= k < Place or Gap < k <= S.Count) implies S.Cells(k) = #S.Cells(k)) and
                (For all k: Z, Place <= k < Gap implies S.Cells(k) = #S.Cells(k + 1));
            decreasing S.Count - Gap;
        do
            S.Cells[Gap] :=: S.Cells[Gap + 1];
            Gap := Gap + 1;
        end;
    end Remove;
end Shifting_Realiz;
