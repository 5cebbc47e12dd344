-- A whole part and a proper fraction.
-- options: --integers unbounded
Realization Mixed_Number_Realiz for Fraction_Template;
    Type Fraction is represented by Record Whole, Part, Unit: Integer; end;
        convention 0 <= F.Part < F.Unit;
        correspondence Conc.F.Top = F.Whole * F.Unit + F.Part and Conc.F.Bottom = F.Unit;
        initialization
            F.Unit := 1;
        end;
    end;

    Procedure Add(updates F: Fraction; restores G: Fraction);
        F.Part := F.Part * G.Unit + G.Part * F.Unit;
        F.Unit := F.Unit * G.Unit;
        F.Whole := F.Whole + G.Whole;
        If F.Part >= F.Unit then
            F.Part := F.Part - F.Unit;
            F.Whole := F.Whole + 1; -- breaks ensures:
        end;
    end Add;

    Procedure Is_Less(restores F, G: Fraction): Boolean;
        Is_Less := F.Whole < G.Whole or (F.Whole = G.Whole and F.Part * G.Unit < G.Part * F.Unit);
            -- breaks ensures: Is_Less := F.Whole < G.Whole;
    end Is_Less;
end Mixed_Number_Realiz;
