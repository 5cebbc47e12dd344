Realization Gregorian_Realiz for Calendar_Template;
    Definition Is_Leap(y: Z): B = y mod 4 = 0 and (y mod 100 /= 0 or y mod 400 = 0);
    Definition Days_In(y: Z): Z = if Is_Leap(y) then 366 else 365;
    Definition Days_Before(y: Z): Z = 365 * (y - 1) + (y - 1) / 4 - (y - 1) / 100 + (y - 1) / 400;

    Shared Variables
        Var Year, Day: Integer;
        convention 1 <= Year <= 9999 and 0 <= Day < Days_In(Year);
        correspondence Conc.Today = Days_Before(Year) + Day;
        initialization
            Year := 1;
        end;
    end;

    Procedure Next_Day();
        Day := Day + 1;
        If Day = 366 or (Day = 365 and (Year mod 4 /= 0 or (Year mod 100 = 0 and Year mod 400 /= 0))) then
            -- breaks convention: If Day = 366 or (Day = 365 and Year mod 4 /= 0) then
            Day := 0;
            Year := Year + 1;
        end;
    end Next_Day;

    Procedure Weekday(): Integer;
        Var Past: Integer;

        Past := Year - 1; -- breaks ensures: Past := Year;
        Weekday := (Past + Past / 4 - Past / 100 + Past / 400 + Day) mod 7;
    end Weekday;
end Gregorian_Realiz;
