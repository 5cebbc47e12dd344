-- The entries creep up the array, and are moved back down when they reach its end.
Realization Creeping_Realiz for Line_Template;
    Type Line is represented by Record
            Cells: Array 0..Max_Length - 1 of Entry;
            Head, Tail: Integer;
        end;
        convention 0 <= L.Head <= L.Tail <= Max_Length;
        correspondence Conc.L = (Concatenation i: Z where L.Head <= i < L.Tail, <L.Cells(i)>);
    end;

    Procedure Join(alters E: Entry; updates L: Line);
        Var Moved: Integer;

        If L.Tail = Max_Length then
            While Moved < L.Tail - L.Head
                maintaining 0 <= Moved <= L.Tail - L.Head and
                    (For all k: Z, 0 <= k < Moved implies L.Cells(k) = #L.Cells(L.Head + k)) and
                    (For all k: Z, L.Head + Moved <= k < L.Tail implies L.Cells(k) = #L.Cells(k));
                decreasing L.Tail - Moved;
            do
                L.Cells[Moved] :=: L.Cells[L.Head + Moved];
                Moved := Moved + 1;
            end;
            L.Head := 0; -- breaks ensures: L.Head := 1;
            L.Tail := Moved;
        end;
        L.Cells[L.Tail] :=: E;
        L.Tail := L.Tail + 1;
    end Join;

    Procedure Serve(replaces E: Entry; updates L: Line);
        E :=: L.Cells[L.Head]; -- breaks ensures: E :=: L.Cells[0];
        L.Head := L.Head + 1;
    end Serve;
end Creeping_Realiz;
