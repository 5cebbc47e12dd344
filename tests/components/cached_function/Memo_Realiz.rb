-- A cache with one slot for each remainder, which the concept does not see.
Realization Memo_Realiz(
        Operation Compute(evaluates K: Integer): Integer;
            ensures Compute = Wanted(K);
    ) for Oracle_Template;

    Type Slot = Record Is_Empty: Boolean; Key, Info: Integer; end;
    Type Slots = Array 0..63 of Slot;

    Shared Variables
        Var Cache: Slots;
        convention For all s: Z, 0 <= s <= 63 and not Cache(s).Is_Empty implies
            Cache(s).Info = Wanted(Cache(s).Key);
    end;

    Procedure Ask(evaluates K: Integer; replaces Answer: Integer);
        Var S: Integer;

        S := K mod 64;
        If Cache[S].Is_Empty or Cache[S].Key /= K then -- breaks ensures: If Cache[S].Is_Empty then
            Cache[S].Info := Compute(K);
            Cache[S].Key := K; -- breaks convention:
            Cache[S].Is_Empty := False();
        end;
        Answer := Cache[S].Info;
    end Ask;
end Memo_Realiz;
