Realization Table_Realiz for Dealing_Capability of Stack_Template;
    Operation Turn_Over(evaluates Count: Integer; updates From, To: Stack);
        requires 0 <= Count <= |From| and Count + |To| <= Max_Depth;
        ensures From = Prt_Btwn(Count, |#From|, #From) and To = Reverse(Prt_Btwn(0, Count, #From)) o #To;
    Recursive Procedure
        decreasing Count;
        Var Card: Entry;

        If Count > 0 then
            Pop(Card, From);
            Push(Card, To);
            Turn_Over(Count - 1, From, To);
        end;
    end Turn_Over;

    Procedure Deal(clears Deck: Stack; replaces Left, Right: Stack);
        Var Card: Entry;

        Clear(Left);
        Clear(Right);
        While Depth(Deck) > 0
            maintaining Is_Permutation(Left o Right o Deck, #Deck) and 0 <= |Left| - |Right| <= 1;
            decreasing |Deck|;
        do
            Pop(Card, Deck);
            Push(Card, Right);
            Left :=: Right; -- breaks invariant:
        end;
    end Deal;

    Procedure Cut(evaluates Count: Integer; updates Deck: Stack);
        Var Top, Rest: Stack;

        Turn_Over(Count, Deck, Top);
        Turn_Over(Depth(Deck), Deck, Rest);
        Turn_Over(Count, Top, Deck); -- breaks ensures: Deck :=: Top;
        Turn_Over(Depth(Rest), Rest, Deck);
    end Cut;
end Table_Realiz;
