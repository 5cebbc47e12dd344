-- A local operation that is passed to a facility counts as exported.
Realization Direct_Realiz for Even_Template;
    Type Even is represented by Record Value: Integer; end;
        convention E.Value mod 2 = 0;
        correspondence Conc.E = E.Value;
        initialization
            E.Value := 2; -- rejects E0602: Var Other: Even;
        end;
    end;

    Operation Fetch(replaces E: Even);
    Procedure
        E.Value := 4; -- breaks convention: E.Value := 5;
    end Fetch;

    Facility Stacks is Stack_Template(Even, 1) realized by Array_Realiz
        enhanced by Reading_Capability realized by Obvious_Reading_Realiz(Fetch);

    Procedure Show(alters E: Even);
        Write_Line(E.Value);
    end Show;
end Direct_Realiz;
