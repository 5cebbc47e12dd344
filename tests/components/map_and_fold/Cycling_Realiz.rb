Realization Cycling_Realiz(
        Operation Apply(updates E: Entry);
            ensures E = Image(#E);
        Operation Absorb(updates Total: Entry; alters E: Entry);
            ensures Total = Combined(#Total, #E);
    ) for Mapping_Capability of Queue_Template;

    Procedure Transform(updates Q: Queue);
        Var E: Entry;
        Var Done: Integer;

        While Done < Length(Q)
            maintaining 0 <= Done <= |#Q| and |Q| = |#Q| and
                Q = Prt_Btwn(Done, |#Q|, #Q) o Map(Prt_Btwn(0, Done, #Q), Image);
            decreasing |Q| - Done;
        do
            Dequeue(E, Q);
            Apply(E); -- breaks invariant:
            Enqueue(E, Q);
            Done := Done + 1;
        end;
    end Transform;

    Procedure Reduce(clears Q: Queue; updates Total: Entry);
        Var E: Entry;

        While Length(Q) > 0
            maintaining There exists seen: Str(Entry) such that #Q = seen o Q and
                Total = Fold_String_Right(Combined, #Total, seen);
            decreasing |Q|;
        do
            Dequeue(E, Q);
            Absorb(Total, E); -- breaks invariant: Total :=: E; Absorb(Total, E);
        end;
    end Reduce;
end Cycling_Realiz;
