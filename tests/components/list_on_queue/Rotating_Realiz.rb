-- The queue holds what remains, and then what precedes.
Realization Rotating_Realiz for Cursor_List_Template;
    Facility Queues is Queue_Template(Entry, Max_Length) realized by Circular_Array_Realiz;

    Type List is represented by Record Ring: Queue; Ahead: Integer; end;
        convention 0 <= L.Ahead <= |L.Ring|;
        correspondence Conc.L.Rem o Conc.L.Prec = L.Ring and |Conc.L.Rem| = L.Ahead;
    end;

    Procedure Add_Before(alters E: Entry; updates L: List);
        Enqueue(E, L.Ring);
    end Add_Before;

    Procedure Advance(updates L: List);
        Var E: Entry;

        Dequeue(E, L.Ring);
        Enqueue(E, L.Ring);
        L.Ahead := L.Ahead - 1; -- breaks ensures:
    end Advance;

    Procedure Reset(updates L: List);
        Var E: Entry;

        While L.Ahead > 0
            maintaining 0 <= L.Ahead <= #L.Ahead and L.Ring =
                Prt_Btwn(#L.Ahead - L.Ahead, |#L.Ring|, #L.Ring) o Prt_Btwn(0, #L.Ahead - L.Ahead, #L.Ring);
            decreasing L.Ahead;
        do
            Dequeue(E, L.Ring);
            Enqueue(E, L.Ring);
            L.Ahead := L.Ahead - 1;
        end;
        L.Ahead := Length(L.Ring); -- breaks ensures:
    end Reset;
end Rotating_Realiz;
