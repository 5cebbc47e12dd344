Realization Both_Ends_Realiz for Double_Stack_Template;
    Type Row = Array 1..Capacity of Entry;

    Shared Variables
        Var Cells: Row;
        Var Low, High: Integer;
        convention 0 <= Low and 0 <= High and Low + High <= Capacity;
        correspondence Conc.Undo = Reverse(Iterated_Concatenation(1, Low, Stringify_Z_Entity(Cells))) and
            Conc.Redo = Iterated_Concatenation(Capacity - High + 1, Capacity, Stringify_Z_Entity(Cells));
    end;

    Procedure Perform(alters E: Entry);
        High := 0; -- breaks convention:
        Low := Low + 1;
        Cells[Low] :=: E;
    end Perform;

    Procedure Step_Back();
        Cells[Low] :=: Cells[Capacity - High]; -- breaks ensures:
        Low := Low - 1;
        High := High + 1;
    end Step_Back;
end Both_Ends_Realiz;
