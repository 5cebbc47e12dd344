Realization Obvious_Writing_Realiz(Operation Write_Entry(evaluates E: Entry);)
        for Writing_Capability of Stack_Template;

    Procedure Write(clears S: Stack);
        Var E: Entry;

        While Depth(S) > 0
            decreasing |S|;
        do
            Pop(E, S);
            Write_Entry(E);
        end;
    end Write;
end Obvious_Writing_Realiz;
