Realization Stack_Realiz(
        Operation Are_Same(restores X, Y: Item): Boolean;
            ensures Are_Same = (X = Y);
    ) for Bag_Template;

    Facility Stacks is Stack_Template(Item, Max_Size) realized by Array_Realiz;

    Type Bag is represented by Record Items: Stack; end;
        correspondence Conc.M = lambda (x: Item).(Occurs_Ct(x, M.Items));
    end;

    Procedure Try_To_Add(updates X: Item; updates M: Bag; replaces Is_Added: Boolean);
        Is_Added := Rem_Capacity(M.Items) > 0;
        If Is_Added then
            Push(X, M.Items); -- breaks ensures:
        end;
    end Try_To_Add;

    Procedure Remove_All(restores X: Item; updates M: Bag; replaces Count: Integer);
        Var Kept: Stack;
        Var Y: Item;

        Count := 0;
        While Depth(M.Items) > 0
            maintaining 0 <= Count and Count + |Kept| + |M.Items| = |#M.Items| and Occurs_Ct(X, Kept) = 0 and
                (For all x: Item, Occurs_Ct(x, #M.Items) =
                    Occurs_Ct(x, Kept o M.Items) + (if x = X then Count else 0));
            decreasing |M.Items|;
        do
            Pop(Y, M.Items);
            If Are_Same(X, Y) then
                Count := Count + 1;
            else
                Push(Y, Kept);
            end;
        end;
        M.Items :=: Kept; -- breaks ensures:
    end Remove_All;
end Stack_Realiz;
