Realization Recursive_Splitting_Realiz(
        Operation Weighs_Little(restores E: Entry): Boolean;
            ensures Weighs_Little = Is_Light(E);
    ) for Splitting_Capability of Stack_Template;

    Recursive Procedure Take_While(updates S: Stack; replaces Top: Stack);
        decreasing |S|;
        Var E: Entry;

        Clear(Top); -- breaks ensures:
        If Depth(S) > 0 then
            Pop(E, S);
            If Weighs_Little(E) then
                Take_While(S, Top);
                Push(E, Top);
            else
                Push(E, S);
            end;
        end;
    end Take_While;

    Recursive Procedure Sink(updates S: Stack);
        decreasing |S|;
        Var First, Second: Entry;

        If Depth(S) > 1 then -- breaks ensures: If Depth(S) > 2 then
            Pop(First, S);
            Pop(Second, S);
            Push(First, S);
            Sink(S);
            Push(Second, S);
        end;
    end Sink;
end Recursive_Splitting_Realiz;
