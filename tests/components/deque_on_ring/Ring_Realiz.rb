-- One cell is always free, so that two indexes tell a full ring from an empty one.
Realization Ring_Realiz for Deque_Template;
    Type Deque is represented by Record
            Cells: Array 0..Max_Length of Entry;
            Head, Tail: Integer;
        end;
        convention 0 <= D.Head <= Max_Length and 0 <= D.Tail <= Max_Length;
        correspondence Conc.D = (Concatenation i: Z
            where 0 <= i <= (D.Tail - D.Head) mod (Max_Length + 1) - 1,
                <D.Cells((D.Head + i) mod (Max_Length + 1))>);
    end;

    Procedure Add_First(alters E: Entry; updates D: Deque);
        D.Head := (D.Head + Max_Length) mod (Max_Length + 1);
            -- breaks ensures: D.Head := (D.Head + 1) mod (Max_Length + 1);
        D.Cells[D.Head] :=: E;
    end Add_First;

    Procedure Remove_Last(replaces E: Entry; updates D: Deque);
        D.Tail := (D.Tail - 1) mod (Max_Length + 1);
            -- breaks bounds: D.Tail := (D.Tail - 1) rem (Max_Length + 1);
        E :=: D.Cells[D.Tail];
    end Remove_Last;

    Procedure Rotate_Right(updates D: Deque);
        Var E: Entry;

        Remove_Last(E, D);
        Add_First(E, D);
    end Rotate_Right;
end Ring_Realiz;
