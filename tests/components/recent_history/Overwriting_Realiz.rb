Realization Overwriting_Realiz for History_Template;
    Type History is represented by Record
            Cells: Array 0..Span - 1 of Entry;
            Next, Count: Integer;
        end;
        convention 0 <= H.Next < Span and 0 <= H.Count <= Span;
        correspondence Conc.H = Reverse(Iterated_Concatenation(H.Next - H.Count, H.Next - 1,
            Stringify_Mod_Z_Entity(Span, H.Cells)));
    end;

    Procedure Note(alters E: Entry; updates H: History);
        H.Cells[H.Next] :=: E;
        H.Next := (H.Next + 1) mod Span;
        If H.Count < Span then -- breaks ensures: If H.Count < Span - 1 then
            H.Count := H.Count + 1;
        end;
    end Note;

    Procedure Exchange(evaluates Age: Integer; updates E: Entry; updates H: History);
        E :=: H.Cells[(H.Next - 1 - Age) mod Span]; -- breaks ensures: E :=: H.Cells[Age];
    end Exchange;
end Overwriting_Realiz;
