-- Equal values have one `Conc`, however each is written, even where none corresponds to them.
Realization Split_Realiz for Number_Template;
    Type Number is represented by Record Low, High: Boolean; end;
        convention n.Low /= n.High;
        correspondence (n.Low or Conc.n = 1) and (n.High or Conc.n = 2);
        initialization n.Low := false; end;
    end;

    Operation With_High(evaluates Flag: Boolean): Number;
        ensures With_High = (false, Flag);
    Procedure
        With_High.Low := false;
        With_High.High := Flag;
    end With_High;

    Operation With_Low(evaluates Flag: Boolean): Number;
        ensures With_Low = (Flag, false);
    Procedure
        With_Low.Low := Flag;
        With_Low.High := false;
    end With_Low;

    Operation Same(evaluates X, Y: Number);
        requires X = Y;
        ensures Conc.X = Conc.Y;
    Procedure
    end Same;

    Operation Probe(evaluates Flag: Boolean);
        ensures Flag;
    Procedure
        If not Flag then
            Same(With_High(Flag), With_Low(Flag));
        end;
    end Probe; -- fails: ensures
end Split_Realiz;
