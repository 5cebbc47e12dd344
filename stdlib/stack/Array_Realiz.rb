-- The entries fill the first cells of an array, from the bottom up.
Realization Array_Realiz for Stack_Template;
    uses Function_Theory;

    Type Stack is represented by Record
            Cells: Array 0..Max_Depth - 1 of Entry;
            Count: Integer;
        end;
        convention 0 <= S.Count <= Max_Depth;
        correspondence Conc.S =
            Reverse(Iterated_Concatenation(0, S.Count - 1, Stringify_Z_Entity(S.Cells)));
    end;

    Procedure Push(alters E: Entry; updates S: Stack);
        S.Cells[S.Count] :=: E;
        S.Count := S.Count + 1;
    end Push;

    Procedure Pop(replaces R: Entry; updates S: Stack);
        S.Count := S.Count - 1;
        R :=: S.Cells[S.Count];
    end Pop;

    Procedure Depth(restores S: Stack): Integer;
        Depth := S.Count;
    end Depth;

    Procedure Rem_Capacity(restores S: Stack): Integer;
        Rem_Capacity := Max_Depth - S.Count;
    end Rem_Capacity;

    Procedure Clear(clears S: Stack);
        S.Count := 0;
    end Clear;
end Array_Realiz;
