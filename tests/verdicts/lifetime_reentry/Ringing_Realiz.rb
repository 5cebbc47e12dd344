Realization Ringing_Realiz(Operation On_Start(); Operation On_Finish();) for Alarm_Template;
    Type Alarm is represented by Integer;
        correspondence Conc.A = A;
        initialization On_Start(); end;
        finalization On_Finish(); end;
    end;
end Ringing_Realiz;
