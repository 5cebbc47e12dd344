Realization One_Pass_Realiz(
        Operation Wants(restores E: Entry): Boolean;
            ensures Wants = Is_Wanted(E);
    ) for Filtering_Capability of Queue_Template;

    Procedure Filter(updates Q: Queue; replaces Rest: Queue);
        Var Chosen: Queue;
        Var E: Entry;

        Clear(Rest); -- breaks invariant:
        While Length(Q) > 0
            maintaining Q = Prt_Btwn(|#Q| - |Q|, |#Q|, #Q) and
                Chosen = Kept(Prt_Btwn(0, |#Q| - |Q|, #Q)) and
                Is_Permutation(Chosen o Rest o Q, #Q) and
                (For all x: Entry, x is_in Entries(Rest) implies not Is_Wanted(x));
            decreasing |Q|;
        do
            Dequeue(E, Q);
            If Wants(E) then -- breaks invariant: If not Wants(E) then
                Enqueue(E, Chosen);
            else
                Enqueue(E, Rest);
            end;
        end;
        Q :=: Chosen;
    end Filter;
end One_Pass_Realiz;
