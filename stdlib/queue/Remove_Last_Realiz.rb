Realization Remove_Last_Realiz for Remove_Last_Capability of Queue_Template;
    Procedure Remove_Last(updates Q: Queue; replaces E: Entry);
        Var Kept: Queue;

        While Length(Q) > 1
            maintaining Kept o Q = #Q and 0 < |Q|;
            decreasing |Q|;
        do
            Dequeue(E, Q);
            Enqueue(E, Kept);
        end;
        Dequeue(E, Q);
        Q :=: Kept;
    end Remove_Last;
end Remove_Last_Realiz;
