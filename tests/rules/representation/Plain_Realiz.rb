-- Operations of the representing type neither need nor give the convention.
Realization Plain_Realiz for Dial_Template;
    Type Dial is represented by Integer;
        convention 0 <= D < 10;
        correspondence Conc.D = D;
    end;

    Facility Shelves is Stack_Template(Dial, 1) realized by Array_Realiz;

    Procedure Turn(updates D: Dial);
        Increment(D);
        If D = 10 then Clear(D); end; -- breaks convention:
    end Turn;

    Procedure Turn_Twice(updates D: Dial);
        Turn(D);
        Turn(D);
    end Turn_Twice;

    Procedure Reading(restores D: Dial): Integer;
        Reading := D + 0;
    end Reading;

    Procedure Discard(alters D: Dial);
        Var Shelf: Stack;

        Push(D, Shelf); -- breaks convention: Increment(D); Push(D, Shelf);
        Pop(D, Shelf);
    end Discard;

    Procedure Fresh(): Dial; end Fresh; -- rejects E0501:
end Plain_Realiz;
