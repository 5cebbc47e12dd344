Realization Sifting_Realiz(
        Operation Are_Same(restores E, F: Entry): Boolean;
            ensures Are_Same = (E = F);
    ) for Thinning_Capability of Queue_Template;

    Procedure Remove_All(restores E: Entry; updates Q: Queue);
        Var Kept: Queue;
        Var Next: Entry;

        While Length(Q) > 0
            maintaining E is_not_in Entries(Kept) and
                (Entries(Kept) union Entries(Q)) without {E} = Entries(#Q) without {E} and
                |Kept| + |Q| - Occurs_Ct(E, Q) = |#Q| - Occurs_Ct(E, #Q) and |Kept| + |Q| <= |#Q|;
            decreasing |Q|;
        do
            Dequeue(Next, Q);
            If not Are_Same(Next, E) then -- breaks invariant: If Are_Same(Next, E) then
                Enqueue(Next, Kept);
            end;
        end;
        Q :=: Kept;
    end Remove_All;
end Sifting_Realiz;
