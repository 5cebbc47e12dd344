Realization Obvious_Reading_Realiz(Operation Read_Entry(replaces E: Entry);)
        for Reading_Capability of Stack_Template;

    Procedure Read_upto(replaces S: Stack; preserves Count: Integer);
        Var E: Entry;

        Clear(S);
        While Depth(S) < Count
            maintaining |S| <= Count;
            decreasing Count - |S|;
        do
            Read_Entry(E);
            Push(E, S);
        end;
    end Read_upto;

    Procedure Read(replaces S: Stack);
        Read_upto(S, Max_Depth);
    end Read;
end Obvious_Reading_Realiz;
