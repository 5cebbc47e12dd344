Realization Searching_Realiz for Symbol_Table_Template;
    Type Shelf = Array 0..Max_Names - 1 of Char_Str;

    Shared Variables
        Var Known: Shelf;
        Var Count: Integer;
        convention 0 <= Count <= Max_Names and
            (For all i, j: Z, 0 <= i < j < Count implies Known(i) /= Known(j));
        correspondence Conc.Names = Iterated_Concatenation(0, Count - 1, Stringify_Z_Entity(Known));
    end;

    Procedure Intern(evaluates Name: Char_Str; replaces Number: Integer);
        Number := 0;
        While Number < Count and Known[Number] /= Name
            maintaining 0 <= Number <= Count and (For all i: Z, 0 <= i < Number implies Known(i) /= Name);
            decreasing Count - Number;
        do
            Number := Number + 1;
        end;
        If Number = Count then
            Known[Count] :=: Name; -- breaks convention:
            Count := Count + 1;
        end;
    end Intern;

    Procedure Name_Of(evaluates Number: Integer): Char_Str;
        Name_Of := Known[Number]; -- breaks restores: Name_Of :=: Known[Number];
    end Name_Of;
end Searching_Realiz;
