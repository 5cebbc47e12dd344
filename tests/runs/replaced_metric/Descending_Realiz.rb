-- The recursion ends only if each call gets the value that its caller passed for `X`.
Realization Descending_Realiz for Filling;
    Recursive Procedure Fill(replaces X: Integer);
        decreasing max(X, 0);
        Var Y: Integer;

        Y := 5;
        X :=: Y;
        If Y > 0 then
            Y := Y - 1;
            Fill(Y);
        end;
    end Fill;
end Descending_Realiz;
