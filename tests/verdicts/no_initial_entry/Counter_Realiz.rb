-- A facility's word that the type has an initial value does not help to make one.
Realization Counter_Realiz for Counter_Template;
    Type Counter is represented by Integer;
        convention c >= 0; -- breaks convention: convention c > 0;
        correspondence Conc.c = c;
        initialization
            Confirm Boxes::Start >= 0;
        end;
    end;
    Facility Boxes is Box_Template(Counter) realized by Box_Realiz;
end Counter_Realiz;
