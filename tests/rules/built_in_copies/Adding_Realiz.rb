-- A course's copy of a built-in unit is not read, but a built-in concept may be enhanced.
Realization Adding_Realiz for Doubling_Capability of Integer_Template;
    uses Integer_Theory;

    Procedure Double(updates I: Integer);
        I := I + I; -- breaks ensures: I := I + 1;
    end Double;
end Adding_Realiz;
