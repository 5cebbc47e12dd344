Realization Alternating_Realiz for Riffling_Capability of Queue_Template;
    Procedure Riffle(clears P, Q: Queue; replaces R: Queue);
        Var E: Entry;

        Clear(R);
        While Length(P) > 0
            maintaining |R| = 2 * (|#P| - |P|) and
                P = Prt_Btwn(|R| / 2, |#P|, #P) and Q = Prt_Btwn(|R| / 2, |#Q|, #Q) and
                (For all k: Z, 0 <= k < |R| / 2 implies Element_At(2 * k, R) = Element_At(k, #P) and
                    Element_At(2 * k + 1, R) = Element_At(k, #Q));
            decreasing |P|;
        do
            Dequeue(E, P);
            Enqueue(E, R);
            Dequeue(E, Q); -- breaks invariant: Dequeue(E, Q); Swap_First_Entry(E, R);
            Enqueue(E, R);
        end;
    end Riffle;
end Alternating_Realiz;
