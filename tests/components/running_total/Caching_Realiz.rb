-- The total is kept up to date, so asking for it takes one step.
Realization Caching_Realiz for Window_Template;
    Facility Queues is Queue_Template(Integer, 100) realized by Circular_Array_Realiz;

    Type Window is represented by Record Items: Queue; Cached: Integer; end;
        convention W.Cached = Total(W.Items);
        correspondence Conc.W = W.Items;
    end;

    Procedure Admit(evaluates X: Integer; updates W: Window);
        W.Cached := W.Cached + X; -- breaks convention: W.Cached := X;
        Enqueue(X, W.Items);
    end Admit;

    Procedure Evict(updates W: Window);
        Var X: Integer;

        Dequeue(X, W.Items);
        W.Cached := W.Cached - X; -- breaks convention:
    end Evict;

    Procedure Current_Total(restores W: Window): Integer;
        Current_Total := W.Cached;
    end Current_Total;
end Caching_Realiz;
