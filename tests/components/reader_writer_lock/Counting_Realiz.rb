Realization Counting_Realiz for Lock_Template;
    Type Flags = Array 1..64 of Boolean;

    Definition Busy(Is_Idle: Z -> B): Set(Z) = {k: Z | 1 <= k <= 64 and not Is_Idle(k)};

    Shared Variables
        Var Is_Idle: Flags;
        Var Reader_Count, Writer: Integer;
        convention Reader_Count = ||Busy(Is_Idle)|| and 0 <= Writer <= 64 and (Writer = 0 or Reader_Count = 0);
        correspondence Conc.Readers = Busy(Is_Idle) and Conc.Writers = (if Writer = 0 then {} else {Writer});
    end;

    Procedure Try_To_Read(evaluates Who: Integer; replaces Is_Granted: Boolean);
        Is_Granted := Writer = 0;
        If Is_Granted then
            Is_Idle[Who] := False();
            Reader_Count := Reader_Count + 1; -- breaks convention:
        end;
    end Try_To_Read;

    Procedure Try_To_Write(evaluates Who: Integer; replaces Is_Granted: Boolean);
        Is_Granted := Writer = 0 and Reader_Count = 0; -- breaks convention: Is_Granted := Writer = 0;
        If Is_Granted then
            Writer := Who;
        end;
    end Try_To_Write;

    Procedure Release(evaluates Who: Integer);
        If Writer = Who then
            Writer := 0;
        else
            Is_Idle[Who] := True();
            Reader_Count := Reader_Count - 1;
        end;
    end Release;
end Counting_Realiz;
