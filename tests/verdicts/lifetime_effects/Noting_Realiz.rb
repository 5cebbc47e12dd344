-- The entries of an array meet their convention when it is finalized, since their fields have work to do.
Realization Noting_Realiz for Holder_Template;
    Facility Own_Notes is Token_Template realized by Flipping_Realiz;
    convention Own_Notes.Last = 0;

    Type Holder is represented by Record Content: Note; end;
        convention H.Content = 0;
        correspondence Conc.H = 0;
    end;

    Procedure Is_Steady(): Boolean;
        Var Row: Array 1..1 of Holder;

        Set(Row[1].Content, 0); -- breaks convention: Set(Row[1].Content, 7);
    end Is_Steady;
end Noting_Realiz;
