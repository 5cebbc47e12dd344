-- To a facility, only what meets the convention is a value of the type.
Realization Counter_Realiz for Counter_Template;
    Definition Is_Small(x: Z): B = x < 1;
    Type Counter is represented by Integer;
        convention c >= 0;
        correspondence Conc.c = c;
    end;
    Facility Boxes is Box_Template(Counter, Is_Small) realized by Box_Realiz;
    Theorem Filled: Boxes::Can_Be_Filled;
    Proof
        Witness 0; -- breaks step: Witness -1;
    end Filled;
end Counter_Realiz;
