-- The lesser of the two front entries moves next.
Realization Front_Merging_Realiz(
        Operation In_Order(restores E, F: Entry): Boolean;
            ensures In_Order = LEQV(E, F);
    ) for Merging_Capability of Queue_Template;

    Operation Front_Is_Least(restores P, Q: Queue): Boolean;
        requires 0 < |P| and 0 < |Q|;
        ensures Front_Is_Least = LEQV(Element_At(0, P), Element_At(0, Q));
    Procedure
        Var E, F: Entry;

        Swap_First_Entry(E, P);
        Swap_First_Entry(F, Q);
        Front_Is_Least := In_Order(E, F);
        Swap_First_Entry(E, P); -- breaks restores:
        Swap_First_Entry(F, Q);
    end Front_Is_Least;

    Procedure Merge(clears P, Q: Queue; replaces R: Queue);
        Var E: Entry;

        Clear(R);
        While Length(P) > 0 or Length(Q) > 0
            maintaining Is_Permutation(R o P o Q, #P o #Q) and Is_Conformal_With(LEQV, R) and
                Is_Conformal_With(LEQV, P) and Is_Conformal_With(LEQV, Q) and
                Is_Universally_Related(R, P o Q, LEQV);
            decreasing |P| + |Q|;
        do
            If Length(Q) = 0 or (Length(P) > 0 and Front_Is_Least(P, Q)) then
                -- breaks invariant: If Length(Q) = 0 or (Length(P) > 0 and Front_Is_Least(Q, P)) then
                Dequeue(E, P);
            else
                Dequeue(E, Q);
            end;
            Enqueue(E, R);
        end;
    end Merge;
end Front_Merging_Realiz;
