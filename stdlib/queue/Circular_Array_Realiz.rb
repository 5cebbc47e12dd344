-- The entries start at cell Front, and wrap from the last cell to the first.
Realization Circular_Array_Realiz for Queue_Template;
    uses Function_Theory;

    Type Queue is represented by Record
            Cells: Array 0..Max_Length - 1 of Entry;
            Front, Count: Integer;
        end;
        convention 0 <= Q.Front < Max_Length and 0 <= Q.Count <= Max_Length;
        correspondence Conc.Q = Iterated_Concatenation(Q.Front, Q.Front + Q.Count - 1,
            Stringify_Mod_Z_Entity(Max_Length, Q.Cells));
    end;

    Procedure Enqueue(alters E: Entry; updates Q: Queue);
        Var Back: Integer;

        -- Subtracting first keeps the sum from passing max_int.
        Back := Q.Front - Max_Length + Q.Count;
        If Back < 0 then
            Back := Back + Max_Length;
        end;
        Q.Cells[Back] :=: E;
        Q.Count := Q.Count + 1;
    end Enqueue;

    Procedure Dequeue(replaces R: Entry; updates Q: Queue);
        R :=: Q.Cells[Q.Front];
        Q.Front := Q.Front + 1;
        If Q.Front = Max_Length then
            Q.Front := 0;
        end;
        Q.Count := Q.Count - 1;
    end Dequeue;

    Procedure Swap_First_Entry(updates E: Entry; updates Q: Queue);
        E :=: Q.Cells[Q.Front];
    end Swap_First_Entry;

    Procedure Length(restores Q: Queue): Integer;
        Length := Q.Count;
    end Length;

    Procedure Rem_Capacity(restores Q: Queue): Integer;
        Rem_Capacity := Max_Length - Q.Count;
    end Rem_Capacity;

    Procedure Clear(clears Q: Queue);
        Q.Count := 0;
    end Clear;
end Circular_Array_Realiz;
