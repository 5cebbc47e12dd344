-- The convention of a stamp mentions shared state, which must keep every stamp valid.
Realization Counting_Realiz for Clock_Template;
    Shared Variables
        Var Ticks, Calls: Integer;
        convention 0 <= Ticks <= 1000; -- breaks constraint: convention 0 <= Ticks;
        correspondence Conc.Now = Ticks;
        initialization
            Calls := 1; -- breaks initialization: Ticks := 1;
        end;
    end;

    Type Stamp is represented by Record Time: Integer; end;
        convention 0 <= S.Time <= Ticks;
            -- breaks convention: convention S.Time = 0 or S.Time = Ticks;
        correspondence Conc.S = S.Time;
            -- breaks convention: correspondence Conc.S = Ticks - S.Time;
    end;

    Operation Raise(updates I: Integer);
        affects Calls; -- breaks restores:
        requires I < max_int;
        ensures I = #I + 1;
    Procedure
        I := I + 1;
        Calls := 0;
    end Raise;

    Procedure Tick();
        Raise(Ticks);
            -- breaks convention: Ticks := Ticks + 2;
            -- rejects E0402: Raise(Calls);
            -- rejects E0404: Raise(Now);
    end Tick;

    Procedure Mark(replaces S: Stamp);
        S.Time := Ticks;
        Calls := 2; -- breaks restores: If Ticks < 1000 then Ticks := Ticks + 1; end;
    end Mark;

    Procedure Age(restores S: Stamp): Integer;
        Age := Ticks - S.Time;
    end Age;
end Counting_Realiz;
