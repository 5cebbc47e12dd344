Realization Recursive_Insertion_Realiz(
        Operation In_Order(restores E, F: Entry): Boolean;
            ensures In_Order = LEQV(E, F);
    ) for Stack_Sorting_Capability of Stack_Template;

    Operation Insert(alters E: Entry; updates S: Stack);
        requires |S| < Max_Depth and Is_Conformal_With(LEQV, S);
        ensures Is_Conformal_With(LEQV, S) and Is_Permutation(S, <#E> o #S);
    Recursive Procedure
        decreasing |S|;
        Var Top: Entry;

        If Depth(S) > 0 then
            Pop(Top, S);
            If In_Order(E, Top) then -- breaks ensures: If In_Order(Top, E) then
                Push(Top, S);
            else
                Insert(E, S);
                E :=: Top; -- breaks ensures:
            end;
        end;
        Push(E, S);
    end Insert;

    Recursive Procedure Sort(updates S: Stack);
        decreasing |S|;
        Var Top: Entry;

        If Depth(S) > 1 then
            Pop(Top, S);
            Sort(S); -- breaks requires:
            Insert(Top, S);
        end;
    end Sort;
end Recursive_Insertion_Realiz;
