-- Entries arrive on one stack and leave from the other.
Realization Two_Stack_Queue_Realiz for Queue_Template;
    Facility Stacks is Stack_Template(Entry, Max_Length) realized by Array_Realiz;

    Type Queue is represented by Record Front, Back: Stack; end;
        convention |Q.Front| + |Q.Back| <= Max_Length;
        correspondence Conc.Q = Q.Front o Reverse(Q.Back);
    end;

    Operation Expose_First(updates Front, Back: Stack);
        requires 0 < |Front| + |Back| <= Max_Length;
        ensures Front /= Empty_String and Front o Reverse(Back) = #Front o Reverse(#Back);
    Procedure
        Var E: Entry;

        If Depth(Front) = 0 then -- breaks invariant: If Depth(Front) <= 1 then
            While Depth(Back) > 0
                maintaining Reverse(Back) o Front = Reverse(#Back);
                decreasing |Back|;
            do
                Pop(E, Back);
                Push(E, Front);
            end;
        end;
    end Expose_First;

    Procedure Enqueue(alters E: Entry; updates Q: Queue);
        Push(E, Q.Back); -- breaks ensures: Push(E, Q.Front);
    end Enqueue;

    Procedure Dequeue(replaces R: Entry; updates Q: Queue);
        Expose_First(Q.Front, Q.Back);
        Pop(R, Q.Front);
    end Dequeue;

    Procedure Swap_First_Entry(updates E: Entry; updates Q: Queue);
        Var First: Entry;

        Expose_First(Q.Front, Q.Back);
        Pop(First, Q.Front);
        Push(E, Q.Front);
        E :=: First;
    end Swap_First_Entry;

    Procedure Length(restores Q: Queue): Integer;
        Length := Depth(Q.Front) + Depth(Q.Back);
    end Length;

    Procedure Rem_Capacity(restores Q: Queue): Integer;
        Rem_Capacity := Max_Length - Length(Q);
    end Rem_Capacity;

    Procedure Clear(clears Q: Queue);
        Clear(Q.Front);
        Clear(Q.Back);
    end Clear;
end Two_Stack_Queue_Realiz;
