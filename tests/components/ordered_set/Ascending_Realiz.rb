Realization Ascending_Realiz for Ordered_Set_Template;
    Facility Stacks is Stack_Template(Integer, Max_Size) realized by Array_Realiz;

    Type Ordered_Set is represented by Record Items: Stack; end;
        convention Is_Conformal_With(op <, S.Items);
        correspondence Conc.S = Entries(S.Items);
    end;

    Operation Place(evaluates X: Integer; updates Items: Stack);
        requires Is_Conformal_With(op <, Items) and |Items| < Max_Size;
        ensures Is_Conformal_With(op <, Items) and Entries(Items) = Entries(#Items) union {X} and
            |Items| <= |#Items| + 1;
    Recursive Procedure
        decreasing |Items|;
        Var Top: Integer;

        If Depth(Items) > 0 then
            Pop(Top, Items);
            If Top < X then
                Place(X, Items);
                X :=: Top;
            else
                If X < Top then -- breaks ensures: If X <= Top then
                    Push(Top, Items);
                end;
            end;
        end;
        Push(X, Items);
    end Place;

    Procedure Add(evaluates X: Integer; updates S: Ordered_Set);
        Place(X, S.Items); -- breaks convention: Push(X, S.Items);
    end Add;

    Procedure Remove_Least(replaces X: Integer; updates S: Ordered_Set);
        Pop(X, S.Items);
    end Remove_Least;
end Ascending_Realiz;
