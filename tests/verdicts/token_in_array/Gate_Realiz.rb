-- Making a token breaks the convention, though the entry also holds a value that keeps it.
Realization Gate_Realiz for Gate_Template;
    Facility Tokens is Token_Template externally realized by Press; -- assumed: assumption
    convention not Tokens::Made;
    Type Pass is represented by Integer;
        correspondence Conc.p = p;
    end;
    Type Both = Record P: Pass; K: Integer; end;
    -- breaks convention: Type Both = Record P: Pass; K: Token; end;

    Procedure Open();
        Var Row: Array 1..2 of Both;
    end Open;
end Gate_Realiz;
