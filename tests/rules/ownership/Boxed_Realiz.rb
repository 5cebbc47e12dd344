-- Each value owns one location, which no call on other values may touch.
Realization Boxed_Realiz for Ticket_Template;
    Facility Boxes is Location_Linking_Template_1(Integer) realized by Std_Location_Linking_Realiz;

    Var Latest: Position;

    Type Ticket is represented by Record Box: Position; end;
        owns {T.Box} of Taken;
        -- breaks convention: convention T.Box is_in Taken;
        -- rejects E0404: owns {Ref(T.Box)} of Taken;
        -- rejects E0301: owns {T.Box} of Ref;
        -- rejects E0301: owns T.Box of Taken;
        correspondence Conc.T = Content(T.Box);
        initialization
            Take_New_Location(T.Box); -- breaks owns: T.Box := Latest;
            Latest := T.Box;
        end;
        finalization
            Abandon_Location(T.Box); -- breaks owns:
        end;
    end;

    Type Spare = Record Box: Position; end;
    -- rejects E0102: Type Spare = Record Held: Ticket; end;
    -- rejects E0102: Type Spare = Array 1..2 of Ticket;
    -- rejects E0205: Type Spare = Record Box: Position; end; owns {} of Taken; end;

    Procedure Stamp(updates T: Ticket; evaluates I: Integer);
        Swap_Info(T.Box, I);
    end Stamp;

    Procedure Stamp_Both(updates T, U: Ticket);
        Stamp(T, 1);
        Stamp(U, 2);
    end Stamp_Both;

    Procedure Trade(updates T, U: Ticket);
        T.Box :=: U.Box;
    end Trade;

    Procedure Match(updates T: Ticket; restores U: Ticket);
        Stamp(T, Value(U));
        -- breaks owns: Abandon_Location(T.Box); T.Box := U.Box;
        -- breaks owns: Abandon_Location(T.Box); T.Box := U.Box; Trade(T, U); Take_New_Location(T.Box); Stamp(T, Value(U));
    end Match;

    Procedure Value(restores T: Ticket): Integer;
        Var I: Integer;

        Swap_Info(T.Box, I);
        Value := I;
        Swap_Info(T.Box, I);
    end Value;

    Procedure Stamped(evaluates I: Integer): Ticket;
        Stamp(Stamped, I);
        -- breaks owns: Take_New_Location(Stamped.Box); Stamp(Stamped, I);
    end Stamped;

    Procedure Spend(evaluates T: Ticket);
    end Spend;

    Procedure Count_To(updates T: Ticket; evaluates I: Integer);
        Var P: Position;

        While Value(T) < I
            maintaining T.Box is_in Taken and Conc.T <= I;
            decreasing I - Conc.T;
        do
            Stamp(T, Value(T) + 1);
            -- breaks owns: Take_New_Location(P); Stamp(T, Value(T) + 1);
            -- breaks convention: Stamp(T, Value(T) + 1); Presume Latest is_in Taken without {T.Box}; Swap_Info(Latest, I); Presume I = #I;
        end;
    end Count_To;

    -- Only the inner loop calls an exported operation, and only in some rounds.
    Procedure Shuffle(updates T, U: Ticket; evaluates I: Integer);
        Var Extra: Ticket;
        Var P: Position;
        Var J: Integer;

        J := 0; -- breaks owns: Take_New_Location(P);
        While I > 0
            maintaining {T.Box, U.Box, Extra.Box} is_subset_of Taken;
            decreasing I;
        do
            J := I;
            While J > 0
                maintaining {T.Box, U.Box, Extra.Box} is_subset_of Taken;
                decreasing J;
            do
                If J = 3 then
                    Trade(T, Extra);
                else
                    U :=: Extra;
                    -- breaks owns: Abandon_Location(U.Box); U.Box := T.Box;
                    -- breaks invariant: Abandon_Location(U.Box);
                end;
                J := J - 1;
            end;
            T :=: U;
            -- breaks owns: Take_New_Location(U.Box);
            -- breaks convention: Presume Latest is_in Taken without {T.Box, U.Box, Extra.Box}; Swap_Info(Latest, J);
            I := I - 1;
        end;
        J := 0; -- breaks confirm: Confirm Taken = #Taken;
    end Shuffle;

    Recursive Procedure Wind(updates T, U: Ticket; evaluates I: Integer);
        decreasing I;

        If I > 0 then
            Wind(U, T, I - 1);
            -- breaks owns: Abandon_Location(U.Box); U.Box := T.Box; Wind(U, T, I - 1);
        end;
    end Wind;

    Procedure Tidy();
        Var T: Ticket;
        Var P: Position;

        Take_New_Location(P);
        Abandon_Location(P); -- breaks owns:
        Stamp(T, 3);
        -- breaks convention: Abandon_Location(T.Box);
        -- breaks owns: Presume Latest is_in Taken without {T.Box}; Abandon_Location(Latest);
        -- breaks convention: Presume Latest is_in Taken; P := Latest; T.Box :=: P; Stamp(T, 3); T.Box :=: P;
    end Tidy;
end Boxed_Realiz;
