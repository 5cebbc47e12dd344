-- The latest pair for a key hides the earlier ones.
Realization Shadowing_Realiz for Dictionary_Template;
    Type Pair = Record Key, Info: Integer; end;
    Facility Stacks is Stack_Template(Pair, 1000) realized by Array_Realiz;

    Definition Lookup(s: Str(Pair), k: Z): Z =
        if s = Empty_String then 0
        else if Element_At(0, s).Key = k then Element_At(0, s).Info
        else Lookup(Prt_Btwn(1, |s|, s), k);
        decreasing |s|;

    Type Dictionary is represented by Record Pairs: Stack; end;
        correspondence Conc.D.Value = lambda (k: Z).(Lookup(D.Pairs, k)) and Conc.D.Writes = |D.Pairs|;
    end;

    Operation Search(evaluates K: Integer; restores S: Stack): Integer;
        ensures Search = Lookup(S, K);
    Recursive Procedure
        decreasing |S|;
        Var Top: Pair;

        If Depth(S) > 0 then
            Pop(Top, S);
            If Top.Key = K then -- breaks ensures: If Top.Key <= K then
                Search := Top.Info;
            else
                Search := Search(K, S);
            end;
            Push(Top, S);
        end;
    end Search;

    Procedure Define(evaluates K, V: Integer; updates D: Dictionary);
        Var Latest: Pair;

        Latest.Key := K; -- breaks ensures:
        Latest.Info := V;
        Push(Latest, D.Pairs);
    end Define;

    Procedure Value_At(evaluates K: Integer; restores D: Dictionary): Integer;
        Value_At := Search(K, D.Pairs);
    end Value_At;
end Shadowing_Realiz;
