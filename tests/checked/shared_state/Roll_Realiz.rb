Realization Roll_Realiz for Ticket_Template;
    Shared Variables
        Var Left: Integer;
        convention 0 <= Left <= 100;
        correspondence Conc.Issued = 100 - Left;
        initialization
            Left := 100;
                -- stops R0113: Left := 101;
                -- stops R0116: Left := 99;
        end;
    end;

    Procedure Issue(replaces Ticket: Integer);
        Left := Left - 1;
            -- stops R0102:
            -- stops R0113: Left := -1;
        Ticket := 100 - Left;
    end Issue;

    Procedure Is_Valid(evaluates Ticket: Integer): Boolean;
        Is_Valid := 1 <= Ticket and Ticket <= 100 - Left;
            -- stops R0103: Is_Valid := True(); Left := Left - 1;
    end Is_Valid;
end Roll_Realiz;
