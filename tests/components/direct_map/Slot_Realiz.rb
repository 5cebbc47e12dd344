Realization Slot_Realiz for Registry_Template;
    Type Slot = Record Is_Empty: Boolean; Content: Integer; end;

    Type Registry is represented by Record Slots: Array 1..Bound of Slot; end;
        correspondence Conc.R = {p: Pair | 1 <= p.Key <= Bound and not R.Slots(p.Key).Is_Empty and
            p.Info = R.Slots(p.Key).Content};
    end;

    Procedure Enter(evaluates K, V: Integer; updates R: Registry);
        R.Slots[K].Is_Empty := False(); -- breaks ensures:
        R.Slots[K].Content := V;
    end Enter;

    Procedure Find(evaluates K: Integer; restores R: Registry; replaces Is_Found: Boolean; replaces V: Integer);
        Is_Found := 1 <= K and K <= Bound and not R.Slots[K].Is_Empty;
        If Is_Found then
            V := R.Slots[K].Content; -- breaks ensures: V := K;
        end;
    end Find;
end Slot_Realiz;
