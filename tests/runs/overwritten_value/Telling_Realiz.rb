Realization Telling_Realiz for Counter_Template;
    Type Counter is represented by Integer;
        convention 0 < C;
        correspondence Conc.C = C;
        initialization
            C := 5;
        end;
        finalization
            Write_Line(C);
        end;
    end;

    Procedure Raise(updates C: Counter);
        If C < 9 then
            C := C + 1;
        end;
    end Raise;
end Telling_Realiz;
