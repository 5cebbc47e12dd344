-- A push turns the queue until the new entry is at its front.
Realization One_Queue_Realiz for Stack_Template;
    Facility Queues is Queue_Template(Entry, Max_Depth) realized by Circular_Array_Realiz;

    Type Stack is represented by Record Line: Queue; end;
        correspondence Conc.S = S.Line;
    end;

    Procedure Push(alters E: Entry; updates S: Stack);
        Var Older: Integer;
        Var Turned: Entry;

        Older := Length(S.Line);
        Enqueue(E, S.Line);
        While Older > 0 -- breaks ensures: While Older > 1
            maintaining 0 <= Older <= |#S.Line| and S.Line =
                Prt_Btwn(|#S.Line| - Older, |#S.Line|, #S.Line) o <#E> o Prt_Btwn(0, |#S.Line| - Older, #S.Line);
            decreasing Older;
        do
            Dequeue(Turned, S.Line);
            Enqueue(Turned, S.Line);
            Older := Older - 1;
        end;
    end Push;

    Procedure Pop(replaces R: Entry; updates S: Stack);
        Dequeue(R, S.Line);
    end Pop;

    Procedure Depth(restores S: Stack): Integer;
        Depth := Length(S.Line);
    end Depth;

    Procedure Rem_Capacity(restores S: Stack): Integer;
        Rem_Capacity := Rem_Capacity(S.Line);
    end Rem_Capacity;

    Procedure Clear(clears S: Stack);
        Clear(S.Line);
    end Clear;
end One_Queue_Realiz;
