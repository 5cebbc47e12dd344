-- The ballots are kept for a recount, and the leader is updated at each vote.
Realization Tallying_Realiz for Ballot_Template;
    Facility Stacks is Stack_Template(Integer, Max_Int()) realized by Array_Realiz;
    Type Tally = Array 1..Candidates of Integer;

    Shared Variables
        Var Box: Stack;
        Var Counts: Tally;
        Var Ahead: Integer;
        convention 1 <= Ahead <= Candidates and
            (For all c: Z, Occurs_Ct(c, Box) = (if 1 <= c <= Candidates then Counts(c) else 0)) and
            (For all c: Z, 1 <= c <= Candidates implies Counts(c) <= Counts(Ahead));
        correspondence Conc.Votes = Box;
        initialization
            Ahead := 1;
        end;
    end;

    Procedure Vote(evaluates C: Integer);
        Increment(Counts[C]);
        If Counts[C] > Counts[Ahead] then
            Ahead := C; -- breaks convention:
        end;
        Push(C, Box);
    end Vote;

    Procedure Leader(): Integer;
        Leader := Ahead; -- breaks ensures: Leader := 1;
    end Leader;
end Tallying_Realiz;
