-- A number is kept in the bucket that its remainder names.
Realization Bucket_Realiz for Integer_Set_Template;
    Facility Stacks is Stack_Template(Integer, Max_Size) realized by Array_Realiz;

    Type Integer_Set is represented by Record
            Buckets: Array 0..30 of Stack;
            Count: Integer;
        end;
        convention 0 <= S.Count <= Max_Size and
            (For all b: Z, 0 <= b <= 30 implies |S.Buckets(b)| <= S.Count and
                (For all x: Z, x is_in Entries(S.Buckets(b)) implies x mod 31 = b));
        correspondence Conc.S.Additions = S.Count and Conc.S.Members =
            {x: Z | There exists b: Z such that 0 <= b <= 30 and x is_in Entries(S.Buckets(b))};
    end;

    Operation Holds(evaluates X: Integer; restores Bucket: Stack): Boolean;
        ensures Holds = (X is_in Entries(Bucket));
    Recursive Procedure
        decreasing |Bucket|;
        Var Top: Integer;

        Holds := False();
        If Depth(Bucket) > 0 then
            Pop(Top, Bucket);
            Holds := Top = X or Holds(X, Bucket); -- breaks ensures: Holds := Top = X;
            Push(Top, Bucket);
        end;
    end Holds;

    Procedure Add(evaluates X: Integer; updates S: Integer_Set);
        Push(X, S.Buckets[X mod 31]); -- breaks convention: Push(X, S.Buckets[X mod 30]);
        S.Count := S.Count + 1;
    end Add;

    Procedure Has(evaluates X: Integer; restores S: Integer_Set): Boolean;
        Has := Holds(X, S.Buckets[X mod 31]); -- breaks bounds: Has := Holds(X, S.Buckets[X rem 31]);
    end Has;
end Bucket_Realiz;
