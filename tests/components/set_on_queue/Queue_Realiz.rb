Realization Queue_Realiz(
        Operation Are_Same(restores K, L: Key): Boolean;
            ensures Are_Same = (K = L);
    ) for Store_Template;

    Facility Queues is Queue_Template(Key, Max_Size) realized by Circular_Array_Realiz;

    Type Store is represented by Record Items: Queue; end;
        convention |S.Items| = ||Entries(S.Items)||;
        correspondence Conc.S = Entries(S.Items);
    end;

    Operation Move_To_Front(restores K: Key; updates Q: Queue);
        requires K is_in Entries(Q);
        ensures Is_Permutation(Q, #Q) and Element_At(0, Q) = K;
    Recursive Procedure
        decreasing |Q|;
        Var First: Key;

        Dequeue(First, Q);
        If not Are_Same(First, K) then
            Move_To_Front(K, Q);
            Enqueue(First, Q);
        else
            If Length(Q) > 0 then
                Swap_First_Entry(First, Q); -- breaks ensures:
            end;
            Enqueue(First, Q);
        end;
    end Move_To_Front;

    Procedure Add(alters K: Key; updates S: Store);
        Enqueue(K, S.Items);
    end Add;

    Procedure Remove(restores K: Key; updates S: Store);
        Var Found: Key;

        Move_To_Front(K, S.Items); -- breaks ensures:
        Dequeue(Found, S.Items);
    end Remove;

    Procedure Remove_Any(replaces K: Key; updates S: Store);
        Dequeue(K, S.Items);
    end Remove_Any;

    Procedure Size(restores S: Store): Integer;
        Size := Length(S.Items);
    end Size;
end Queue_Realiz;
