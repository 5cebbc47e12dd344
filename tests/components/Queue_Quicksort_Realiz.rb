-- Splits the queue round its first entry, sorts both parts, and joins them.
Realization Queue_Quicksort_Realiz(
        Operation In_Order(restores E, F: Entry): Boolean;
            ensures In_Order = LEQV(E, F);
    ) for Sorting_Capability of Queue_Template;

    Operation Split(clears Q: Queue; restores Pivot: Entry; replaces Front, Back: Queue);
        ensures Is_Permutation(Front o Back, #Q) and Is_Universally_Related(Front, <Pivot>, LEQV) and
            Is_Universally_Related(<Pivot>, Back, LEQV);
    Procedure
        Var E: Entry;

        Clear(Front);
        Clear(Back);
        While Length(Q) > 0
            maintaining Is_Permutation(Front o Back o Q, #Q) and
                Is_Universally_Related(Front, <Pivot>, LEQV) and
                Is_Universally_Related(<Pivot>, Back, LEQV);
            decreasing |Q|;
        do
            Dequeue(E, Q);
            If In_Order(E, Pivot) then -- breaks invariant: If In_Order(Pivot, E) then
                Enqueue(E, Front);
            else
                Enqueue(E, Back);
            end;
        end;
    end Split;

    Operation Join(updates Q: Queue; clears Rest: Queue);
        requires |Q| + |Rest| <= Max_Length;
        ensures Q = #Q o #Rest;
    Recursive Procedure
        decreasing |Rest|;
        Var E: Entry;

        If Length(Rest) > 0 then
            Dequeue(E, Rest);
            Enqueue(E, Q);
            Join(Q, Rest);
        end;
    end Join;

    Recursive Procedure Sort(updates Q: Queue);
        decreasing |Q|;
        Var Pivot: Entry;
        Var Front, Back: Queue;

        If Length(Q) > 1 then
            Dequeue(Pivot, Q);
            Split(Q, Pivot, Front, Back);
            Sort(Front);
            Sort(Back); -- breaks ensures:
            Enqueue(Pivot, Front);
            Join(Front, Back);
            Q :=: Front;
        end;
    end Sort;
end Queue_Quicksort_Realiz;
