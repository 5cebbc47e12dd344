-- A generic definition is proved for types that have a value, and says nothing of an empty one.
Precis Empty_Type_Argument;
    Definition Pick(s: Str(T: SSet)): T;
    Definition No_Sevens: Str(7..7) = Empty_String;
        -- breaks theorem: Definition No_Sevens: Str(7..6) = Empty_String;

    Theorem Picked: Pick(No_Sevens) = 7;
end Empty_Type_Argument;
