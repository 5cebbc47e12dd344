Realization Delegating_Realiz(
        Operation Raise(updates I: Integer; restores Bound: Integer);
            requires 0 <= I < Bound;
            ensures I > #I;
    ) for Step_Template;
    requires Top <= 100;

    Procedure Step(updates I: Integer);
        Raise(I, Top);
    end Step;
end Delegating_Realiz;
