Realization Draining_Realiz for Comparing_Capability of Key_Set_Template;
    Recursive Procedure Is_Subset(restores S, T: Key_Set): Boolean;
        decreasing ||S||;
        Var K: Key;

        If not Is_Empty(S) then
            Remove_Any(K, S);
            Is_Subset := Has(K, T) and Is_Subset(S, T); -- breaks ensures: Is_Subset := Has(K, T);
            Add(K, S); -- breaks restores:
        end;
    end Is_Subset;

    Procedure Count_Common(restores S, T: Key_Set): Integer;
        Var Seen: Key_Set;
        Var K: Key;

        While not Is_Empty(S)
            maintaining Seen union S = #S and Seen intersection S = Empty_Set and
                Count_Common = ||Seen intersection T||;
            decreasing ||S||;
        do
            Remove_Any(K, S);
            If Has(K, T) then -- breaks invariant: If Has(K, S) then
                Count_Common := Count_Common + 1;
            end;
            Add(K, Seen);
        end;
        S :=: Seen;
    end Count_Common;
end Draining_Realiz;
