-- Halves the queue, sorts the halves, and merges them while holding the front of each.
Realization Queue_Merge_Sort_Realiz(
        Operation In_Order(restores E, F: Entry): Boolean;
            ensures In_Order = LEQV(E, F);
    ) for Sorting_Capability of Queue_Template;

    Operation Move(evaluates Count: Integer; updates From, To: Queue);
        requires 0 <= Count <= |From| and |To| + Count <= Max_Length;
        ensures To o From = #To o #From and |To| = |#To| + Count;
    Procedure
        Var E: Entry;

        While Count > 0
            maintaining 0 <= Count and To o From = #To o #From and |To| + Count = |#To| + #Count;
            decreasing Count;
        do
            Dequeue(E, From);
            Enqueue(E, To);
            Count := Count - 1;
        end;
    end Move;

    Recursive Procedure Sort(updates Q: Queue);
        decreasing |Q|;
        Var Left, Right: Queue;
        Var Held, E: Entry;

        If Length(Q) > 1 then -- breaks decreasing: If Length(Q) > 0 then
            Move(Length(Q) / 2, Q, Left);
            Right :=: Q;
            Sort(Left);
            Sort(Right);
            Dequeue(Held, Left);
            While Length(Right) > 0
                maintaining Is_Permutation(Q o <Held> o Left o Right, #Q) and
                    Is_Conformal_With(LEQV, Q o <Held> o Left) and Is_Conformal_With(LEQV, Q o Right);
                decreasing |Left| + |Right|;
            do
                Dequeue(E, Right);
                If In_Order(Held, E) then
                    Held :=: E;
                    Left :=: Right; -- breaks invariant:
                end;
                Enqueue(E, Q);
            end;
            Enqueue(Held, Q);
            Move(Length(Left), Left, Q);
        end;
    end Sort;
end Queue_Merge_Sort_Realiz;
