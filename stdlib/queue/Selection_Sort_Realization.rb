-- Takes out a least entry, again and again.
Realization Selection_Sort_Realization(
        Operation Compare(restores E, F: Entry): Boolean;
            ensures Compare = LEQV(E, F);
    ) for Sorting_Capability of Queue_Template;

    Operation Take_Least(replaces Least: Entry; updates Q: Queue);
        requires 0 < |Q|;
        ensures Is_Permutation(<Least> o Q, #Q) and Is_Universally_Related(<Least>, Q, LEQV);
    Procedure
        Var Others: Queue;
        Var E: Entry;

        Dequeue(Least, Q);
        While Length(Q) > 0
            maintaining Is_Permutation(<Least> o Others o Q, #Q) and
                Is_Universally_Related(<Least>, Others, LEQV);
            decreasing |Q|;
        do
            Dequeue(E, Q);
            If not Compare(Least, E) then
                Least :=: E;
            end;
            Enqueue(E, Others);
        end;
        Q :=: Others;
    end Take_Least;

    Procedure Sort(updates Q: Queue);
        Var Sorted: Queue;
        Var Least: Entry;

        While Length(Q) > 0
            maintaining Is_Permutation(Sorted o Q, #Q) and Is_Conformal_With(LEQV, Sorted) and
                Is_Universally_Related(Sorted, Q, LEQV);
            decreasing |Q|;
        do
            Take_Least(Least, Q);
            Enqueue(Least, Sorted);
        end;
        Q :=: Sorted;
    end Sort;
end Selection_Sort_Realization;
