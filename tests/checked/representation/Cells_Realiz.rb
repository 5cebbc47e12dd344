Realization Cells_Realiz for List_Template;
    uses Function_Theory;

    Type List is represented by Record
            Cells: Array 1..Most of Entry;
            Next: Integer;
        end;
        convention 1 <= L.Next <= Most + 1;
        correspondence Conc.L = Iterated_Concatenation(1, L.Next - 1, Stringify_Z_Entity(L.Cells));
        initialization
            L.Next := 1;
                -- stops R0113:
                -- stops R0116: L.Next := 2;
        end;
        finalization
            L.Next := 0;
        end;
    end;

    Procedure Add(clears E: Entry; updates L: List);
        Var Blank: Entry;

        E :=: Blank; -- stops R0102:
        L.Cells[L.Next] :=: Blank;
        L.Next := L.Next + 1;
            -- stops R0113: L.Next := L.Next - 1;
            -- stops R0102:
    end Add;

    Procedure Remove_Last(replaces E: Entry; updates L: List);
        L.Next := L.Next - 1; -- stops R0113: L.Next := 0; L.Next := Size(L);
        L.Cells[L.Next] :=: E; -- stops R0102: L.Cells[1] :=: E;
    end Remove_Last;

    Procedure Size(restores L: List): Integer;
        Size := L.Next - 1;
        If L.Next <= Most then
            L.Cells[L.Next] :=: L.Cells[Most]; -- stops R0103: L.Cells[1] :=: L.Cells[2];
        end;
    end Size;

    Procedure Clear(clears L: List);
        Var Empty: List;

        L :=: Empty;
            -- stops R0104:
            -- stops R0113: L :=: Empty; Empty.Next := 0;
    end Clear;
end Cells_Realiz;
