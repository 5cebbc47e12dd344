Realization Swapping_Realiz for Cell_Template;
    Type Cell is represented by Record Held: Entry; end;
        correspondence Conc.C = C.Held;
    end;

    Procedure Put(alters E: Entry; updates C: Cell);
        C.Held :=: E;
    end Put;

    Procedure Trade(alters E: Entry; updates C: Cell);
        C.Held :=: E;
    end Trade;

    Procedure Take(replaces R: Entry; alters C: Cell);
        C.Held :=: R;
    end Take;

    -- Only the first swap may ignore what `R` holds.
    Procedure Turn(replaces R: Entry; updates C: Cell; updates E: Entry);
        R :=: E;
        R :=: C.Held;
    end Turn;
end Swapping_Realiz;
