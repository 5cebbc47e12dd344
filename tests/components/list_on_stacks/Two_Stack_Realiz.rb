-- The tops of two stacks meet at the cursor.
Realization Two_Stack_Realiz for List_Template;
    Facility Stacks is Stack_Template(Entry, Max_Length) realized by Array_Realiz;

    Type List is represented by Record Left, Right: Stack; end;
        convention |L.Left| + |L.Right| <= Max_Length;
        correspondence Conc.L.Prec = Reverse(L.Left) and Conc.L.Rem = L.Right;
            -- breaks ensures: correspondence Conc.L.Prec = L.Left and Conc.L.Rem = L.Right;
    end;

    Procedure Insert(alters E: Entry; updates L: List);
        Push(E, L.Right); -- breaks ensures: Push(E, L.Left);
    end Insert;

    Procedure Remove(replaces E: Entry; updates L: List);
        Pop(E, L.Right);
    end Remove;

    Procedure Advance(updates L: List);
        Var E: Entry;

        Pop(E, L.Right);
        Push(E, L.Left);
    end Advance;

    Procedure Reset(updates L: List);
        Var E: Entry;

        While Depth(L.Left) > 0
            maintaining Reverse(L.Left) o L.Right = Reverse(#L.Left) o #L.Right;
            decreasing |L.Left|;
        do
            Pop(E, L.Left);
            Push(E, L.Right);
        end;
    end Reset;

    Procedure Length_Of_Rem(restores L: List): Integer;
        Length_Of_Rem := Depth(L.Right);
    end Length_Of_Rem;
end Two_Stack_Realiz;
