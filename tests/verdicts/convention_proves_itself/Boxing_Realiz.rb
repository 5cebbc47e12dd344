-- A facility takes its type argument to have a value, which is no proof that it has.
Realization Boxing_Realiz for Number_Template;
    Type Number is represented by Integer;
        convention 0 <= X; -- breaks convention: convention 0 < X < 0;
        correspondence Conc.X = X;
    end;

    Facility Boxes is Box_Template(Number) realized by Empty_Realiz;
end Boxing_Realiz;
