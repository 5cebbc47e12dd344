-- What a call gives back meets its convention in the state after the call, not the one before.
Realization Rising_Realiz for Ticket_Template;
    Shared Variables Var Top: Integer; end;
    Type Ticket is represented by Integer;
        convention T <= Top;
        correspondence Conc.T = true;
        initialization T := Top; end;
    end;
    Facility Hooks is Hook_Template realized by Idle_Realiz(Renew);

    Operation Renew();
    Procedure
    end Renew;

    Operation Renew(updates T: Ticket);
        affects Top;
        requires Top < max_int;
        ensures Top = #Top + 1 and T = Top;
    Procedure
        Top := Top + 1;
        T := Top;
    end Renew;

    Operation Probe(updates T: Ticket);
        affects Top;
        requires T <= Top and Top < max_int;
        ensures Top = #Top + 1; -- breaks ensures: ensures Top = #Top + 2;
    Procedure
        Renew(T);
    end Probe;
end Rising_Realiz;
