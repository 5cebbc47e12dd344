Realization Obvious_Flipping_Realiz for Flipping_Capability of Stack_Template;
    Procedure Flip(updates S: Stack);
        Var Flipped: Stack;
        Var E: Entry;

        While Depth(S) > 0
            maintaining Reverse(Flipped) o S = #S;
            decreasing |S|;
        do
            Pop(E, S);
            Push(E, Flipped);
        end;
        S :=: Flipped;
    end Flip;
end Obvious_Flipping_Realiz;
