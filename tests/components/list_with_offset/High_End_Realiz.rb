-- The list lies at the high end of an array, and grows downward.
Realization High_End_Realiz for Roster_Template;
    Type Roster is represented by Record
            Cells: Array 0..Capacity - 1 of Entry;
            First: Integer;
        end;
        convention 0 <= L.First <= Capacity;
        correspondence Conc.L = Concatenation i: Z where L.First <= i <= Capacity - 1, <L.Cells(i)>;
        initialization L.First := Capacity; end;
    end;

    Procedure Prepend(alters E: Entry; updates L: Roster);
        L.First := L.First - 1;
        E :=: L.Cells[L.First];
    end Prepend;

    Procedure Remove_At(updates L: Roster; evaluates Position: Integer; replaces E: Entry);
        Var Hole: Integer;

        Hole := L.First + Position;
        E :=: L.Cells[Hole];
        While Hole > L.First
            maintaining L.First <= Hole <= L.First + Position and
                (For all k: Z, Hole < k <= L.First + Position implies L.Cells(k) = #L.Cells(k - 1)) and
                (For all k: Z, k < Hole or k > L.First + Position implies L.Cells(k) = #L.Cells(k));
            decreasing Hole - L.First;
        do
            L.Cells[Hole] :=: L.Cells[Hole - 1];
            Hole := Hole - 1;
        end;
        L.First := L.First + 1; -- breaks ensures:
    end Remove_At;
end High_End_Realiz;
