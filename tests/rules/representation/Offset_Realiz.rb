-- Where the convention is known and where it is proved. Looks has no bearing on the abstract value.
Realization Offset_Realiz for Dial_Template;
    Type Dial is represented by Record Mark, Looks: Integer; end;
        convention 1 <= D.Mark <= 10; -- breaks constraint: convention 1 <= D.Mark <= 11;
        correspondence Conc.D = D.Mark - 1;
            -- breaks correspondence: correspondence 2 * Conc.D = D.Mark - 1;
            -- breaks constraint: correspondence Conc.D >= D.Mark - 1;
        initialization
            D.Mark := 1;
                -- breaks convention:
                -- breaks initialization: D.Mark := 2;
                -- breaks confirm: Confirm 1 <= D.Mark;
        end;
        finalization
            Confirm 1 <= D.Mark;
        end;
    end;

    Operation Wrap(updates D: Dial);
        ensures D.Mark = (#D.Mark - 1) mod 10 + 1;
    Procedure
        D.Mark := (D.Mark mod 10 + 9) mod 10 + 1; -- breaks overflow: D.Mark := (D.Mark - 1) mod 10 + 1;
    end Wrap;

    Operation Inspect(preserves D: Dial);
        requires 1 <= D.Mark <= 10;
    Procedure
        Write(D.Looks); -- rejects E0401: Write(Reading(D));
    end Inspect;

    Procedure Turn(updates D: Dial);
        -- rejects E0502: Procedure Turn(restores D: Dial);
        D.Mark := D.Mark + 1;
        Wrap(D); -- breaks convention:
    end Turn;

    Procedure Turn_Twice(updates D: Dial);
        Turn(D); -- breaks convention: D.Mark := D.Mark + 1;
        D.Looks := 7;
        Write(Reading(D));
        Confirm 1 <= D.Mark; -- breaks confirm: Confirm D.Looks = 7;
        Turn(D);
    end Turn_Twice;

    Procedure Reading(restores D: Dial): Integer;
        D.Looks := 1; -- breaks restores: D.Mark := 1;
        Reading := D.Mark - 1;
    end Reading;

    Procedure Discard(alters D: Dial);
        Var Spare: Dial;

        Confirm Spare.Mark = 1;
        D.Mark := 5; -- breaks convention: D.Mark := 0;
        Spare.Mark := 5;
            -- breaks convention: Spare.Mark := 0;
            -- breaks convention: Spare.Mark := 0; Spare := Fresh();
    end Discard;

    Procedure Fresh(): Dial;
        Fresh.Looks := 3; -- breaks convention: Fresh.Mark := 0;
    end Fresh;
        -- rejects E0502: end Fresh; Procedure Stale(); end Stale;
        -- rejects E0204: end Fresh; Procedure Fresh(): Dial; end Fresh;
end Offset_Realiz;
