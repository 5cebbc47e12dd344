Realization Recursive_Inverting_Realiz for Inverting_Capability of Queue_Template;
    Recursive Procedure Invert(updates Q: Queue);
        decreasing |Q|;
        Var First: Entry;

        If Length(Q) > 1 then
            Dequeue(First, Q);
            Invert(Q);
            Enqueue(First, Q);
        end;
    end Invert;
end Recursive_Inverting_Realiz;
