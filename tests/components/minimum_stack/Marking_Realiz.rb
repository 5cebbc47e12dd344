-- Beside each entry stands the place of the least one at or below it.
Realization Marking_Realiz for Minimum_Stack_Template;
    Type Pile is represented by Record
            Cells, Lowest: Array 1..Max_Depth of Integer;
            Top: Integer;
        end;
        convention 0 <= P.Top <= Max_Depth and
            (For all k: Z, 1 <= k <= P.Top implies 1 <= P.Lowest(k) <= k and
                (For all j: Z, 1 <= j <= k implies P.Cells(P.Lowest(k)) <= P.Cells(j)));
        correspondence Conc.P = Reverse(Iterated_Concatenation(1, P.Top, Stringify_Z_Entity(P.Cells)));
    end;

    Procedure Put(evaluates X: Integer; updates P: Pile);
        P.Top := P.Top + 1;
        P.Cells[P.Top] := X;
        P.Lowest[P.Top] := P.Top;
        If P.Top > 1 and P.Cells[P.Lowest[P.Top - 1]] < X then
            -- breaks convention: If P.Top > 1 and P.Cells[P.Top - 1] < X then
            P.Lowest[P.Top] := P.Lowest[P.Top - 1];
        end;
    end Put;

    Procedure Drop(updates P: Pile);
        P.Top := P.Top - 1;
    end Drop;

    Procedure Least(restores P: Pile): Integer;
        Least := P.Cells[P.Lowest[P.Top]]; -- breaks ensures: Least := P.Cells[P.Lowest[1]];
    end Least;
end Marking_Realiz;
