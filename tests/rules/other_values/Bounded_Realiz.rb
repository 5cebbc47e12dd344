-- An exported call, like making a value, keeps every other value valid.
Realization Bounded_Realiz for Slot_Template;
    Shared Variables
        Var Top: Integer;
        convention 0 <= Top;
    end;

    Type Slot is represented by Integer;
        convention S <= Top;
        correspondence Conc.S = S;
    end;

    Procedure Grow();
        Top := Max_Int(); -- breaks convention: Top := 0;
    end Grow;

    Procedure Grow_Twice();
        Grow();
        Grow();
    end Grow_Twice;

    Procedure Clear(clears S: Slot);
        Var Fresh: Slot;

        S :=: Fresh;
    end Clear;
end Bounded_Realiz;
