-- Passes the entries through a stack, so a long queue needs no deep recursion.
Realization Iterative_Inverting_Realiz for Inverting_Capability of Queue_Template;
    Facility Stacks is Stack_Template(Entry, Max_Length) realized by Array_Realiz;

    Procedure Invert(updates Q: Queue);
        Var Pile: Stack;
        Var E: Entry;

        While Length(Q) > 0
            maintaining Reverse(Pile) o Q = #Q;
            decreasing |Q|;
        do
            Dequeue(E, Q);
            Push(E, Pile);
        end;
        While Depth(Pile) > 0
            maintaining Q o Pile = Reverse(#Q);
            decreasing |Pile|;
        do
            Pop(E, Pile);
            Enqueue(E, Q);
        end;
    end Invert;
end Iterative_Inverting_Realiz;
