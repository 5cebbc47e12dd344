-- The abstract state changes at an exported call even if no variable does.
Realization Stateless_Realiz for Counter_Template;
    Procedure Tick();
    end Tick;

    Procedure Get_One(replaces I: Integer);
        Tick();
        I := 1; -- breaks ensures: I := 2;
    end Get_One;
end Stateless_Realiz;
