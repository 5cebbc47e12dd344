-- A `T` has an abstract value only under the convention, so having one cannot prove the convention.
Realization Big_Realiz for Big_Template;
    convention K > 100;
    Type T is represented by Integer;
        correspondence 100 < Conc.t and Conc.t <= K;
    end;

    Operation Lemma(); -- refuted: convention
        ensures K > 100;
    Procedure
        Var X: T;
        Confirm Conc.X > 100;
    end Lemma;

    Facility_Initialization
        Lemma();
    end;

    Procedure Big(): Integer;
        Var X: T;
        Confirm Conc.X > 100;
        Big := K;
    end Big;
end Big_Realiz;
