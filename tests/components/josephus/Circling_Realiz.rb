Realization Circling_Realiz for Counting_Out_Capability of Queue_Template;
    Procedure Skip(evaluates Steps: Integer; updates Q: Queue);
        Var E: Entry;
        Var Done: Integer;

        While Done < Steps
            maintaining 0 <= Done <= Steps and
                Q = Prt_Btwn(Done mod |#Q|, |#Q|, #Q) o Prt_Btwn(0, Done mod |#Q|, #Q);
            decreasing Steps - Done;
        do
            Dequeue(E, Q);
            Enqueue(E, Q);
            Done := Done + 1; -- breaks invariant: Done := Steps;
        end;
    end Skip;

    Procedure Count_Out(evaluates Steps: Integer; updates Q: Queue);
        Var Out: Queue;
        Var E: Entry;

        While Length(Q) > 0
            maintaining Is_Permutation(Out o Q, #Q);
            decreasing |Q|;
        do
            Skip(Steps, Q);
            Dequeue(E, Q);
            Enqueue(E, Out); -- breaks invariant:
        end;
        Q :=: Out;
    end Count_Out;
end Circling_Realiz;
